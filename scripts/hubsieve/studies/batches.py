"""Batch correction as by limma's removeBatchEffect, with the label in the design."""

from dataclasses import replace

import numpy as np
import pandas as pd

from hubsieve.messages import InputError, listing
from hubsieve.studies.dataset import Dataset


def check_separable(data: Dataset) -> None:
    design = data.design()
    if np.linalg.matrix_rank(design) < design.shape[1]:
        held = pd.Series(np.array(data.classes)[data.codes]).groupby(data.batches).unique()
        layout = listing(f"{batch} has {' and '.join(sorted(own))}" for batch, own in held.items())
        raise InputError(
            f"The batch is confounded with the label ({layout}), so correcting one would remove "
            "the other. Add a batch that has several classes, or set `batch: none` to accept that "
            "differences may be technical."
        )


def batch_offsets(data: Dataset) -> pd.DataFrame:
    """Genes by batches; each gene's offsets add up to zero."""
    effects = data.values @ np.linalg.pinv(data.design())[len(data.classes) :].T
    return pd.DataFrame(np.c_[effects, -effects.sum(axis=1)], data.genes, np.unique(data.batches))


def remove_offsets(data: Dataset, offsets: pd.DataFrame) -> Dataset:
    """A batch that the offsets do not know is left as it is."""
    if offsets.shape[1] == 1:
        return data
    per_sample = offsets.reindex(columns=data.batches, fill_value=0.0).to_numpy()
    return replace(data, values=np.subtract(data.values, per_sample, order="C"))


def corrected(data: Dataset) -> Dataset:
    return remove_offsets(data, batch_offsets(data))


def split_corrected(data: Dataset, held: np.ndarray) -> tuple[Dataset, Dataset]:
    """Training and held-out parts of uncorrected data, both less the training part's offsets.

    The held-out part comes without labels, so that nothing downstream can use them.
    """
    train, test = data.subset(~held), replace(data, counts=None).subset(held)
    if len(np.unique(train.codes)) < len(data.classes):
        raise InputError(
            "A class has too few patients to be in every training part. Leave it out with "
            "`where`, or raise the study's held_out.folds."
        )
    offsets = batch_offsets(train)
    unlabelled = replace(test, codes=np.full(held.sum(), -1))
    return remove_offsets(train, offsets), remove_offsets(unlabelled, offsets)
