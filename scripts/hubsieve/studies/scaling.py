"""Shifts of whole samples, from sequencing depth or from arrays that were never normalised.

A sample's shift is its median distance from its batch's mean over the genes: DESeq2's median of
ratios, less the most variable genes, which the classes may well move. No label is read.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from hubsieve.stats.linear import group_means

MIN_GENES = 50  # Fewer cannot be normalised against themselves.
MOST_GENES = 5000
STEADY_SHARE = 0.8
SHORT_LIST = 1000  # Genes. So few were chosen, often because they change.
STEADY_SHARE_OF_SHORT_LIST = 1 / 3
ROUNDS = 3
SMALLEST_SHIFT = 0.05  # log2; the standard deviation over samples that is worth removing
BEYOND_CHANCE = 3
NO_SHIFT_SO_LARGE = 1000.0


@dataclass(frozen=True)
class Scaling:
    levels: pd.DataFrame  # Steady genes by batches. Empty if there are too few genes.
    tolerance: float  # Shifts up to this are left alone: 0 where the study removes them all.

    @classmethod
    def from_dict(cls, content: dict[str, Any]) -> Self:
        return cls(pd.DataFrame(**content["levels"]), content["tolerance"])

    def to_dict(self) -> dict[str, Any]:
        return {"levels": self.levels.to_dict("split"), "tolerance": self.tolerance}

    @property
    def applied(self) -> bool:
        return self.tolerance == 0

    def shifts(self, expression: pd.DataFrame, batch: str) -> np.ndarray:
        """What to take from each new sample of a batch. Genes that are missing have no say."""
        if self.levels.empty:
            return np.zeros(expression.shape[1])
        found = expression.reindex(self.levels.index).sub(self.levels[batch], axis=0).median()
        return found.where(found.abs() > self.tolerance, 0).to_numpy()


def learn_scaling(
    expression: pd.DataFrame, batches: np.ndarray, are_counts: bool
) -> tuple[Scaling, np.ndarray]:
    """With each sample's shift. `expression` holds the expressed genes.

    Counts are always normalised. Other values may have been already, and are left as they are
    unless their shifts are both large enough to matter and larger than the genes' own noise gives.
    """
    names, batch_of = np.unique(batches, return_inverse=True)
    shifts = np.zeros(len(batches))
    if len(expression) < MIN_GENES:
        return Scaling(pd.DataFrame(columns=names), NO_SHIFT_SO_LARGE), shifts
    is_short = len(expression) < SHORT_LIST
    share = STEADY_SHARE_OF_SHORT_LIST if is_short else STEADY_SHARE
    expression = expression.iloc[:: len(expression) // MOST_GENES + 1]
    values = expression.to_numpy()
    deviations = values - group_means(values, batch_of)[:, batch_of]
    if not is_short:  # A short list's median gene may be one that changes.
        shifts = np.median(deviations, axis=0)
    for _ in range(ROUNDS):
        spread = (deviations - shifts).var(axis=1)
        steady = spread <= np.quantile(spread, share)
        shifts = np.median(deviations[steady], axis=0)
    levels = pd.DataFrame(group_means(values[steady], batch_of), expression.index[steady], names)
    if are_counts or _are_real(shifts, deviations[steady], values, batch_of):
        return Scaling(levels, 0), shifts
    return Scaling(levels, float(np.abs(shifts).max()) + SMALLEST_SHIFT), shifts


def _are_standard_scores(values: np.ndarray) -> bool:
    """Genes that each have mean 0 and spread 1 have lost the scale that a shift would be on."""
    centred = np.median(np.abs(values.mean(axis=1))) < 0.05
    return bool(centred and np.median(np.abs(values.std(axis=1) - 1)) < 0.05)


def _are_real(
    shifts: np.ndarray, steady: np.ndarray, values: np.ndarray, batch_of: np.ndarray
) -> bool:
    if _are_standard_scores(values):
        return False
    halves = np.median(steady[::2], axis=0) - np.median(steady[1::2], axis=0)
    chance = np.mean(halves**2) / 4
    # After quantile normalisation every sample has the same mean, whatever single genes do.
    means = values.mean(axis=0, keepdims=True)
    moved = (means - group_means(means, batch_of)[:, batch_of]).std()
    large = min(shifts.std(), moved) > SMALLEST_SHIFT
    return bool(large and shifts.var() > BEYOND_CHANCE * chance)
