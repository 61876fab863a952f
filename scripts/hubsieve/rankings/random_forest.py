"""Mean decrease in Gini impurity over a random forest (Breiman 2001) of R's default size.

As in scikit-learn, a node tries the square root of the number of genes, and every tree has the
same say.
"""

import math

import numpy as np

from hubsieve.parallel import cache_blocks, thread_map
from hubsieve.stats.decision_trees import tree_gains
from hubsieve.stats.ranks import midranks
from hubsieve.studies.dataset import Dataset

TREES = 500
GROVES = 20  # Each has its own random stream, so the number of threads changes nothing.


def score(data: Dataset, rng: np.random.Generator, threads: int) -> np.ndarray:
    genes, samples = data.values.shape
    ranks = np.empty((genes, samples), np.uint16 if samples < 2**16 else np.uint32)
    for rows in cache_blocks(genes, samples):
        ranks[rows] = midranks(data.values[rows]) - 1

    def grow(stream: np.random.Generator) -> np.ndarray:
        shares = np.zeros(genes)
        for drawn in stream.integers(samples, size=(TREES // GROVES, samples)):
            weights = np.bincount(drawn, minlength=samples)
            gains = tree_gains(ranks, data.codes, weights, math.isqrt(genes), stream)
            shares += gains / (gains.sum() or 1)
        return shares

    shares = np.sum(thread_map(grow, rng.spawn(GROVES), threads), axis=0)
    return shares / (shares.sum() or 1)
