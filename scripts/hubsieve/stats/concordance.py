"""How well risks order patients: Harrell's and Uno's C, the time-dependent ROC, the Brier score.

Patients are compared only within a group, such as a fold or a batch, since the risks of different
models or batches share no scale. A patient may have a row in several groups.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numba import njit

from hubsieve.stats.follow_up import FollowUp
from hubsieve.stats.kaplan_meier import uncensored_before


@dataclass(frozen=True)
class Estimate:
    value: float
    influence: np.ndarray  # Of each row: the derivative of the value by the row's weight.
    pairs: float  # The total weight of the pairs compared.

    def __sub__(self, other: Self) -> Self:
        """The paired difference of two estimates from the same rows."""
        return type(self)(self.value - other.value, self.influence - other.influence, self.pairs)

    def error(self, patients: np.ndarray | None = None) -> float:
        """The infinitesimal jackknife's standard error. A patient's rows count as one unit."""
        if patients is None:
            return float(np.linalg.norm(self.influence))
        return float(np.linalg.norm(np.bincount(np.unique_inverse(patients)[1], self.influence)))


def harrell_c(risk: np.ndarray, follow_up: FollowUp, groups: np.ndarray | None = None) -> Estimate:
    return _ordered_share(risk, follow_up.event, _exit_order(follow_up), groups)


def uno_c(
    risk: np.ndarray, follow_up: FollowUp, horizon: float, groups: np.ndarray | None = None
) -> Estimate:
    """C for events up to the horizon, weighted to undo censoring (Uno et al. 2011)."""
    cases, _ = censoring_weights(follow_up, horizon)
    return _ordered_share(risk, cases**2, _exit_order(follow_up), groups)


def dynamic_auc(
    risk: np.ndarray, follow_up: FollowUp, horizon: float, groups: np.ndarray | None = None
) -> Estimate:
    """The chance that a patient with an event by the horizon outranks one who outlasts it."""
    cases, controls = censoring_weights(follow_up, horizon)
    return _ordered_share(risk, cases, controls > 0, groups)


def dynamic_roc(
    risk: np.ndarray,
    follow_up: FollowUp,
    horizon: float,
    groups: np.ndarray,
    false_positive_rates: np.ndarray,
) -> np.ndarray:
    """Sensitivity at each rate: the groups' curves, weighted so that the area is `dynamic_auc`."""
    cases, controls = censoring_weights(follow_up, horizon)
    curves, pairs = [], []
    for group in np.unique(groups):
        own = groups == group
        _, steps = np.unique_inverse(-risk[own])
        found = np.r_[0, np.bincount(steps, cases[own]).cumsum()]
        false = np.r_[0, np.bincount(steps, controls[own]).cumsum()]
        if found[-1] > 0 and false[-1] > 0:
            curves.append(np.interp(false_positive_rates, false / false[-1], found / found[-1]))
            pairs.append(found[-1] * false[-1])
    if not curves:
        return np.full(len(false_positive_rates), np.nan)
    return np.average(curves, axis=0, weights=pairs)


def brier_score(survival: np.ndarray, follow_up: FollowUp, horizon: float) -> float:
    """The mean squared error of predicted survival at the horizon (Graf et al. 1999)."""
    cases, controls = censoring_weights(follow_up, horizon)
    return float(np.mean(cases * survival**2 + controls * (1 - survival) ** 2))


def censoring_weights(follow_up: FollowUp, horizon: float) -> tuple[np.ndarray, np.ndarray]:
    """Inverse chances of being seen: for events by the horizon, and for those who outlast it."""
    outlasts = _exit_order(follow_up) > horizon
    is_case = (follow_up.event == 1) & ~outlasts
    weights = 1 / uncensored_before(follow_up, np.minimum(follow_up.time, horizon))
    return weights * is_case, weights * outlasts


def _exit_order(follow_up: FollowUp) -> np.ndarray:
    """Times at which a censored patient outlasts an event of the same day."""
    time = np.asarray(follow_up.time, dtype=float)
    return np.where(follow_up.event == 1, time, np.nextafter(time, np.inf))


def _ordered_share(
    risk: np.ndarray, weights: np.ndarray, exits: np.ndarray, groups: np.ndarray | None
) -> Estimate:
    """The weighted share of pairs in which the patient who left first had the higher risk."""
    codes = np.zeros(len(risk), int) if groups is None else np.unique_inverse(groups)[1]
    order = np.argsort(codes, kind="stable")
    ends = np.bincount(codes).cumsum()
    risk, weights, exits = np.array([risk, weights, exits], dtype=float).take(order, axis=1)
    right, pairs = np.empty((2, len(risk)))
    right[order], pairs[order] = _count_pairs(risk, weights, exits, ends)
    if not pairs.any() or np.isnan(risk).any():
        return Estimate(np.nan, np.full(len(risk), np.nan), 0)
    value = right.sum() / pairs.sum()
    return Estimate(float(value), 2 * (right - value * pairs) / pairs.sum(), pairs.sum() / 2)


@njit(cache=True, nogil=True)
def _count_pairs(
    risk: np.ndarray, weights: np.ndarray, exits: np.ndarray, ends: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """For each row, the weight of its rightly ordered pairs and of all its pairs."""
    right, pairs, start = np.zeros(len(risk)), np.zeros(len(risk)), 0
    for end in ends:
        for first in start + np.flatnonzero(weights[start:end]):
            for later in range(start, end):
                weight = weights[first] * (exits[later] > exits[first])
                credit = weight * (1 + np.sign(risk[first] - risk[later])) / 2
                right[first] += credit
                right[later] += credit
                pairs[first] += weight
                pairs[later] += weight
        start = end
    return right, pairs
