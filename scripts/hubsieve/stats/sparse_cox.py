"""Lasso and elastic-net Cox regression, with the penalty chosen as cv.glmnet's lambda.min is.

The objective is glmnet's (Simon et al. 2011). All folds walk down the path together, so that one
matrix product checks every gene for all of them, and they stop once the fit has kept worsening.
"""

import numpy as np

from hubsieve.stats.follow_up import FollowUp
from hubsieve.stats.partial_likelihood import (
    RiskSets,
    compiled,
    dot,
    expectation,
    risk_sets,
    weighted_dot,
)

PATH = np.geomspace(1, 0.01, 50)  # As shares of the smallest penalty that keeps no gene.
PATIENCE = 5
TOLERANCE = 1e-7  # Of one weight's change, as in glmnet.
MAX_SWEEPS = 1000


class SparseFit:
    """The weights for some of the patients, carried from one penalty to the next."""

    def __init__(self, follow_up: FollowUp, strata: np.ndarray, keep: np.ndarray):
        self.sets = risk_sets(follow_up.subset(keep), strata[keep])
        self.patients = np.flatnonzero(keep)[self.sets.order]
        self.events = follow_up.event[self.patients]
        self.rows, self.weights = np.empty(0, int), np.empty(0)
        self.risk = np.zeros(len(keep))  # Of all patients, in their given order.

    def likelihood(self) -> tuple[float, np.ndarray]:
        """The log likelihood, and the derivative of its mean by each patient's risk."""
        log_likelihood, expected = expectation(self.risk[self.patients], self.sets)
        slopes = np.zeros(len(self.risk))
        slopes[self.patients] = (self.events - expected) / len(expected)
        return log_likelihood, slopes

    def refit(self, values: np.ndarray, rows: np.ndarray, lasso: float, ridge: float) -> None:
        """Fit with these rows as well as those that have a weight."""
        used = self.weights != 0
        added = np.setdiff1d(rows, self.rows[used], assume_unique=True)
        self.rows = np.r_[self.rows[used], added]
        self.weights = np.r_[self.weights[used], np.zeros(len(added))]
        terms = values[self.rows].astype(float)
        _descend(terms.take(self.patients, axis=1), self.weights, self.sets, lasso, ridge)
        self.risk = self.weights @ terms


def cross_validated_weights(
    values: np.ndarray, follow_up: FollowUp, strata: np.ndarray, mixing: float, folds: np.ndarray
) -> np.ndarray:
    """A weight for each standardised row. `mixing` is glmnet's alpha: 1 is the Lasso.

    A fold scores the likelihood that its patients add to the others' (Verweij and van Houwelingen
    1993). The best penalty may keep no gene.
    """
    whole = SparseFit(follow_up, strata, np.ones(len(folds), bool))
    parts = [SparseFit(follow_up, strata, folds != fold) for fold in np.unique(folds)]
    fits = [whole, *parts]
    pulls = gene_pulls(values, fits)
    best, best_step, weights = -np.inf, 0, np.zeros(len(values))
    for step, penalty in enumerate(PATH * pulls[0].max() * 1.0001 / mixing):
        pulls = solve(values, fits, pulls, penalty * mixing, penalty * (1 - mixing))
        added = sum(
            expectation(part.risk[whole.patients], whole.sets)[0] - part.likelihood()[0]
            for part in parts
        )
        if added > best:
            best, best_step, weights = added, step, np.zeros(len(values))
            weights[whole.rows] = whole.weights
        elif step - best_step >= PATIENCE:
            break
    return weights


def gene_pulls(values: np.ndarray, fits: list[SparseFit]) -> np.ndarray:
    """Fits by genes: the size of the likelihood's slope. A gene enters if it beats the penalty."""
    slopes = np.array([fit.likelihood()[1] for fit in fits], dtype=values.dtype)
    return np.abs(slopes @ values.T)


def solve(
    values: np.ndarray, fits: list[SparseFit], pulls: np.ndarray, lasso: float, ridge: float
) -> np.ndarray:
    """Move each fit to this penalty, and return the new pulls."""
    # Genes that nearly enter are tried at once, which usually saves a second pass over all.
    tried = pulls > 0.9 * lasso
    unsettled = np.arange(len(fits))
    while len(unsettled):
        for number in unsettled:
            fits[number].refit(values, np.flatnonzero(tried[number]), lasso, ridge)
        pulls = gene_pulls(values, fits)
        missed = (pulls > lasso) & ~tried
        tried |= missed
        unsettled = np.flatnonzero(missed.any(axis=1))
    return pulls


@compiled
def _descend(
    terms: np.ndarray, weights: np.ndarray, sets: RiskSets, lasso: float, ridge: float
) -> None:
    """Coordinate descent, in place. The quadratic approximation is renewed at each sweep."""
    count, patients = terms.shape
    risk = np.zeros(patients)
    for term in range(count):
        for place in range(patients):
            risk[place] += weights[term] * terms[term, place]
    for _ in range(MAX_SWEEPS):
        _, expected = expectation(risk, sets)
        residuals, largest = -expected, 0.0
        for place in sets.events:
            residuals[place] += 1
        for term in range(count):
            row = terms[term]
            slope = dot(row, residuals) / patients
            if weights[term] == 0 and abs(slope) <= lasso:
                continue
            curvature = weighted_dot(row, row, expected) / patients
            free = slope + curvature * weights[term]
            weight = np.sign(free) * max(abs(free) - lasso, 0.0) / (curvature + ridge)
            change, weights[term] = weight - weights[term], weight
            for place in range(patients):
                risk[place] += change * row[place]
                residuals[place] -= change * row[place] * expected[place]
            largest = max(largest, curvature * change**2)
        if largest < TOLERANCE:
            return
