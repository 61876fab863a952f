"""Log-rank tests: between groups, and over all cut-offs of a marker."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numba import njit
from scipy import special

from hubsieve.parallel import blocks
from hubsieve.stats.linear import one_hot

PERMUTATIONS = 9_999
NO_VARIANCE = 1e-9  # What rounding may leave of none.


class Outcomes:
    """Follow-up of a set of patients. Risk sets are formed within strata."""

    def __init__(self, time: np.ndarray, event: np.ndarray, strata: np.ndarray | None = None):
        strata = np.zeros(len(time), int) if strata is None else np.unique_inverse(strata)[1]
        starts = strata * len(time)
        exits = starts + np.unique_inverse(time)[1]
        # A slot is a time of death in one stratum. A patient is at risk in one run of slots.
        slots, deaths = np.unique_counts(exits[event == 1])
        self.first, self.end = slots.searchsorted(starts), slots.searchsorted(exits, "right")
        self.risk = self._at_risk(np.ones(len(time)))
        self.weight = deaths * (self.risk - deaths) / np.maximum(self.risk - 1, 1)
        hazard = np.r_[0, np.cumsum(deaths / self.risk)]
        # A patient's events less those expected; a group's sum is its log-rank numerator.
        self.scores = event - (hazard[self.end] - hazard[self.first])

    def _at_risk(self, is_member: np.ndarray) -> np.ndarray:
        """The number of members at risk in each slot."""
        leaving = np.bincount(self.end, is_member)
        return np.cumsum(np.bincount(self.first, is_member, len(leaving)) - leaving)[:-1]

    def logrank_p(self, groups: np.ndarray, inflation: float = 1) -> float:
        """Missing with one group or no event to compare. `inflation` multiplies the variance."""
        members = one_hot(groups)
        share = np.array([self._at_risk(group) for group in members.T]) / self.risk
        covariance = np.diag(share @ self.weight) - (share * self.weight) @ share.T
        freedom = np.linalg.matrix_rank(covariance, tol=NO_VARIANCE)
        if freedom == 0:
            return np.nan
        excess = self.scores @ members
        statistic = excess @ np.linalg.pinv(covariance, rtol=1e-10) @ excess
        return float(special.chdtrc(freedom, statistic / inflation))


@dataclass(frozen=True)
class Cutoff:
    value: float  # The high group lies above it.
    p: float
    corrected_p: float


class CutoffSearch:
    """The cut between the quartiles with the smallest log-rank p, and that search's own p.

    The correction is a permutation test of the largest standardised log-rank score over the same
    cuts (Hothorn and Lausen 2003). The permutations do not depend on the marker, so all share them.
    """

    def __init__(self, outcomes: Outcomes, rng: np.random.Generator):
        self.outcomes, self.rng = outcomes, rng
        count = len(outcomes.scores)
        self.sizes = np.arange(max(1, count // 4), min(count - 1, 3 * count // 4 + 1) + 1)

    def best(self, marker: np.ndarray) -> Cutoff:
        order = np.argsort(marker, kind="stable")
        ordered, outcomes = marker[order], self.outcomes
        highest_low = ordered[self.sizes - 1]
        lower, upper = np.quantile(marker, [0.25, 0.75])
        usable = (highest_low < ordered[self.sizes]) & (ordered[self.sizes] > lower)
        usable &= highest_low <= upper
        last = self.sizes[usable] - 1
        runs = outcomes.first[order], outcomes.end[order]
        variance = _growing_variance(*runs, outcomes.risk, outcomes.weight)[last]
        if not (variance > NO_VARIANCE).any():
            return Cutoff(np.nan, np.nan, np.nan)
        excess = outcomes.scores[order].cumsum()[last]
        statistic = excess**2 / np.where(variance > NO_VARIANCE, variance, np.inf)
        p = float(special.chdtrc(1, statistic.max()))
        observed = self._standardised(outcomes.scores[order][None])[0, usable].max()
        largest = self._permuted.max(axis=1, where=usable, initial=0)
        corrected = (1 + (largest >= observed * (1 - 1e-6)).sum()) / (1 + PERMUTATIONS)
        lowest_best = np.argmax(statistic >= statistic.max() * (1 - 1e-9))
        return Cutoff(float(ordered[last[lowest_best]]), p, max(p, float(corrected)))

    def _standardised(self, scores: np.ndarray) -> np.ndarray:
        spread = np.sqrt(self.sizes * (scores.shape[1] - self.sizes))
        return (np.abs(scores.cumsum(axis=1)[:, self.sizes - 1]) / spread).astype(np.float32)

    @cached_property
    def _permuted(self) -> np.ndarray:
        copies = (
            np.tile(self.outcomes.scores, (rows.stop - rows.start, 1))
            for rows in blocks(PERMUTATIONS, 100)
        )
        return np.vstack([self._standardised(self.rng.permuted(c, axis=1, out=c)) for c in copies])


@njit(cache=True, nogil=True)
def _growing_variance(
    first: np.ndarray, end: np.ndarray, risk: np.ndarray, weight: np.ndarray
) -> np.ndarray:
    """The log-rank variance of a group that the patients join one by one.

    A slot adds weight * inside * outside / risk**2, so a move changes only the patient's own slots.
    """
    scale, excess_outside, changes = weight / risk**2, risk.copy(), np.zeros(len(first))
    for patient in range(len(first)):
        change = 0.0
        for slot in range(first[patient], end[patient]):
            change += scale[slot] * (excess_outside[slot] - 1)
            excess_outside[slot] -= 2
        changes[patient] = change
    return changes.cumsum()
