"""Batch correction as by limma's removeBatchEffect, with the label in the design."""

from dataclasses import replace

import numpy as np
import pandas as pd

from hubsieve.messages import InputError, listing
from hubsieve.stats.linear import one_hot
from hubsieve.studies.dataset import Dataset
from hubsieve.studies.design import Design


def check_separable(design: Design) -> None:
    columns = _without_covariates(design)
    if np.linalg.matrix_rank(columns) < columns.shape[1]:
        held = pd.Series(design.classes.labels).groupby(design.batches).unique()
        layout = listing(f"{batch} has {' and '.join(sorted(own))}" for batch, own in held.items())
        raise InputError(
            f"The batch is confounded with the label ({layout}), so correcting one would remove "
            "the other. Add a batch that has several classes, or set `batch: none` to accept that "
            "differences may be technical."
        )


def batch_offsets(data: Dataset) -> pd.DataFrame:
    """Genes by batches; each gene's offsets add up to zero."""
    names, columns = np.unique(data.design.batches), _without_covariates(data.design)
    effects = data.values @ np.linalg.pinv(columns)[columns.shape[1] - len(names) + 1 :].T
    return pd.DataFrame(np.c_[effects, -effects.sum(axis=1)], data.genes, names)


def remove_offsets(data: Dataset, offsets: pd.DataFrame) -> Dataset:
    """A batch that the offsets do not know is left as it is."""
    if offsets.shape[1] == 1:
        return data
    per_sample = offsets.reindex(columns=data.design.batches, fill_value=0.0).to_numpy()
    return replace(data, values=np.subtract(data.values, per_sample, order="C"))


def without_batches(data: Dataset) -> tuple[Dataset, pd.DataFrame]:
    """With the offsets that were removed."""
    offsets = batch_offsets(data)
    return remove_offsets(data, offsets), offsets


def corrected(data: Dataset) -> Dataset:
    return without_batches(data)[0]


def _without_covariates(design: Design) -> np.ndarray:
    return np.hstack([one_hot(design.groups), design.batch_columns()])
