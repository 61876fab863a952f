"""Association between two groupings, within strata."""

import numpy as np
from scipy import special

from hubsieve.stats.linear import centre, one_hot


def association_p(first: np.ndarray, second: np.ndarray, strata: np.ndarray) -> float:
    """The Cochran-Mantel-Haenszel test, for any number of groups. 1 if either never varies."""
    rows, columns = one_hot(first).T, one_hot(second).T
    size = len(rows) * len(columns)
    excess, covariance = np.zeros(size), np.zeros((size, size))
    for stratum in np.unique(strata):
        inside = strata == stratum
        a, b = centre(rows[:, inside]), centre(columns[:, inside])
        excess += (a @ b.T).ravel()
        covariance += np.kron(a @ a.T, b @ b.T) / max(1, inside.sum() - 1)
    if size == 4:  # Two by two: Yates's correction, as in R.
        excess *= max(0, 1 - 0.5 / max(abs(excess[0]), 1e-12))
    variances, axes = np.linalg.eigh(covariance)
    free = variances > 1e-9
    if not free.any():
        return 1.0
    return float(
        special.chdtrc(free.sum(), ((excess @ axes[:, free]) ** 2 / variances[free]).sum())
    )
