"""Fit counts with PyDESeq2, and test the classes by Wald's test."""

import warnings
from dataclasses import dataclass

import numpy as np
from scipy import special
from threadpoolctl import threadpool_limits

from hubsieve.messages import caution
from hubsieve.parallel import cache_blocks, thread_map
from hubsieve.stats.deseq2.grouped import GroupedDesign
from hubsieve.stats.deseq2.model import CountModel
from hubsieve.stats.deseq2.terms import Terms


@dataclass(frozen=True)
class CountFit:
    """A gene that could not be fitted, such as one with no reads, has NaN for every statistic."""

    means: np.ndarray  # Of the normalised counts.
    dispersions: np.ndarray
    replaced: np.ndarray  # Genes refitted with an outlying count replaced.
    outliers: np.ndarray  # Genes that one sample sways, in a class too small to replace it.
    comparisons: np.ndarray  # Orthonormal contrasts by classes.
    effects: np.ndarray  # Genes by comparisons, in natural logarithms.
    covariances: np.ndarray  # Genes by comparisons by comparisons.
    freedom: int  # Residual.

    def contrast(self, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """log2 fold change, its standard error, and Wald's p, which DESeq2 denies to outliers.

        The weights are over the classes and sum to zero; any beyond the classes are zero. A
        contrast that the patients' effects absorb is NaN.
        """
        weights = np.asarray(weights, dtype=float)[: self.comparisons.shape[1]]
        mix = self.comparisons @ weights
        if not np.allclose(mix @ self.comparisons, weights):
            change, error, p = np.full((3, len(self.means)), np.nan)
            return change, error, p
        change = self.effects @ mix
        error = np.sqrt(self.covariances @ mix @ mix)
        p = np.where(self.outliers, np.nan, 2 * special.ndtr(-np.abs(change / error)))
        return change / np.log(2), error / np.log(2), p

    def guarded_p(self, weights: np.ndarray, limma_p: np.ndarray) -> np.ndarray:
        """A p that holds its level on real tumours, as Wald's does not.

        Their tails are heavier than the negative binomial's, so limma must agree on the log values.
        With few samples the dispersion is uncertain too, so the statistic is read as Student's t.
        """
        change, error, wald_p = self.contrast(weights)
        student_p = 2 * special.stdtr(self.freedom, -np.abs(change / error))
        return np.max([wald_p, student_p, limma_p], axis=0)

    def chi_square(self, n_classes: int) -> np.ndarray:
        """Wald's statistic that the classes are equal, on `len(comparisons)` degrees of freedom."""
        if n_classes != self.comparisons.shape[1]:
            raise ValueError(f"The design has {self.comparisons.shape[1]} classes.")
        if not len(self.comparisons):
            return np.full(len(self.means), np.nan)
        solved = np.linalg.solve(self.covariances, self.effects[..., None])
        return np.vecdot(self.effects, solved[..., 0])


def fit_counts(
    counts: np.ndarray, design: np.ndarray, pairs: np.ndarray | None, threads: int
) -> CountFit:
    """DESeq2 on whole counts, genes by samples.

    The design has full rank: an indicator for each class, then any other columns. `pairs` names
    each sample's patient, to be fitted as a fixed effect. Patients with one sample are left out.
    """
    terms = Terms.of(design, pairs)
    comparisons = terms.comparisons()
    if len(comparisons) < len(terms.class_effects) - 1:
        caution("DESeq2 leaves out comparisons of classes that cannot be made within patients.")
    genes, size = len(counts), len(comparisons)
    fit = CountFit(
        means=np.zeros(genes),
        dispersions=np.full(genes, np.nan),
        replaced=np.zeros(genes, dtype=bool),
        outliers=np.zeros(genes, dtype=bool),
        comparisons=comparisons,
        effects=np.full((genes, size), np.nan),
        covariances=np.full((genes, size, size), np.nan),
        freedom=terms.freedom,
    )
    counts = np.take(counts, terms.samples, axis=1).astype(int, copy=False)
    seen = np.flatnonzero(counts.any(axis=1))
    counts = counts[seen]
    if terms.freedom < 1:
        caution("DESeq2 gives no result: the design leaves no replicates to measure dispersion.")
    elif not counts[counts.max(axis=1) > 1].any(axis=0).all():
        caution("DESeq2 gives no result: a sample has too few reads to be normalised. Remove it.")
    else:
        with threadpool_limits(1), warnings.catch_warnings():
            # PyDESeq2 and NumPy warn of few replicates and flat genes, which have their outcomes.
            warnings.simplefilter("ignore")
            model = CountModel(counts, terms.matrix, threads)
            del counts  # The model has its own copy.
            fit.outliers[seen] = model.run()
            _read_model(model, comparisons @ terms.class_effects, fit, seen, threads)
    return fit


def _read_model(
    model: CountModel, contrasts: np.ndarray, fit: CountFit, genes: np.ndarray, threads: int
) -> None:
    """Fill the rows `genes` of the fit."""
    design = GroupedDesign.of(model.obsm["design_matrix"].to_numpy())
    coefficients, sizes = model.varm["LFC"].to_numpy(), model.obs["size_factors"].to_numpy()
    dispersions = model.var["dispersions"].to_numpy(copy=True)
    fit.means[genes] = model.var["_normed_means"]
    fit.replaced[genes] = model.var.get("replaced", False)
    fit.dispersions[genes] = dispersions
    fit.effects[genes] = coefficients @ contrasts.T

    def fill(rows: slice) -> None:
        means = np.exp(design.predict(coefficients[rows])) * sizes
        fit.covariances[genes[rows]] = design.covariances(means, dispersions[rows], contrasts)

    thread_map(fill, cache_blocks(len(genes), len(sizes)), threads)
