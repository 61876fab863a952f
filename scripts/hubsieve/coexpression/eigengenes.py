"""A module's eigengene: the first principal component of its standardised genes."""

import numpy as np
import pandas as pd

POWER_STEPS = 30


def first_component(unit: np.ndarray) -> np.ndarray:
    """A unit vector over the samples that rises with the module's genes."""
    component = unit.sum(axis=0)
    for _ in range(POWER_STEPS):
        component = (unit @ component) @ unit
        component /= np.linalg.norm(component)
    return component


def fit_loadings(values: np.ndarray, membership: np.ndarray) -> np.ndarray:
    """Weights per log2 unit, which give the eigengene a variance of 1 in these samples."""
    loadings = membership / values.std(axis=1)
    return loadings / (loadings @ values).std()


def eigengenes(members: pd.DataFrame, values: np.ndarray, genes: pd.Index) -> pd.DataFrame:
    """Modules by samples, from the mean and loading stored in the table of genes.

    Each sample is scored alone. The genes that `genes` has stand in for those it lacks, and a
    module with none is missing.
    """
    scores = {}
    for module, own in members[members["module"] > 0].groupby("module"):
        rows = genes.get_indexer(own["gene"])
        measured = own[rows >= 0]
        if measured.empty:
            scores[module] = np.full(values.shape[1], np.nan)
            continue
        centred = values[rows[rows >= 0]] - measured[["mean"]].to_numpy()
        # A gene's part in the eigengene is its loading times its covariance: membership squared.
        share = (measured["membership"] ** 2).sum() / (own["membership"] ** 2).sum()
        scores[module] = measured["loading"].to_numpy() @ centred / share
    table = np.reshape(list(scores.values()), (len(scores), values.shape[1]))
    return pd.DataFrame(table, pd.Index(list(scores), dtype=int, name="module"))
