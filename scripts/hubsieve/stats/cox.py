"""Cox models as R's coxph fits them: Efron's ties, strata, and terms as rows over patients."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from hubsieve.parallel import cache_blocks, thread_map
from hubsieve.stats.follow_up import FollowUp
from hubsieve.stats.kaplan_meier import survival_before
from hubsieve.stats.partial_likelihood import derivatives, maximise, maximise_each, risk_sets
from hubsieve.stats.significance import Z_95

# A log hazard ratio this uncertain, per standard deviation, means the likelihood has no peak.
RUNAWAY_ERROR = 10


@dataclass(frozen=True)
class Effects:
    """Log hazard ratios per unit. Missing for a constant, redundant or separating term."""

    coefficients: np.ndarray
    errors: np.ndarray

    def columns(self) -> dict[str, np.ndarray]:
        """Hazard ratios with 95% intervals and Wald tests, for a table."""
        z, margin = self.coefficients / self.errors, Z_95 * self.errors
        with np.errstate(over="ignore"):
            return {
                "hazard_ratio": np.exp(self.coefficients),
                "low": np.exp(self.coefficients - margin),
                "high": np.exp(self.coefficients + margin),
                "standard_error": self.errors,
                "z": z,
                "p": 2 * special.ndtr(-np.abs(z)),
            }


@dataclass(frozen=True)
class CoxFit(Effects):
    covariance: np.ndarray


@dataclass(frozen=True)
class CoxTests(Effects):
    likelihood_ratio: np.ndarray  # Chi-square, on one degree of freedom.


def cox_fit(
    terms: np.ndarray,
    follow_up: FollowUp,
    strata: np.ndarray | None = None,
    penalty: np.ndarray | float = 0.0,
) -> CoxFit:
    """All terms in one model. Each takes penalty x coefficient^2 / 2 off the log likelihood."""
    sets = risk_sets(follow_up, strata)
    scaled, spread = _standardised(terms, sets.order)
    coefficients, information, errors, _ = maximise(
        scaled, sets, penalty / spread**2, np.zeros(len(terms))
    )
    informed = np.ix_(errors > 0, errors > 0)
    covariance = np.full(information.shape, np.nan)
    covariance[informed] = np.linalg.inv(information[informed])
    variances = covariance.diagonal()
    lost = ~((variances > 0) & (variances < RUNAWAY_ERROR**2))
    coefficients[lost] = covariance[lost] = covariance[:, lost] = np.nan
    covariance /= np.outer(spread, spread)
    return CoxFit(coefficients / spread, np.sqrt(covariance.diagonal()), covariance)


def cox_each(
    values: np.ndarray,
    follow_up: FollowUp,
    strata: np.ndarray | None = None,
    covariates: np.ndarray | None = None,
    threads: int = 1,
) -> CoxTests:
    """A model for each row of `values`, with the covariates (terms by patients) refitted in it."""
    sets = risk_sets(follow_up, strata)
    adjusted, _ = _standardised(values[:0] if covariates is None else covariates, sets.order)
    zeros = np.zeros(len(adjusted))
    start, _, _, without_row = maximise(adjusted, sets, zeros, zeros)

    def fit_block(rows: slice) -> np.ndarray:
        scaled, spread = _standardised(values[rows], sets.order)
        found = maximise_each(scaled, adjusted, start, sets)
        found[~((found[:, 1] > 0) & (found[:, 1] < RUNAWAY_ERROR))] = np.nan
        found[:, :2] /= spread[:, None]
        return found

    found = thread_map(fit_block, cache_blocks(*values.shape), threads)
    coefficients, errors, with_row = np.vstack([np.empty((0, 3)), *found]).T
    return CoxTests(coefficients, errors, 2 * (with_row - without_row).clip(min=0))


def proportional_hazards_p(
    terms: np.ndarray, follow_up: FollowUp, strata: np.ndarray | None = None
) -> np.ndarray:
    """For each term of one model, the score test that its effect drifts with time.

    Time is on the Kaplan-Meier scale, as in R's cox.zph (Grambsch and Therneau 1994).
    Terms with no peak are left out of the model.
    """
    coefficients = cox_fit(terms, follow_up, strata).coefficients
    fitted, p = np.isfinite(coefficients), np.full(len(terms), np.nan)
    if not fitted.any():
        return p
    if not fitted.all():
        p[fitted] = proportional_hazards_p(terms[fitted], follow_up, strata)
        return p
    sets = risk_sets(follow_up, strata)
    scaled, spread = _standardised(terms, sets.order)
    clock = 1 - survival_before(follow_up, follow_up.time[sets.order[sets.events]])
    clock -= clock.mean()
    peak = coefficients * spread
    _, _, information = derivatives(scaled, peak, sets, np.ones(len(clock)))
    _, drift, shared = derivatives(scaled, peak, sets, clock)
    _, _, own = derivatives(scaled, peak, sets, clock**2)
    variances = (own - shared @ np.linalg.solve(information, shared)).diagonal()
    return special.chdtrc(1, drift**2 / np.where(variances > 1e-12, variances, np.nan))


def _standardised(rows: np.ndarray, order: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Rows of unit variance in the risk sets' order, and what they were divided by."""
    scaled = np.asarray(rows, dtype=float).take(order, axis=1)
    scaled -= scaled[:, :1].copy()  # A constant row becomes exact zeros.
    scaled -= scaled.mean(axis=1, keepdims=True)
    spread = np.sqrt(np.einsum("ij,ij->i", scaled, scaled) / len(order))
    spread[spread == 0] = 1
    scaled /= spread[:, None]
    return scaled, spread
