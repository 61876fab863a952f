"""Distances between genes (HSSG equation 5).

Gene x turns the samples into the matrix |x_s - x_t|, and two genes are as far apart as those
matrices in Frobenius norm. That needs only S(x, y), the sum over sample pairs of
|x_s - x_t| |y_s - y_t|; no gene's matrix is ever formed.
"""

import numpy as np

from hubsieve.stats.linear import centre

# Multiplications below which the direct sum ends before numba has started.
DIRECT_LIMIT = 1e10


def gene_distances(values: np.ndarray, threads: int = 1) -> np.ndarray:
    """Genes by genes, divided by the largest distance."""
    genes, samples = values.shape
    if (genes * samples) ** 2 / 4 < DIRECT_LIMIT:
        sums = direct_pair_sums(values)
    else:
        from hubsieve.networks.pair_sums import sorted_pair_sums

        sums = sorted_pair_sums(centre(values), threads)
    return distances_from(sums)


def direct_pair_sums(values: np.ndarray) -> np.ndarray:
    sums = np.zeros((len(values), len(values)))
    for sample in range(1, values.shape[1]):
        gaps = np.abs(values[:, :sample] - values[:, sample, None])
        sums += gaps @ gaps.T
    return sums


def distances_from(pair_sums: np.ndarray) -> np.ndarray:
    own = np.diag(pair_sums)
    scale = own[:, None] + own
    squared = scale - 2 * pair_sums
    squared[squared < 1e-13 * scale] = 0  # Rounding noise, which the square root would magnify.
    distances = np.sqrt(squared, out=squared)
    return distances / (distances.max() or 1)
