"""Splits that keep a patient's samples together and spread each class and batch evenly."""

from dataclasses import replace

import numpy as np
import pandas as pd

from hubsieve.messages import InputError
from hubsieve.studies.dataset import Dataset, generator
from hubsieve.studies.design import Classes, Design


def assign_folds(
    patients: np.ndarray, strata: np.ndarray, folds: int, rng: np.random.Generator
) -> np.ndarray:
    """Each sample's fold, from 1. Patients with the same kinds of sample are dealt out in turn."""
    kinds = pd.Series(strata).groupby(patients).agg(lambda own: "|".join(sorted(map(str, own))))
    dealt = kinds.iloc[rng.permutation(len(kinds))].sort_values(kind="stable").index
    return dealt.get_indexer(patients) % folds + 1


def study_folds(design: Design, folds: int, seed: int, repeat: int = 1) -> np.ndarray:
    if (patients := len(set(design.patients))) < folds:
        raise InputError(f"{patients} patients cannot fill {folds} folds. Lower held_out.folds.")
    rng = generator(seed, "folds") if repeat == 1 else generator(seed, "folds", repeat)
    return assign_folds(design.patients, _strata(design), folds, rng)


def split(data: Dataset, held: np.ndarray) -> tuple[Dataset, Dataset]:
    """The training part, and the held-out part without its outcome, so that nothing can use it."""
    train, test = data.subset(~held), replace(data, counts=None).subset(held)
    if len(set(train.design.groups)) < len(set(data.design.groups)):
        raise InputError(
            "A class has too few patients to be in every training part. Leave it out with "
            "`where`, or raise the study's held_out.folds."
        )
    unknown = Classes([""], np.zeros(held.sum(), dtype=int))
    return train, replace(test, design=replace(test.design, outcome=unknown))


def half_of_patients(design: Design, rng: np.random.Generator) -> np.ndarray:
    """A mask of samples, even in class and batch. No class keeps fewer than two patients."""
    half = assign_folds(design.patients, _strata(design), 2, rng) == 1
    for group in np.unique(design.groups):
        members = design.groups == group
        if len(set(design.patients[members & half])) < 2:
            half |= np.isin(design.patients, design.patients[members])
    return half


def _strata(design: Design) -> np.ndarray:
    if isinstance(design.outcome, Classes):
        return design.outcome.labels + "/" + design.batches
    return design.outcome.event.astype(str) + "/" + design.batches
