"""Information gain: the bits of label entropy that a gene's quantile bin removes."""

import numpy as np

from hubsieve.parallel import cache_blocks, thread_map
from hubsieve.stats.ranks import midranks
from hubsieve.studies.dataset import Dataset

MAX_BINS = 10


def score(data: Dataset, rng: np.random.Generator, threads: int) -> np.ndarray:
    samples, classes = len(data.codes), len(data.classes)
    bins = int(np.clip(np.sqrt(samples), 2, MAX_BINS))

    def gain(rows: slice) -> np.ndarray:
        places = ((midranks(data.values[rows]) - 0.5) * bins / samples).astype(int)
        cells = (np.arange(len(places))[:, None] * bins + places) * classes + data.codes
        counts = np.bincount(cells.ravel(), minlength=len(places) * bins * classes)
        joint = counts.reshape(-1, bins, classes) / samples
        independent = joint.sum(axis=2, keepdims=True) * joint.sum(axis=1, keepdims=True)
        ratio = np.divide(joint, independent, out=np.ones_like(joint), where=joint > 0)
        return (joint * np.log2(ratio)).sum(axis=(1, 2)).round(12)

    return np.concatenate(thread_map(gain, cache_blocks(*data.values.shape), threads))
