"""PyDESeq2 (Muzellec et al. 2023) on raw counts, ranked by the Wald chi-square of the classes.

With two classes that is the square of DESeq2's Wald statistic.
"""

import numpy as np

from hubsieve.messages import caution, note
from hubsieve.stats.deseq2.fit import CountFit, fit_counts
from hubsieve.stats.linear import group_means
from hubsieve.studies.dataset import Dataset

PAIRED_SHARE = 0.5


def score(data: Dataset, rng: np.random.Generator, threads: int) -> np.ndarray:
    scores = np.full(len(data.genes), np.nan)
    if fit := fit_expressed(data, threads):
        scores[data.expressed] = fit.chi_square(len(data.classes))
    return scores


def fit_expressed(data: Dataset, threads: int) -> CountFit | None:
    """A patient's samples of one class are added up.

    Terms for the patients would waste every sample without a partner, so they are fitted only where
    at least half have one. Leaving them out errs on the safe side.
    """
    if data.counts is None:
        note("DESeq2 was skipped, as not every cohort has counts.")
        return None
    counts = data.counts[data.expressed]
    if (counts % 1).any():
        caution(
            "DESeq2 was skipped: it needs whole counts, and these are fractional. Use the limma "
            "ranking, which tests the log values, or set round_counts: true on the cohorts if the "
            "values are read estimates such as RSEM's."
        )
        return None
    units = data.design.units()
    counts = (group_means(counts, units) * np.bincount(units)).round()
    matrix = _independent_columns(group_means(data.design.matrix().T, units).T)
    names = data.design.patients[data.design.first_of_units()]
    patients = np.unique_inverse(names).inverse_indices
    paired = np.mean(np.bincount(patients)[patients] > 1) >= PAIRED_SHARE
    return fit_counts(counts, matrix, patients if paired else None, threads)


def _independent_columns(matrix: np.ndarray) -> np.ndarray:
    """Without the columns that earlier ones add up to, such as a covariate that is the batch."""
    kept: list[int] = []
    for column in range(matrix.shape[1]):
        if np.linalg.matrix_rank(matrix[:, [*kept, column]]) > len(kept):
            kept.append(column)
    return matrix[:, kept]
