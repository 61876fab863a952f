"""Which samples and columns are fitted, and which comparisons of classes they can answer."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.linalg import null_space

from hubsieve.stats.linear import one_hot

NEGLIGIBLE = 1e-8


@dataclass(frozen=True)
class Terms:
    samples: np.ndarray  # Those that are fitted, by class or by patient: that is quickest.
    matrix: np.ndarray  # Those samples by coefficients.
    class_effects: np.ndarray  # Classes by coefficients.
    absorbed: np.ndarray  # Rows of class effects that the patients' effects could stand in for.

    @classmethod
    def of(cls, design: np.ndarray, pairs: np.ndarray | None) -> Self:
        codes = (design != 0).argmax(axis=1)
        classes = int(codes.max()) + 1
        if pairs is None:
            samples, effects = np.argsort(codes, kind="stable"), np.eye(classes, design.shape[1])
            return cls(samples, design[samples], effects, np.empty((0, classes)))
        return cls._paired(design, classes, pairs)

    @classmethod
    def _paired(cls, design: np.ndarray, classes: int, pairs: np.ndarray) -> Self:
        # A patient's only sample says nothing of the classes, and would shrink the dispersions.
        _, patient, sizes = np.unique(pairs, return_inverse=True, return_counts=True)
        samples = np.argsort(patient, kind="stable")
        samples = samples[sizes[patient[samples]] > 1]
        patients, design = one_hot(patient[samples]), design[samples]
        within = design - patients @ (patients.T @ design / sizes[sizes > 1, None])
        lengths = np.linalg.norm(design, axis=0)
        lengths[lengths == 0] = 1
        within /= lengths
        kept = _independent_columns(within)
        selection = np.eye(classes, design.shape[1])[:, kept]
        class_effects = np.hstack([np.zeros((classes, patients.shape[1])), selection])

        # Each column left out, less its copy in the kept ones, does not vary within a patient.
        left_out = [column for column in range(design.shape[1]) if column not in kept]
        idle = np.eye(design.shape[1])[left_out]
        idle[:, kept] = -np.linalg.lstsq(within[:, kept], within[:, left_out])[0].T
        idle[np.abs(idle) < NEGLIGIBLE] = 0
        absorbed = (idle / lengths)[:, :classes]
        return cls(samples, np.hstack([patients, design[:, kept]]), class_effects, absorbed)

    @property
    def freedom(self) -> int:
        return self.matrix.shape[0] - self.matrix.shape[1]

    def comparisons(self) -> np.ndarray:
        """Orthonormal rows that span the contrasts of classes which can be estimated."""
        return null_space(
            np.vstack([np.ones(len(self.class_effects)), self.absorbed]), NEGLIGIBLE
        ).T


def _independent_columns(matrix: np.ndarray) -> list[int]:
    """Each column that adds to the span of those before it."""
    kept: list[int] = []
    for column in range(matrix.shape[1]):
        if np.linalg.matrix_rank(matrix[:, [*kept, column]], NEGLIGIBLE) > len(kept):
            kept.append(column)
    return kept
