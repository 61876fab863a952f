"""What the training samples look like: each gene's level by class, and how genes vary together."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from hubsieve.stats.linear import group_means, sample_axes
from hubsieve.stats.ranks import midranks
from hubsieve.studies.dataset import Dataset

FACTORS = 5
MOST_SAMPLES = 1000  # Enough to find the leading factors.
SPREAD_POINTS = special.ndtri([0.1, 0.3, 0.5, 0.7, 0.9])


@dataclass(frozen=True)
class Profile:
    """Within a class, genes have the covariance loadings @ loadings.T + diag(noise ** 2)."""

    genes: pd.Index
    means: np.ndarray  # genes by classes
    loadings: np.ndarray  # genes by factors
    noise: np.ndarray

    @property
    def level(self) -> np.ndarray:
        return self.means.mean(axis=1)

    @property
    def spread(self) -> np.ndarray:
        """Each gene's standard deviation in an even mix of the classes."""
        return np.sqrt(self.noise**2 + (self.loadings**2).sum(axis=1) + self.means.var(axis=1))

    def only(self, rows: np.ndarray) -> Profile:
        return Profile(self.genes[rows], self.means[rows], self.loadings[rows], self.noise[rows])

    def by_rank(self, values: np.ndarray) -> np.ndarray:
        """Each value becomes the one that has its rank in a training sample.

        `values` has a row for each gene of the profile. No sample affects another.
        """
        typical = np.sort(self.level[:, None] + self.spread[:, None] * SPREAD_POINTS, axis=None)
        shares = (midranks(values.T).T - 0.5) / len(values)
        return typical[(shares * len(typical)).astype(int)]


def learn_profile(train: Dataset) -> Profile:
    """Of the expressed genes, without their batches."""
    values, groups = train.values[train.expressed], train.design.groups
    means = group_means(values, groups)
    step = len(groups) // MOST_SAMPLES + 1
    residuals = values[:, ::step] - means[:, groups[::step]]
    freedom = max(1, residuals.shape[1] - means.shape[1])
    factors = min(FACTORS, freedom // 4, len(values) // 4)
    loadings = residuals @ sample_axes(residuals, factors)[1] / np.sqrt(freedom)
    unexplained = np.vecdot(residuals, residuals) / freedom - (loadings**2).sum(axis=1)
    noise = np.sqrt(unexplained.clip(min=0.01 * np.median(unexplained) + 1e-6))
    return Profile(train.genes[train.expressed], means, loadings, noise)
