"""The Kruskal-Wallis H with its correction for ties.

H is N - 1 times the share of the ranks' scatter that lies between the classes.
"""

import numpy as np

from hubsieve.parallel import cache_blocks, thread_map
from hubsieve.stats.anova import scatter_ratio
from hubsieve.stats.ranks import midranks
from hubsieve.studies.dataset import Dataset


def score(data: Dataset, rng: np.random.Generator, threads: int) -> np.ndarray:
    def ratio_of(rows: slice) -> np.ndarray:
        return scatter_ratio(midranks(data.values[rows]), data.codes)

    ratio = np.concatenate(thread_map(ratio_of, cache_blocks(*data.values.shape), threads))
    return (len(data.codes) - 1) * ratio / (1 + ratio)
