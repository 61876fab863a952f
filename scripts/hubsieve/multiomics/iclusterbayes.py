"""iClusterBayes (Mo et al. 2018) for continuous layers, by Gibbs sampling.

Each feature is an intercept plus, if selected, a linear function of k - 1 latent factors, plus
noise of its own variance. Clusters are k-means on the posterior mean of the factors.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numba import njit

from hubsieve.clustering.kmeans import SampleSpace, kmeans
from hubsieve.stats.linear import centre, z_scores

BURN_IN = 1000
DRAWS = 1200
PRIOR_LOG_ODDS = 0.0  # Of a feature's being selected.


def cluster(layers: Sequence[np.ndarray], k: int, rng: np.random.Generator) -> np.ndarray:
    factors, _ = posterior_means(centre(np.vstack(layers)), k - 1, rng)
    return kmeans(SampleSpace(factors), k, rng, starts=100)[0]


def posterior_means(
    centred: np.ndarray, count: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Of the factors (factors by samples), and of each feature's being selected."""
    chain = _Chain(centred, count, rng)
    for _ in range(BURN_IN):
        chain.sweep()
    reference, factors, selected = (
        chain.factors,
        np.zeros_like(chain.factors),
        np.zeros(len(centred)),
    )
    for _ in range(DRAWS):
        chain.sweep()
        # The model is blind to rotations of the factors, so each draw is turned back first.
        left, _, right = np.linalg.svd(reference @ chain.factors.T)
        factors += left @ right @ chain.factors
        selected += chain.features.selected
    return factors / DRAWS, selected / DRAWS


class _Features(NamedTuple):
    """Each feature's values, and the chain's present draws for it."""

    values: np.ndarray
    squares: np.ndarray
    intercepts: np.ndarray
    slopes: np.ndarray  # Features by factors.
    selected: np.ndarray


class _Chain:
    """Features and factors both have mean zero, so intercepts and slopes are drawn apart."""

    def __init__(self, centred: np.ndarray, count: int, rng: np.random.Generator):
        self.rng = rng
        self.factors = z_scores(rng.normal(size=(count, centred.shape[1])))
        self.features = _Features(
            np.ascontiguousarray(centred, np.float32),
            np.vecdot(centred, centred),
            np.zeros(len(centred)),
            np.zeros((len(centred), count)),
            np.ones(len(centred), dtype=bool),
        )

    def sweep(self) -> None:
        """The factors get an exact draw, where the original takes a Metropolis step."""
        rng, (features, samples) = self.rng, self.features.values.shape
        # In the eigenbasis of the factors' Gram matrix every feature's posterior is diagonal.
        scales, basis = np.linalg.eigh(self.factors @ self.factors.T)
        self.features.slopes[:] = self.features.slopes @ basis
        weights, evidence = _draw_features(
            self.features,
            (basis.T @ self.factors).astype(np.float32),
            scales,
            rng.standard_gamma(1 + samples / 2, features),
            rng.standard_normal((1 + len(scales), features)),
            rng.random((features,)),
        )
        self.features.slopes[:] = slopes = self.features.slopes @ basis.T
        weighted = slopes.T * weights
        covariance = np.linalg.inv(np.eye(len(scales)) + weighted @ slopes)
        evidence = basis @ evidence - (weighted @ self.features.intercepts)[:, None]
        noise = np.linalg.cholesky(covariance) @ rng.standard_normal(evidence.shape)
        self.factors = z_scores(covariance @ evidence + noise)


@njit(cache=True, nogil=True, fastmath=True)
def _draw_features(
    features: _Features,
    factors: np.ndarray,
    scales: np.ndarray,
    gammas: np.ndarray,
    normals: np.ndarray,
    uniforms: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Draws each feature in place, given orthogonal factors with these sums of squares.

    Gives each one's precision if it is selected, and what all of them say of the factors. Reading
    the values takes most of the time, so one pass serves both.
    """
    (count, samples), weights = factors.shape, np.zeros(len(gammas))
    products, evidence = np.empty(count), np.zeros_like(factors)
    for feature in range(len(gammas)):
        values, slopes = features.values[feature], features.slopes[feature]
        for factor in range(count):
            total = np.float32(0)
            for sample in range(samples):
                total += factors[factor, sample] * values[sample]
            products[factor] = total
        residual = features.squares[feature] + samples * features.intercepts[feature] ** 2
        residual -= features.selected[feature] * _explained(slopes, products, scales)
        precision = gammas[feature] / (1 + max(residual, 0) / 2)
        features.intercepts[feature] = normals[0, feature] / np.sqrt(samples * precision + 1)
        informed = precision * features.selected[feature]
        for factor in range(count):
            variance = 1 / (scales[factor] * informed + 1)
            noise = np.sqrt(variance) * normals[1 + factor, feature]
            slopes[factor] = variance * informed * products[factor] + noise
        log_odds = _explained(slopes, products, scales) * precision / 2 + PRIOR_LOG_ODDS
        features.selected[feature] = uniforms[feature] < (1 + np.tanh(log_odds / 2)) / 2
        if features.selected[feature]:
            weights[feature] = precision
            for factor in range(count):
                pull = np.float32(slopes[factor] * precision)
                for sample in range(samples):
                    evidence[factor, sample] += pull * values[sample]
    return weights, evidence


@njit(inline="always")
def _explained(slopes: np.ndarray, products: np.ndarray, scales: np.ndarray) -> float:
    """By how much the slopes lower the feature's sum of squares."""
    total = 0.0
    for factor in range(len(slopes)):
        total += slopes[factor] * (2 * products[factor] - scales[factor] * slopes[factor])
    return total
