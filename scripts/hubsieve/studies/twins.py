"""The same array or aliquot under two names, as when GEO series reuse each other's samples."""

import numpy as np

from hubsieve.stats.linear import centre, most_variable, unit_rows

GENES = 2000
MIN_GENES = 50
SAME_VALUES = 0.9999
SAME_DEVIATIONS = 0.8


def find_twins(values: np.ndarray, cohorts: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """Pairs of near-identical samples of different cohorts, as rows of two column numbers.

    Twins have the same values or, if processed twice, deviate alike from their cohort's class mean.
    """
    if len(values) < MIN_GENES or len(set(cohorts)) < 2:
        return np.empty((0, 2), dtype=int)
    values = most_variable(values, GENES)
    deviations = np.empty_like(values)
    groups = np.unique(np.c_[cohorts, classes].astype(str), axis=0, return_inverse=True)[1]
    for group in range(groups.max() + 1):
        deviations[:, groups == group] = centre(values[:, groups == group])
    apart = cohorts[:, None] != cohorts
    likeness = _correlations(deviations)
    np.fill_diagonal(likeness, -1)
    # Strong subgroups make many samples alike; a twin is far closer than any of the own cohort.
    rival = likeness.max(axis=1, where=~apart, initial=-1)
    twins = (likeness > SAME_DEVIATIONS) & (1 - likeness < (1 - rival[:, None]) / 3)
    twins = (twins & twins.T) | (_correlations(values) > SAME_VALUES)
    return np.argwhere(np.triu(twins & apart))


def _correlations(values: np.ndarray) -> np.ndarray:
    unit = unit_rows(values.T).astype(np.float32)
    return unit @ unit.T
