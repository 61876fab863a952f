"""Ranks within rows, with ties averaged."""

import numpy as np
from numba import njit


def midranks(values: np.ndarray) -> np.ndarray:
    """Ranks from 1 along each row."""
    values = np.ascontiguousarray(values, dtype=float)
    return _average_ties(values, values.argsort(axis=1))


@njit(cache=True, nogil=True)
def _average_ties(values: np.ndarray, order: np.ndarray) -> np.ndarray:
    ranks = np.empty(values.shape)
    count = values.shape[1]
    for row in range(len(values)):
        start = 0
        while start < count:
            end = start + 1
            while end < count and values[row, order[row, end]] == values[row, order[row, start]]:
                end += 1
            for position in range(start, end):
                ranks[row, order[row, position]] = (start + end + 1) / 2
            start = end
    return ranks
