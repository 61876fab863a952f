"""How far the folds agree on the genes. Each fold is a table of method and gene."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from hubsieve.files.store import stack


def method_stability(folds: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """The mean Jaccard overlap of each method's genes between two folds."""
    rows = []
    for method in dict.fromkeys(method for fold in folds for method in fold["method"]):
        sets = [set(fold.loc[fold["method"] == method, "gene"]) for fold in folds]
        overlaps = [len(a & b) / max(1, len(a | b)) for a, b in combinations(sets, 2)]
        sizes = list(map(len, sets))
        rows.append(
            (method, np.mean(overlaps), min(sizes), max(sizes), len(set.intersection(*sets)))
        )
    return pd.DataFrame(rows, columns=["method", "jaccard", "fewest", "most", "in_every_fold"])


def gene_stability(folds: Sequence[pd.DataFrame]) -> pd.DataFrame:
    """In how many folds each method chose each gene."""
    counts = stack(folds, ["method", "gene"]).value_counts().rename("folds").reset_index()
    return counts.sort_values(["method", "folds", "gene"], ascending=[True, False, True])
