"""Genes in random order. The ranking is one draw; its accuracy is a mean over many."""

import numpy as np

from hubsieve.studies.dataset import Dataset


def score(data: Dataset, rng: np.random.Generator, threads: int) -> np.ndarray:
    return rng.random(len(data.genes))
