"""The main functions on DataFrames, for notebooks. Expression is genes by samples, on log2."""

import numpy as np
import pandas as pd

from hubsieve.messages import InputError, listing
from hubsieve.networks import centralities, distances
from hubsieve.networks.gene_network import edge_weights
from hubsieve.networks.walktrap import walktrap
from hubsieve.rankings import ranking
from hubsieve.rankings.registry import METHODS
from hubsieve.studies.dataset import Dataset, generator

__all__ = ["gene_distances", "gene_modules", "hub_scores", "rank_genes"]


def rank_genes(
    expression: pd.DataFrame,
    labels: pd.Series,
    method: str = "hssg",
    *,
    counts: pd.DataFrame | None = None,
    seed: int = 1,
    threads: int = 1,
) -> pd.DataFrame:
    """gene, score and rank, best first. `labels` is indexed by sample; deseq2 needs `counts`."""
    _require_finite(expression)
    if method not in METHODS:
        raise InputError(f"There is no method '{method}'. Use one of {listing(METHODS, 20)}.")
    if method == "deseq2" and counts is None:
        raise InputError("deseq2 needs `counts`, with the genes and samples of `expression`.")
    labels = labels.reindex(expression.columns)
    if labels.isna().any():
        raise InputError(
            f"No label for {listing(labels.index[labels.isna()])}. `expression` needs samples in "
            "its columns, and `labels` the same samples in its index."
        )
    if not 1 < labels.nunique() < len(labels):
        raise InputError("`labels` needs at least two classes, and more samples than classes.")
    counts = None if counts is None else counts.loc[expression.index, expression.columns]
    data = Dataset.of(expression, labels.to_frame("label"), counts)
    return ranking.rank_genes(method, data, seed, threads)


def gene_distances(expression: pd.DataFrame, *, threads: int = 1) -> pd.DataFrame:
    """HSSG's distances between all genes, divided by the largest."""
    _require_finite(expression)
    found = distances.gene_distances(np.ascontiguousarray(expression, dtype=float), threads)
    return pd.DataFrame(found, expression.index, expression.index)


def gene_modules(
    gene_distances: pd.DataFrame, threshold: float = 0.7, steps: int = 7
) -> pd.DataFrame:
    """Each gene's degree and walktrap module, in the network of distances below the threshold."""
    if not gene_distances.index.equals(gene_distances.columns):
        raise InputError("Give the square table that gene_distances() returns.")
    weights = edge_weights(gene_distances.to_numpy(float), threshold)
    columns = {"degree": np.count_nonzero(weights, axis=1), "module": walktrap(weights, steps) + 1}
    return pd.DataFrame(columns, gene_distances.index)


def hub_scores(edges: pd.DataFrame, *, seed: int = 1) -> pd.DataFrame:
    """cytoHubba's twelve scores, by falling MCC, for edges between the first two columns."""
    return centralities.hub_scores(edges.dropna(subset=edges.columns[:2]), generator(seed, "epc"))


def _require_finite(expression: pd.DataFrame) -> None:
    if text := [name for name, kind in expression.dtypes.items() if kind.kind not in "fiu"]:
        raise InputError(f"These columns are not numbers: {listing(text)}. Put genes in the index.")
    if len(gappy := expression.index[~np.isfinite(expression.to_numpy(float).sum(axis=1))]):
        raise InputError(f"These genes have missing values: {listing(gappy)}. Fill or drop them.")
