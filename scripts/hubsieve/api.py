"""The main functions on DataFrames, for notebooks. Expression is genes by samples, on log2."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from hubsieve.coexpression.modules import Modules, find_modules
from hubsieve.files import store
from hubsieve.messages import InputError, listing
from hubsieve.networks import centralities, distances
from hubsieve.networks.gene_network import edge_weights
from hubsieve.networks.walktrap import walktrap
from hubsieve.rankings import ranking
from hubsieve.rankings.registry import METHODS
from hubsieve.studies.dataset import Dataset, generator
from hubsieve.workflow.prediction import predict_files

__all__ = [
    "coexpression_modules",
    "gene_distances",
    "gene_modules",
    "hub_scores",
    "predict",
    "rank_genes",
]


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
    labels = pd.Series(_by_sample(labels, expression.columns, "label"))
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


def coexpression_modules(
    expression: pd.DataFrame,
    *,
    patients: pd.Series | None = None,
    batches: pd.Series | None = None,
    genes: int = 8000,
    seed: int = 1,
    threads: int = 1,
) -> Modules:
    """The tables `genes`, `modules`, `edges` and `links`. Give expressed genes only.

    `patients` and `batches` are indexed by sample.
    """
    _require_finite(expression)
    samples = expression.columns
    return find_modules(
        np.ascontiguousarray(expression, dtype=float),
        expression.index,
        _by_sample(samples.to_series() if patients is None else patients, samples, "patient"),
        _by_sample(pd.Series("", samples) if batches is None else batches, samples, "batch"),
        genes,
        seed,
        threads,
    )


def hub_scores(edges: pd.DataFrame, *, seed: int = 1) -> pd.DataFrame:
    """cytoHubba's twelve scores, by falling MCC, for edges between the first two columns."""
    return centralities.hub_scores(edges.dropna(subset=edges.columns[:2]), generator(seed, "epc"))


def predict(
    study: str | Path,
    samples: pd.DataFrame | str | Path | Sequence[str | Path],
    *,
    scale: str = "log2",
    annotation: str | Path | None = None,
) -> pd.DataFrame:
    """As `hubsieve predict`. `study` is a study's folder, or its model.json.

    `samples` is one or more files, or a table of genes by samples, on the given scale.
    """
    table = Path(annotation) if annotation else None
    if not isinstance(samples, pd.DataFrame):
        files = [samples] if isinstance(samples, str | Path) else samples
        return predict_files(Path(study), [Path(file) for file in files], scale, table)
    with tempfile.TemporaryDirectory() as folder:  # So that it is read just as a file would be.
        path = Path(folder, "samples.parquet")
        store.write_matrix(samples.rename(index=str, columns=str), path)
        return predict_files(Path(study), [path], scale, table, samples_in="columns")


def _by_sample(values: pd.Series, samples: pd.Index, name: str) -> np.ndarray:
    values = values.reindex(samples)
    if values.isna().any():
        raise InputError(
            f"No {name} for {listing(samples[values.isna()])}. `expression` needs samples in its "
            f"columns, and each {name} its sample in the index."
        )
    return values.to_numpy(str)


def _require_finite(expression: pd.DataFrame) -> None:
    if text := [name for name, kind in expression.dtypes.items() if kind.kind not in "fiu"]:
        raise InputError(f"These columns are not numbers: {listing(text)}. Put genes in the index.")
    if len(gappy := expression.index[~np.isfinite(expression.to_numpy(float).sum(axis=1))]):
        raise InputError(f"These genes have missing values: {listing(gappy)}. Fill or drop them.")
