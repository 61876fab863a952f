"""Splits that keep a patient's samples together and spread each class and batch evenly."""

import numpy as np
import pandas as pd

from hubsieve.messages import InputError
from hubsieve.studies.dataset import generator


def assign_folds(
    patients: np.ndarray, strata: np.ndarray, folds: int, rng: np.random.Generator
) -> np.ndarray:
    """Each sample's fold, from 1. Patients with the same kinds of sample are dealt out in turn."""
    kinds = pd.Series(strata).groupby(patients).agg(lambda own: "|".join(sorted(map(str, own))))
    dealt = kinds.iloc[rng.permutation(len(kinds))].sort_values(kind="stable").index
    return dealt.get_indexer(patients) % folds + 1


def study_folds(samples: pd.DataFrame, folds: int, seed: int) -> np.ndarray:
    if (patients := samples["patient"].nunique()) < folds:
        raise InputError(f"{patients} patients cannot fill {folds} folds. Lower held_out.folds.")
    strata = (samples["label"] + "/" + samples["batch"]).to_numpy()
    return assign_folds(samples["patient"].to_numpy(), strata, folds, generator(seed, "folds"))
