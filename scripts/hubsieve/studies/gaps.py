"""Whether clusters have gaps between them, or only cut a continuum into pieces."""

from itertools import combinations

import numpy as np
from scipy import special

from hubsieve.stats.linear import centre


def gap_p(values: np.ndarray, clusters: np.ndarray) -> float:
    """The p of the two clusters that are least apart, against samples spread evenly between them.

    An even spread is the continuum that looks most like classes (Hartigan and Hartigan 1985).
    """
    if np.bincount(clusters).min() < 2:
        return 1.0
    centred = centre(values)
    products = centred.T @ centred
    pairs = combinations(np.unique(clusters), 2)
    return max(_pair_p(_positions(products, clusters == a, clusters == b)) for a, b in pairs)


def _positions(products: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Both clusters' samples along the line through their centres, which lie at 0 and 1.

    Each sample is left out of its own centre, or its noise alone would open a gap.
    """
    own = np.diag(products)
    towards_first, towards_second = (
        (products @ members - own * members) / (members.sum() - members)
        for members in (first.astype(float), second.astype(float))
    )
    along = towards_second - towards_first
    start, end = along[first].mean(), along[second].mean()
    return (along[first | second] - start) / ((end - start) or 1)


def _pair_p(positions: np.ndarray) -> float:
    """Large clusters show a gap by few samples midway, and small ones by an empty stretch."""
    at_first, midway, at_second = np.histogram(positions, [-0.25, 0.25, 0.75, 1.25])[0]
    by_count = special.bdtr(midway, midway + 2 * min(at_first, at_second), 1 / 3)
    ordered = np.sort(positions)
    covers_middle = (ordered[:-1] < 0.75) & (ordered[1:] > 0.25)
    widest = np.diff(ordered).max(where=covers_middle, initial=0) / (np.ptp(ordered) or 1)
    by_stretch = (len(ordered) - 1) * (1 - widest) ** (len(ordered) - 2)
    return float(min(1, 2 * by_count, 2 * by_stretch))
