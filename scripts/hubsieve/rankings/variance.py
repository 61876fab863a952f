"""Variance over all samples. The labels play no part."""

import numpy as np

from hubsieve.studies.dataset import Dataset


def score(data: Dataset, rng: np.random.Generator, threads: int) -> np.ndarray:
    return data.values.var(axis=1, ddof=1)
