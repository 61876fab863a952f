"""What a prediction must beat, and the weights under which a batch earns nothing."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from hubsieve.studies.design import Design

LEVEL = 0.05
NOTABLE_GAIN = 0.05


@dataclass(frozen=True)
class Baselines:
    largest_class: float  # The accuracy of always naming it.
    batch_alone: float  # Of naming the largest class of the sample's batch.
    chance: float  # The balanced accuracy of either.
    confounded: bool  # Whether class and batch go together.


def baselines(design: Design) -> Baselines:
    table = pd.crosstab(design.batches, design.groups).to_numpy()
    total = table.sum()
    largest, by_batch = table.sum(axis=0).max() / total, table.max(axis=1).sum() / total
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / total
    freedom = (table.shape[0] - 1) * (table.shape[1] - 1)
    p = special.chdtrc(freedom, ((table - expected) ** 2 / expected).sum()) if freedom else 1
    cells = pd.Series(balanced_weights(design)).groupby([design.batches, design.groups]).sum()
    chance = cells.groupby(level=0).max().sum()
    confounded = p < LEVEL or by_batch - largest > NOTABLE_GAIN
    return Baselines(float(largest), float(by_batch), float(chance), bool(confounded))


def balanced_weights(design: Design) -> np.ndarray:
    """They add up to 1. Within a batch each class weighs the same, and within that each patient.

    A batch of one class cannot show whether the class or the batch was recognised, and weighs 0.
    """
    table = pd.DataFrame({"batch": design.batches, "class": design.groups, "unit": design.units()})
    batch, cell = table.groupby("batch"), table.groupby(["batch", "class"])
    classes = batch["class"].transform("nunique")
    repeats = table.groupby(["batch", "unit"])["unit"].transform("size")
    weights = batch["unit"].transform("nunique") / classes / cell["unit"].transform("nunique")
    weights /= repeats
    if (classes > 1).any():
        weights *= classes > 1
    return (weights / weights.sum()).to_numpy()


def headline_weights(design: Design) -> np.ndarray:
    """For one figure of accuracy: balanced if class and batch go together, else plain."""
    if baselines(design).confounded:
        return balanced_weights(design)
    return np.full(len(design.patients), 1 / len(design.patients))


def effective_patients(weights: np.ndarray, patients: np.ndarray) -> float:
    """The number of equally weighted patients that would give a mean as precise (Kish)."""
    by_patient = pd.Series(weights).groupby(patients).sum()
    return float(by_patient.sum() ** 2 / (by_patient**2).sum())
