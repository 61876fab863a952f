"""Genes chosen on half of the patients and tested on the others (HSSG paper, section 3.3).

The paper puts the same normal samples in both halves. Here no patient is in both.
"""

from dataclasses import replace

import numpy as np
import pandas as pd

from hubsieve.rankings.ranking import rank_genes
from hubsieve.signatures.curves import grid, prefix_clusters, smallest_best
from hubsieve.studies.batches import split_corrected
from hubsieve.studies.dataset import Dataset
from hubsieve.studies.folds import study_folds

COLUMNS = ["method", "n_genes", "first_half", "second_half", "chosen"]


def half_split(data: Dataset, samples: pd.DataFrame, seed: int) -> pd.DataFrame:
    """k-means accuracy in each half, along the first half's rankings. `data` is uncorrected."""
    second = study_folds(samples, 2, seed) == 2
    if any(len(np.unique(data.codes[half])) < len(data.classes) for half in (second, ~second)):
        return pd.DataFrame(columns=COLUMNS)
    train, test = split_corrected(data, second)
    test = replace(test, codes=data.codes[second])
    rows = []
    for method in ("hssg", "limma"):
        order = data.genes.get_indexer(rank_genes(method, train, seed)["gene"])
        first, other = (
            prefix_clusters(half, order, grid(len(order)), seed) for half in (train, test)
        )
        best = smallest_best(first, train.codes)
        rows += [
            (
                method,
                n,
                np.mean(first[n] == train.codes),
                np.mean(other[n] == test.codes),
                n == best,
            )
            for n in first
        ]
    return pd.DataFrame(rows, columns=COLUMNS)
