"""Cluster-of-clusters analysis (Hoadley et al. 2014), as MOVICS runs it.

Each layer is clustered alone by complete linkage; then samples are clustered by the Jaccard
distance between their memberships.
"""

from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist

from hubsieve.clustering.trees import cut, euclidean, ward_d
from hubsieve.stats.linear import one_hot


def cluster(layers: Sequence[np.ndarray], k: int, rng: np.random.Generator) -> np.ndarray:
    memberships = [one_hot(cut(linkage(euclidean(layer), "complete"), k)) for layer in layers]
    return cut(ward_d(pdist(np.hstack(memberships) > 0, "jaccard")), k)
