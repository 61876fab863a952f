"""Hierarchical clustering as R does it."""

import numpy as np
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from hubsieve.clustering.kmeans import number_by_first_member
from hubsieve.stats.linear import centre


def condensed(square: np.ndarray) -> np.ndarray:
    return squareform(square, checks=False).clip(min=0)


def euclidean(values: np.ndarray) -> np.ndarray:
    """Condensed distances between the columns, by one matrix product."""
    centred = centre(values)
    gram = centred.T @ centred
    norms = np.diag(gram)
    return np.sqrt(condensed(norms[:, None] + norms - 2 * gram))


def ward_d(distances: np.ndarray) -> np.ndarray:
    """The tree of R's ward.D, which applies Ward's update to unsquared distances."""
    return hierarchy.linkage(np.sqrt(distances), "ward")


def cut(tree: np.ndarray, k: int) -> np.ndarray:
    """Exactly k clusters, even where merge heights tie."""
    by_order = tree.copy()
    by_order[:, 2] = np.arange(len(tree))
    return number_by_first_member(hierarchy.fcluster(by_order, len(tree) - k + 0.5, "distance"))
