"""A design matrix split into groups of samples and other columns, as the kernels take it."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from hubsieve.stats.deseq2 import kernels

SMALLEST_MEAN = 1e-10  # Keeps the weights positive where a fitted mean underflows.


@dataclass(frozen=True)
class GroupedDesign:
    """Arrays of values are genes by samples."""

    group: np.ndarray  # Which of the leading indicator columns holds each sample.
    columns: np.ndarray  # The other columns, by samples.
    solver: np.ndarray  # Turns fitted values into the other columns' coefficients.
    firsts: np.ndarray  # The first sample of each group.

    @classmethod
    def of(cls, matrix: np.ndarray) -> Self:
        """The matrix has full rank, and starts with an intercept or with indicators of groups."""
        matrix = np.asarray(matrix, dtype=float)
        size = int((matrix != 0).argmax(axis=1).max()) + 1
        group = matrix[:, :size].argmax(axis=1).astype(np.uint32)
        if not np.array_equal(matrix[:, :size], np.eye(size)[group]):
            raise ValueError("The design must start with an intercept or with group indicators.")
        columns = np.array(matrix[:, size:].T, order="C")
        within = columns - kernels.least_squares(columns, group, np.empty((0, len(group))))
        return cls(group, columns, np.linalg.pinv(within.T), np.unique(group, return_index=True)[1])

    def fitted(self, values: np.ndarray) -> np.ndarray:
        return kernels.least_squares(np.ascontiguousarray(values), self.group, self.columns)

    def coefficients(self, fitted: np.ndarray) -> np.ndarray:
        """The coefficients that give these values, which the design must fit exactly."""
        others = fitted @ self.solver.T
        groups = fitted[:, self.firsts] - others @ self.columns[:, self.firsts]
        return np.hstack([groups, others])

    def predict(self, coefficients: np.ndarray) -> np.ndarray:
        others = coefficients[:, len(self.firsts) :]
        return np.take(coefficients, self.group, axis=1) + others @ self.columns

    def covariances(
        self, means: np.ndarray, dispersions: np.ndarray, contrasts: np.ndarray
    ) -> np.ndarray:
        """For each gene, the covariance of the contrasts, which are rows over the coefficients."""
        totals, axes = kernels.covariance_parts(
            means, dispersions, self.group, self.columns, SMALLEST_MEAN
        )
        of_groups = contrasts[:, : len(self.firsts)]
        between = (of_groups / totals[:, None]) @ of_groups.T
        of_axes = self.coefficients(axes.reshape(-1, len(self.group))) @ contrasts.T
        of_axes = of_axes.reshape(len(means), len(self.columns), len(contrasts))
        return between + of_axes.mT @ of_axes
