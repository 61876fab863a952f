"""A PyDESeq2 back end that fits blocks of genes in compiled code, on threads.

PyDESeq2 passes and expects samples by genes. Blocks do not depend on the number of threads, and so
neither do the results.
"""

from collections.abc import Callable

import numpy as np
from pydeseq2.default_inference import DefaultInference

from hubsieve.parallel import cache_blocks, thread_map
from hubsieve.stats.deseq2 import kernels
from hubsieve.stats.deseq2.grouped import GroupedDesign


def gene_rows(matrix: np.ndarray, genes: slice) -> np.ndarray:
    """A block of a matrix of samples by genes, as genes by samples."""
    return np.array(matrix[:, genes].T, dtype=float, order="C")


class BatchedInference(DefaultInference):
    """The dispersion trend is PyDESeq2's own. Choices of optimiser and its bounds are ignored."""

    def each_block(self, work: Callable[[slice], None], counts: np.ndarray) -> None:
        thread_map(work, cache_blocks(*counts.T.shape), self.n_cpus)

    def fit_rough_dispersions(
        self, normed_counts: np.ndarray, design_matrix: np.ndarray
    ) -> np.ndarray:
        design = GroupedDesign.of(design_matrix)
        excess = np.empty(normed_counts.shape[1])

        def fit(genes: slice) -> None:
            values = gene_rows(normed_counts, genes)
            fitted = design.fitted(values).clip(min=1)
            excess[genes] = (((values - fitted) ** 2 - fitted) / fitted**2).sum(axis=1)

        self.each_block(fit, normed_counts)
        samples, terms = design_matrix.shape
        return excess.clip(min=0) / (samples - terms)

    def lin_reg_mu(
        self, counts: np.ndarray, size_factors: np.ndarray, design_matrix: np.ndarray, min_mu: float
    ) -> np.ndarray:
        design = GroupedDesign.of(design_matrix)
        means = np.empty(counts.T.shape)

        def fit(genes: slice) -> None:
            fitted = design.fitted(gene_rows(counts, genes) / size_factors)
            means[genes] = np.maximum(fitted * size_factors, min_mu)

        self.each_block(fit, counts)
        return means.T

    def irls(
        self,
        counts: np.ndarray,
        size_factors: np.ndarray,
        design_matrix: np.ndarray,
        disp: np.ndarray,
        min_mu: float,
        beta_tol: float,
        min_beta: float = -30,
        max_beta: float = 30,
        optimizer: str = "L-BFGS-B",
        maxiter: int = 250,
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        design, offsets = GroupedDesign.of(design_matrix), np.log(size_factors)
        parts = design.group, design.columns
        coefficients = np.empty((len(disp), design_matrix.shape[1]))
        means, leverages = np.empty(counts.T.shape), np.empty(counts.T.shape)
        converged = np.empty(len(disp), dtype=bool)

        def fit(genes: slice) -> None:
            block, dispersions = gene_rows(counts, genes), np.array(disp[genes])
            logs = design.fitted(np.log(block / size_factors + 0.1)) + offsets
            converged[genes] = kernels.fit_log_means(
                block, logs, dispersions, *parts, min_mu, beta_tol, maxiter
            )
            coefficients[genes] = design.coefficients(logs - offsets)
            means[genes] = np.exp(logs)
            leverages[genes] = kernels.hat_diagonals(means[genes], dispersions, *parts, min_mu)

        self.each_block(fit, counts)
        return coefficients, means.T, leverages.T, converged

    def alpha_mle(
        self,
        counts: np.ndarray,
        design_matrix: np.ndarray,
        mu: np.ndarray,
        alpha_hat: np.ndarray,
        min_disp: float,
        max_disp: float,
        prior_disp_var: float | None = None,
        cr_reg: bool = True,
        prior_reg: bool = False,
        optimizer: str = "L-BFGS-B",
    ) -> tuple[np.ndarray, np.ndarray]:
        design = GroupedDesign.of(design_matrix)
        precision = 1 / prior_disp_var if prior_reg and prior_disp_var else 0.0
        dispersions, converged = np.empty(len(alpha_hat)), np.empty(len(alpha_hat), dtype=bool)

        def fit(genes: slice) -> None:
            dispersions[genes], converged[genes] = kernels.fit_dispersions(
                gene_rows(counts, genes),
                gene_rows(mu, genes),
                np.array(alpha_hat[genes]),
                design.group,
                design.columns,
                (float(min_disp), float(max_disp)),
                cr_reg,
                precision,
            )

        self.each_block(fit, counts)
        return dispersions, converged
