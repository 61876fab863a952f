"""Genes chosen on half of the patients and tested on the others (HSSG paper, section 3.3).

The paper puts the same normal samples in both halves, and names the second half's clusters by its
own labels. Here no patient is in both, and the second half goes to the first half's centroids.
"""

import numpy as np
import pandas as pd

from hubsieve.evidence.baselines import headline_weights
from hubsieve.evidence.predictions import carry_over
from hubsieve.rankings.ranking import rank_genes
from hubsieve.signatures.curves import grid, prefix_clusters, smallest_best
from hubsieve.studies.batches import remove_offsets, without_batches
from hubsieve.studies.dataset import Dataset
from hubsieve.studies.folds import split, study_folds

COLUMNS = ["method", "n_genes", "first_half", "second_half", "chosen"]
MIN_CLASS = 2


def half_split(data: Dataset, seed: int) -> pd.DataFrame:
    """Accuracy in each half, along the first half's rankings. `data` is uncorrected."""
    second = study_folds(data.design, 2, seed) == 2
    for half in (second, ~second):
        if np.bincount(data.codes[half], minlength=len(data.classes)).min() < MIN_CLASS:
            return pd.DataFrame(columns=COLUMNS)
    train, test = split(data, second)
    train, offsets = without_batches(train)
    test = remove_offsets(test, offsets)
    weights, rows = headline_weights(data.design), []

    def accuracy(predicted: np.ndarray, half: np.ndarray) -> float:
        return float((predicted == data.codes[half]) @ weights[half] / weights[half].sum())

    for method in ("hssg", "limma"):
        order = data.genes.get_indexer(rank_genes(method, train, seed)["gene"])
        first = prefix_clusters(train, order, grid(len(order)), seed)
        other, best = carry_over(train, test, order, first), smallest_best(first, train.codes)
        rows += [
            (method, n, accuracy(first[n], ~second), accuracy(other[n], second), n == best)
            for n in first
        ]
    return pd.DataFrame(rows, columns=COLUMNS)
