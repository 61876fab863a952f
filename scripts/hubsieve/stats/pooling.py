"""Random-effects pooling of many effects, each measured in some of the cohorts."""

import numpy as np
import pandas as pd
from scipy import special

NEWTON_STEPS = 100


def pool_effects(effects: np.ndarray, errors: np.ndarray) -> pd.DataFrame:
    """One row for each row of the inputs, which are items by cohorts with NaN for a gap.

    The variance between cohorts (`tau2`) is Paule and Mandel's, and `heterogeneity` is I^2, from 0
    to 1. As that variance is estimated, `p`, `low` and `high` use t on n_cohorts - 1 degrees of
    freedom: this is Knapp and Hartung's test with its scale kept at 1 or more. They speak of a new
    cohort's expected effect, and so are wide for two or three cohorts. The `common_` columns are
    the inverse-variance mean, which speaks of these cohorts alone. One cohort keeps its own test.
    """
    known = np.isfinite(effects) & np.isfinite(errors) & (errors > 0)
    effects, variances = np.where(known, effects, 0), np.where(known, errors**2, np.inf)
    cohorts = known.sum(axis=1)
    with np.errstate(divide="ignore", invalid="ignore"):
        tau2 = _between_variance(effects, variances, cohorts - 1)
        effect, error = _weighted_mean(effects, 1 / (variances + tau2[:, None]))
        weights = 1 / variances
        common, common_error = _weighted_mean(effects, weights)
        total = weights.sum(axis=1)
        typical_variance = (cohorts - 1) * total / (total**2 - (weights**2).sum(axis=1))
        heterogeneity = tau2 / (tau2 + typical_variance)
    several = cohorts > 1
    freedom = np.where(several, cohorts - 1, np.inf)
    margin = special.stdtrit(freedom, 0.975) * error
    return pd.DataFrame(
        {
            "effect": effect,
            "standard_error": error,
            "low": effect - margin,
            "high": effect + margin,
            "p": 2 * special.stdtr(freedom, -np.abs(effect / error)),
            "heterogeneity": np.where(several, heterogeneity, np.nan),
            "tau2": np.where(several, tau2, np.nan),
            "n_cohorts": cohorts,
            "common_effect": common,
            "common_error": common_error,
            "common_p": 2 * special.ndtr(-np.abs(common / common_error)),
        }
    )


def _weighted_mean(effects: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    total = np.where(weights.any(axis=1), weights.sum(axis=1), np.nan)
    return (weights * effects).sum(axis=1) / total, total**-0.5


def _between_variance(
    effects: np.ndarray, variances: np.ndarray, freedom: np.ndarray
) -> np.ndarray:
    """Where Cochran's Q falls to its degrees of freedom. Q is convex: no step overshoots."""
    tau2, moving = np.zeros(len(effects)), np.flatnonzero(freedom > 0)
    for _ in range(NEWTON_STEPS):
        weights = 1 / (variances[moving] + tau2[moving, None])
        mean, _ = _weighted_mean(effects[moving], weights)
        squares = weights * (effects[moving] - mean[:, None]) ** 2
        excess = squares.sum(axis=1) - freedom[moving]
        above = excess > 1e-10
        if not above.any():
            break
        moving = moving[above]
        tau2[moving] += excess[above] / (weights * squares).sum(axis=1)[above]
    return tau2
