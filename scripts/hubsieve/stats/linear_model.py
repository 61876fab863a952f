"""A linear model for every row of a matrix, in which patients are the unit.

Where a patient has several columns, the evidence falls into two independent layers: differences
within patients, and differences between their means. Each layer has its own variance for each row,
and counts by its precision. With one column a patient this is limma's usual fit, and where all
patients are paired it is limma's fit with a term for each patient.
"""

from dataclasses import dataclass

import numpy as np
from scipy import special

from hubsieve.parallel import cache_blocks
from hubsieve.stats.linear import group_means
from hubsieve.stats.moderated import moderate

NEGLIGIBLE = 1e-10
MIN_WITHIN_FREEDOM = 2


@dataclass(frozen=True)
class Contrast:
    effect: np.ndarray
    standard_error: np.ndarray
    t: np.ndarray
    p: np.ndarray


@dataclass(frozen=True)
class Layer:
    design: np.ndarray
    products: np.ndarray  # rows by design columns
    variance: np.ndarray
    freedom: float


class LinearFit:
    """The layers are combined along axes on which each one's information is diagonal."""

    def __init__(self, layers: list[Layer]):
        self.axes = _common_axes([layer.design.T @ layer.design for layer in layers])
        self.freedoms = [layer.freedom for layer in layers]
        self.informations = [
            ((layer.design @ self.axes) ** 2).sum(axis=0) / layer.variance[:, None]
            for layer in layers
        ]
        self.information = np.sum(self.informations, axis=0)
        scores = [layer.products @ self.axes / layer.variance[:, None] for layer in layers]
        self.estimates = np.sum(scores, axis=0) / self.information

    def contrast(self, weights: np.ndarray) -> Contrast:
        """`weights` are for the leading columns of the design. p is two-sided."""
        along = weights @ self.axes[: len(weights)]
        effect, error = self.estimates @ along, np.sqrt((1 / self.information) @ along**2)
        t = effect / error
        return Contrast(effect, error, t, 2 * special.stdtr(self._freedom(along), -np.abs(t)))

    def joint_p(self, weights: np.ndarray) -> np.ndarray:
        """The F test that several contrasts, one in each row of `weights`, are all zero."""
        along = weights @ self.axes[: weights.shape[1]]
        effects = self.estimates @ along.T
        covariance = (along / self.information[:, None]) @ along.T
        solved = np.linalg.solve(covariance, effects[..., None])[..., 0]
        freedom = np.min([self._freedom(row) for row in along], axis=0)
        return special.fdtrc(len(along), freedom, np.vecdot(effects, solved) / len(along))

    def _freedom(self, along: np.ndarray) -> np.ndarray:
        """Satterthwaite's, from each layer's share of the contrast's variance."""
        parts = [(own / self.information**2) @ along**2 for own in self.informations]
        spread = [part**2 / freedom for part, freedom in zip(parts, self.freedoms, strict=True)]
        return np.sum(parts, axis=0) ** 2 / np.sum(spread, axis=0)


def fit_rows(
    values: np.ndarray, design: np.ndarray, groups: int, patients: np.ndarray, moderated: bool
) -> LinearFit:
    """The first `groups` columns of `design` are compared. `patients` are numbered from 0."""
    count = patients.max() + 1
    if count == len(patients):
        return LinearFit([_layer(values, design, 0, moderated)])
    mean_values, mean_design = group_means(values, patients), group_means(design.T, patients).T
    within_design = design - mean_design[patients]
    layers = []
    if _freedom(within_design, count) >= MIN_WITHIN_FREEDOM:
        layers.append(_layer(values - mean_values[:, patients], within_design, count, moderated))
    all_alike = np.ptp(mean_design[:, :groups], axis=0).max() < NEGLIGIBLE
    if not all_alike and _freedom(mean_design, 0) > 0:
        layers.append(_layer(mean_values, mean_design, 0, moderated))
    return LinearFit(layers or [_layer(values, design, 0, moderated)])


def _freedom(design: np.ndarray, absorbed: int) -> int:
    return len(design) - absorbed - int(np.linalg.matrix_rank(design, tol=1e-8))


def _layer(values: np.ndarray, design: np.ndarray, absorbed: int, moderated: bool) -> Layer:
    """Least squares. `absorbed` counts the means that were already taken out of the values."""
    freedom, solver = _freedom(design, absorbed), np.linalg.pinv(design, rtol=NEGLIGIBLE)
    fitting = solver @ solver.T @ design.T
    products, variance = np.empty((len(values), design.shape[1])), np.empty(len(values))
    for rows in cache_blocks(*values.shape):
        products[rows] = values[rows] @ design
        residual = values[rows] - products[rows] @ fitting
        variance[rows] = np.vecdot(residual, residual) / freedom
    if moderated and len(values) > 1:
        return Layer(design, products, *moderate(variance, freedom))
    return Layer(design, products, variance.clip(min=NEGLIGIBLE**2), freedom)


def _common_axes(informations: list[np.ndarray]) -> np.ndarray:
    """Design columns by axes. Directions on which no layer informs are left out."""
    sizes, directions = np.linalg.eigh(np.sum(informations, axis=0))
    informed = sizes > NEGLIGIBLE * sizes.max()
    whitening = directions[:, informed] / np.sqrt(sizes[informed])
    return whitening @ np.linalg.eigh(whitening.T @ informations[0] @ whitening).eigenvectors
