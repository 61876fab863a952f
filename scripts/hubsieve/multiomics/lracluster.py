"""LRAcluster (Wu et al. 2015) for continuous layers without missing values.

Its iteration then converges to a closed form: the first k singular vectors of the centred, joined
layers, each scaled by how far its singular value exceeds the next one after the kth.
"""

from collections.abc import Sequence

import numpy as np
from scipy.spatial.distance import pdist

from hubsieve.clustering.trees import cut, ward_d
from hubsieve.stats.linear import centre, sample_axes


def cluster(layers: Sequence[np.ndarray], k: int, rng: np.random.Generator) -> np.ndarray:
    return cut(ward_d(pdist(coordinates(layers, k))), k)


def coordinates(layers: Sequence[np.ndarray], rank: int) -> np.ndarray:
    singular, axes = sample_axes(centre(np.vstack(layers)), rank + 1)
    return axes[:, :rank] * (singular[:rank] - singular[rank:].sum())
