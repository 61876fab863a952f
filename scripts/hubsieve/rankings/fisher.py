"""The Fisher score (Li and Xu 2019): between-class over within-class scatter."""

import numpy as np

from hubsieve.stats.anova import scatter_ratio
from hubsieve.studies.dataset import Dataset


def score(data: Dataset, rng: np.random.Generator, threads: int) -> np.ndarray:
    return scatter_ratio(data.values, data.codes)
