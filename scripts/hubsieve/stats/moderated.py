"""limma's empirical Bayes moderation of variances (Smyth 2004)."""

import numpy as np
from scipy import special


def moderate(variance: np.ndarray, freedom: int) -> tuple[np.ndarray, float]:
    """Each variance drawn towards a common prior, and their degrees of freedom then."""
    prior_freedom, prior = _fit_prior(variance, freedom)
    own_share = freedom / (freedom + prior_freedom)
    moderated = own_share * variance + (1 - own_share) * prior
    return moderated, min(freedom + prior_freedom, freedom * len(variance))


def _fit_prior(variance: np.ndarray, freedom: int) -> tuple[float, float]:
    floored = np.maximum(variance, 1e-5 * (np.median(variance) or 1.0))
    logs = np.log(floored) - special.digamma(freedom / 2) + np.log(freedom / 2)
    excess = logs.var(ddof=1) - special.polygamma(1, freedom / 2)
    if excess <= 0:
        return np.inf, floored.mean()
    half = _inverse_trigamma(float(excess))
    return 2 * half, np.exp(logs.mean() + special.digamma(half) - np.log(half))


def _inverse_trigamma(target: float) -> float:
    """Newton's method on 1 / trigamma, which is nearly a straight line."""
    x = 0.5 + 1 / target
    for _ in range(50):
        value = special.polygamma(1, x)
        step = value * (1 - value / target) / special.polygamma(2, x)
        x += step
        if abs(step) < 1e-12 * x:
            break
    return float(x)
