"""WGCNA's weighted co-expression network (Langfelder and Horvath 2008), unsigned."""

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import linkage

from hubsieve.clustering.treecut import dynamic_cut
from hubsieve.clustering.trees import condensed
from hubsieve.parallel import cache_blocks

POWERS = (*range(1, 11), *range(12, 21, 2))
GOOD_FIT = 0.85
FALLBACK_POWER = 6  # WGCNA's default for unsigned networks.
MIN_MODULE = 30
BINS = 10


def scale_free_fits(similarity: np.ndarray) -> pd.DataFrame:
    """R squared and slope of log frequency on log connectivity, by power."""
    connectivity = np.empty((len(POWERS), len(similarity)))
    for rows in cache_blocks(*similarity.shape):
        first = similarity[rows]
        steps, adjacency = {1: first, 2: first * first}, np.ones_like(first)
        for index, step in enumerate(np.diff(POWERS, prepend=0)):
            adjacency *= steps[step]
            connectivity[index, rows] = adjacency.sum(axis=1)
    fits = [_scale_free_fit(degrees) for degrees in connectivity]
    return pd.DataFrame(fits, pd.Index(POWERS, name="power"), ["r_squared", "slope"])


def soft_threshold(fits: pd.DataFrame) -> int:
    passing = fits.index[fits["r_squared"] > GOOD_FIT]
    return int(passing[0]) if len(passing) else FALLBACK_POWER


def overlap_distance(similarity: np.ndarray, power: int) -> np.ndarray:
    """One minus the topological overlap."""
    adjacency = similarity**power
    degrees = adjacency.sum(axis=1)
    distance = adjacency @ adjacency.T
    for rows in cache_blocks(*adjacency.shape):
        room = np.minimum(degrees[rows, None], degrees) + 1 - adjacency[rows]
        distance[rows] = 1 - (distance[rows] + adjacency[rows]) / room
    np.fill_diagonal(distance, 0)
    return distance


def coexpression_modules(unit_genes: np.ndarray) -> tuple[np.ndarray, pd.Series]:
    """Each gene's module (0 for none), and the fit at the power that was used."""
    similarity = np.abs(unit_genes @ unit_genes.T)
    np.fill_diagonal(similarity, 0)
    fits = scale_free_fits(similarity)
    power = soft_threshold(fits)
    distance = overlap_distance(similarity, power)
    tree = linkage(condensed(distance), "average")
    return dynamic_cut(tree, distance, MIN_MODULE), fits.loc[power]


def _scale_free_fit(degrees: np.ndarray) -> tuple[float, float]:
    edges = np.linspace(degrees.min(), degrees.max(), BINS + 1)
    if edges[-1] - edges[0] <= 1e-9 * edges[-1]:
        return 0.0, 0.0
    places = np.searchsorted(edges[1:-1], degrees)
    counts, totals = np.bincount(places, minlength=BINS), np.bincount(places, degrees, BINS)
    means = np.where(totals > 0, totals / counts.clip(min=1), (edges[:-1] + edges[1:]) / 2)
    moments = np.cov(np.log10(means), np.log10(counts / len(degrees) + 1e-9))
    slope = moments[0, 1] / moments[0, 0]
    return (slope * moments[0, 1] / moments[1, 1] if moments[1, 1] else 0.0), slope
