"""limma's empirical Bayes moderation (Smyth 2004)."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from hubsieve.parallel import cache_blocks


@dataclass(frozen=True)
class ModeratedFit:
    coefficients: np.ndarray  # genes by design columns
    unscaled: np.ndarray  # inverse of the design's cross-product
    variance: np.ndarray
    freedom: float

    def contrast(self, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Log fold change, moderated t and two-sided p."""
        change = self.coefficients @ weights
        t = change / np.sqrt(self.variance * (weights @ self.unscaled @ weights))
        return change, t, 2 * special.stdtr(self.freedom, -np.abs(t))


def moderated_fit(values: np.ndarray, design: np.ndarray) -> ModeratedFit:
    """Least squares per gene, with each residual variance drawn towards a common prior."""
    solver = np.linalg.pinv(design)
    freedom = len(design) - int(np.linalg.matrix_rank(design))
    coefficients, variance = np.empty((len(values), design.shape[1])), np.empty(len(values))
    for rows in cache_blocks(*values.shape):
        coefficients[rows] = values[rows] @ solver.T
        residual = values[rows] - coefficients[rows] @ design.T
        variance[rows] = np.vecdot(residual, residual) / freedom
    prior_freedom, prior = _fit_prior(variance, freedom)
    own_share = freedom / (freedom + prior_freedom)
    return ModeratedFit(
        coefficients,
        solver @ solver.T,
        own_share * variance + (1 - own_share) * prior,
        min(freedom + prior_freedom, freedom * len(values)),
    )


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
