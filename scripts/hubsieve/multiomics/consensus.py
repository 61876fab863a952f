"""Consensus clustering of the joined layers."""

from collections.abc import Sequence

import numpy as np

from hubsieve.clustering.consensus import consensus_clusters, consensus_matrices


def cluster(layers: Sequence[np.ndarray], k: int, rng: np.random.Generator) -> np.ndarray:
    return consensus_clusters(consensus_matrices(np.vstack(layers), [k], rng)[k], k)
