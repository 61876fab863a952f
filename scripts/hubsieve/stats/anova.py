"""One-way analysis of variance for every row of a matrix."""

import numpy as np

from hubsieve.parallel import cache_blocks
from hubsieve.stats.linear import one_hot


def sums_of_squares(values: np.ndarray, codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Between-class and within-class sums of squares of each row."""
    members = one_hot(codes)
    sizes = members.sum(axis=0)
    sums, squares = np.empty((len(values), len(sizes))), np.empty(len(values))
    for rows in cache_blocks(*values.shape):
        # Shifting by one of the row's own values keeps the digits and makes constants exactly 0.
        shifted = values[rows] - values[rows, :1]
        sums[rows] = shifted @ members
        squares[rows] = np.vecdot(shifted, shifted)
    mean = sums.sum(axis=1, keepdims=True) / len(codes)
    between = (sums / sizes - mean) ** 2 @ sizes
    within = squares - sums**2 @ (1 / sizes)
    return between, np.maximum(within, squares * np.finfo(float).eps)


def scatter_ratio(values: np.ndarray, codes: np.ndarray) -> np.ndarray:
    """Between-class over within-class scatter; 0 for a constant row."""
    between, within = sums_of_squares(values, codes)
    return np.divide(between, within, out=np.zeros_like(between), where=within > 0)
