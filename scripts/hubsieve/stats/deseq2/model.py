"""PyDESeq2's data set, with quicker forms of the slow steps that a back end cannot reach."""

import numpy as np
import pandas as pd
from pydeseq2.dds import DeseqDataSet
from pydeseq2.dispersions import trimmed_cell_variance
from scipy.stats import trim_mean

from hubsieve.parallel import blocks, thread_map
from hubsieve.stats.deseq2.inference import BatchedInference

# DESeq2's constants.
TREND_RATIOS = (1e-4, 15)  # Genes further from the trend than this are left out of its next fit.
TREND_ROUNDS = 10
SMALLEST_PRIOR_VARIANCE = 0.25
FEWEST_REPLICATES = 3  # Samples that share a row of the design, for one to be called an outlier.
SMALLEST_ROBUST_DISPERSION = 0.04


class CountModel(DeseqDataSet):
    """Counts are genes by samples, and every gene and every sample has a read."""

    def __init__(self, counts: np.ndarray, matrix: np.ndarray, threads: int) -> None:
        samples = pd.RangeIndex(len(matrix)).astype(str)
        super().__init__(
            counts=pd.DataFrame(counts.T, samples, pd.RangeIndex(len(counts)).astype(str)),
            metadata=pd.DataFrame(index=samples),
            design=pd.DataFrame(matrix, samples).rename(columns=str),
            inference=BatchedInference(n_cpus=threads),
            quiet=True,
            low_memory=True,
        )
        _, self.cells, sizes = np.unique(matrix, axis=0, return_inverse=True, return_counts=True)
        self.replicated = sizes[self.cells] >= FEWEST_REPLICATES

    def run(self) -> np.ndarray:
        """The steps of `deseq2()`. Returns a mask of the genes that an outlier still sways."""
        self._normalise()
        self.fit_genewise_dispersions()
        self.fit_dispersion_trend()
        self.fit_dispersion_prior()
        if np.isnan(self.uns["prior_disp_var"]):  # No gene varies more than Poisson counts do.
            self.uns["_squared_logres"] = 0.0
            self.uns["prior_disp_var"] = np.float64(SMALLEST_PRIOR_VARIANCE)
        self.fit_MAP_dispersions()
        self.fit_LFC()
        if not self.replicated.any():
            return np.zeros(self.n_vars, dtype=bool)
        self.calculate_cooks()
        del self.layers["normed_counts"]
        self.refit()
        return np.asarray(self.cooks_outlier())

    def _normalise(self) -> None:
        """By the median ratio to the geometric means of the genes that have no zero."""
        complete = self.X.all(axis=0)
        if not complete.any():
            self.fit_size_factors("poscounts")
            return
        logs = np.log(self.X[:, complete])
        centres = logs.mean(axis=0)

        def median_ratios(samples: slice) -> np.ndarray:
            ratios = np.subtract(logs[samples], centres, order="C")
            return np.exp(np.median(ratios, axis=1, overwrite_input=True))

        parts = thread_map(median_ratios, blocks(self.n_obs, 32), self.inference.n_cpus)
        self.obs["size_factors"] = sizes = np.concatenate(parts)
        self.layers["normed_counts"] = self.X / sizes[:, None]
        self.var["_normed_means"] = self.layers["normed_counts"].mean(axis=0)

    def fit_dispersion_trend(self, vst: bool = False) -> None:
        """The same fit as PyDESeq2's, which first looks each gene up by name."""
        means, dispersions = self.var["_normed_means"], self.var["genewise_dispersions"]
        coefficients = self._trend_coefficients(1 / means, dispersions)
        if coefficients is None:
            varying = dispersions[dispersions > 10 * self.min_disp].to_numpy()
            self.uns["disp_function_type"] = "mean"
            self.uns["mean_disp"] = trim_mean(varying, 0.001) if len(varying) else self.min_disp
        else:
            self.uns["disp_function_type"] = "parametric"
            self.uns["trend_coeffs"] = dict(zip(("a0", "a1"), coefficients, strict=True))
        self.var["fitted_dispersions"] = self.disp_function(means)

    def _trend_coefficients(self, inverses: pd.Series, dispersions: pd.Series) -> np.ndarray | None:
        previous = np.ones(2)
        for _ in range(TREND_ROUNDS):
            coefficients, fitted, converged = self.inference.dispersion_trend_gamma_glm(
                inverses, dispersions
            )
            near = (dispersions / fitted).between(*TREND_RATIOS, inclusive="left")
            if not converged or coefficients.min() <= 1e-10 or not near.any():
                return None
            if np.sum(np.log(coefficients / previous) ** 2) < 1e-6:
                break
            inverses, dispersions, previous = inverses[near], dispersions[near], coefficients
        return coefficients

    def calculate_cooks(self) -> None:
        """A block of genes at a time, in the place of the leverages."""
        means, distances = self.obsm.pop("_mu_LFC"), self.obsm.pop("_hat_diagonals")
        counts, normalised = self.X, self.layers["normed_counts"]
        cells, terms = pd.Series(self.cells[self.replicated]), self.varm["LFC"].shape[1]

        def fill(genes: slice) -> None:
            variance = trimmed_cell_variance(normalised[self.replicated, genes], cells)
            average = normalised[:, genes].mean(axis=0)
            robust = np.maximum((variance - average) / average**2, SMALLEST_ROBUST_DISPERSION)
            mean, leverage = means[:, genes], distances[:, genes]
            pearson = (counts[:, genes] - mean) ** 2 / (mean + robust * mean**2)
            leverage[leverage > 1 - 1e-8] = 0  # Alone in its class or batch: it has no residual.
            distances[:, genes] = pearson / terms * leverage / (1 - leverage) ** 2

        thread_map(fill, blocks(self.n_vars, 500), self.inference.n_cpus)
        self.layers["cooks"] = distances
