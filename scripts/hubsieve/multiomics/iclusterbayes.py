"""iClusterBayes (Mo et al. 2018) for continuous layers, by Gibbs sampling.

Each feature is an intercept plus, if selected, a linear function of k - 1 latent factors, plus
noise of its own variance. Clusters are k-means on the posterior mean of the factors.
"""

from collections.abc import Sequence

import numpy as np
from scipy import special

from hubsieve.clustering.kmeans import SampleSpace, kmeans
from hubsieve.stats.linear import centre, z_scores

BURN_IN = 1000
DRAWS = 1200
PRIOR_SELECTION = 0.5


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
    reference, factors, selected = chain.factors, np.zeros_like(chain.factors), 0 * chain.squares
    for _ in range(DRAWS):
        chain.sweep()
        # The model is blind to rotations of the factors, so each draw is turned back first.
        left, _, right = np.linalg.svd(reference @ chain.factors.T)
        factors += left @ right @ chain.factors
        selected += chain.selected
    return factors / DRAWS, selected / DRAWS


class _Chain:
    """Features and factors both have mean zero, so intercepts and slopes are drawn apart."""

    def __init__(self, centred: np.ndarray, count: int, rng: np.random.Generator):
        self.rng, self.data = rng, centred.astype(np.float32)
        self.squares = np.vecdot(centred, centred)
        self.factors = z_scores(rng.normal(size=(count, centred.shape[1])))
        self.intercepts, self.slopes = np.zeros(len(centred)), np.zeros((count, len(centred)))
        self.selected = np.ones(len(centred), dtype=bool)

    def sweep(self) -> None:
        rng, (features, samples) = self.rng, self.data.shape
        gram = self.factors @ self.factors.T
        products = (self.factors.astype(np.float32) @ self.data.T).astype(float)

        def explained() -> np.ndarray:
            return (self.slopes * (2 * products - gram @ self.slopes)).sum(axis=0)

        residual = self.squares + samples * self.intercepts**2 - self.selected * explained()
        precision = rng.standard_gamma(1 + samples / 2, features) / (1 + residual.clip(min=0) / 2)
        self.intercepts = rng.standard_normal(features) / np.sqrt(samples * precision + 1)
        # In the eigenbasis of the factors' Gram matrix every feature's posterior is diagonal.
        scales, basis = np.linalg.eigh(gram)
        informed = precision * self.selected
        variance = 1 / (scales[:, None] * informed + 1)
        noise = np.sqrt(variance) * rng.standard_normal(variance.shape)
        self.slopes = basis @ (variance * informed * (basis.T @ products) + noise)
        odds = explained() * precision / 2 + special.logit(PRIOR_SELECTION)
        self.selected = rng.random(features) < special.expit(odds)
        self._draw_factors(self.slopes * self.selected * precision)

    def _draw_factors(self, weighted: np.ndarray) -> None:
        """An exact draw, where the original takes a Metropolis step."""
        covariance = np.linalg.inv(np.eye(len(weighted)) + weighted @ self.slopes.T)
        evidence = weighted.astype(np.float32) @ self.data - (weighted @ self.intercepts)[:, None]
        noise = np.linalg.cholesky(covariance) @ self.rng.standard_normal(evidence.shape)
        self.factors = z_scores(covariance @ evidence + noise)
