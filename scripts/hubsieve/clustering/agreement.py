"""Agreement between predicted and true classes, both coded from 0."""

import numpy as np
from scipy.optimize import linear_sum_assignment


def confusion(truth: np.ndarray, predicted: np.ndarray, classes: int = 0) -> np.ndarray:
    size = classes or int(max(truth.max(), predicted.max())) + 1
    cells = truth.astype(int) * size + predicted
    return np.bincount(cells, minlength=size * size).reshape(size, size).astype(float)


def class_of_cluster(codes: np.ndarray, clusters: np.ndarray) -> np.ndarray:
    """The one-to-one matching with the most samples right (Hungarian method)."""
    return linear_sum_assignment(confusion(codes, clusters).T, maximize=True)[1]


def matched(codes: np.ndarray, clusters: np.ndarray) -> np.ndarray:
    return class_of_cluster(codes, clusters)[clusters]


def matthews(table: np.ndarray) -> np.ndarray:
    """Matthews coefficient, in Gorodkin's form for any number of classes."""
    truth, predicted = table.sum(axis=-1), table.sum(axis=-2)
    total, right = truth.sum(axis=-1), np.linalg.trace(table)
    spread = (total**2 - np.vecdot(truth, truth)) * (total**2 - np.vecdot(predicted, predicted))
    return _ratio(total * right - np.vecdot(truth, predicted), np.sqrt(spread), otherwise=0)


def rand_indices(table: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The Rand index, plain and adjusted. A single sample has no pair to disagree on."""
    both, total = _pairs(table).sum(axis=(-2, -1)), _pairs(table.sum(axis=(-2, -1)))
    truth, predicted = (_pairs(table.sum(axis=side)).sum(axis=-1) for side in (-1, -2))
    expected = _ratio(truth * predicted, total, otherwise=0)
    adjusted = _ratio(both - expected, (truth + predicted) / 2 - expected, otherwise=1)
    return 1 + _ratio(2 * both - truth - predicted, total, otherwise=0), adjusted


def metrics(table: np.ndarray, case: int) -> dict[str, np.ndarray]:
    """Of a confusion table, or of each in a stack of them that share the true classes.

    Sensitivity and specificity are the case's for two classes, else means over the classes.
    """
    size, right = table.sum(axis=-1), np.linalg.diagonal(table)
    total = size.sum(axis=-1, keepdims=True)
    sensitivity = _ratio(right, size, otherwise=np.nan)
    specificity = 1 - _ratio(table.sum(axis=-2) - right, total - size, otherwise=np.nan)
    present = np.flatnonzero(np.atleast_2d(size)[0])
    scope = [case] if table.shape[-1] == 2 else present
    rand, adjusted_rand = rand_indices(table)
    return {
        "accuracy": right.sum(axis=-1) / size.sum(axis=-1),
        "balanced_accuracy": sensitivity[..., present].mean(axis=-1),
        "sensitivity": sensitivity[..., scope].mean(axis=-1),
        "specificity": specificity[..., scope].mean(axis=-1),
        "matthews": matthews(table),
        "rand": rand,
        "adjusted_rand": adjusted_rand,
    }


def _pairs(counts: np.ndarray) -> np.ndarray:
    return counts * (counts - 1) / 2


def _ratio(above: np.ndarray, below: np.ndarray, otherwise: float) -> np.ndarray:
    """A single number comes back as one, and not as an array."""
    return np.divide(
        above, below, out=np.full(np.shape(above), float(otherwise)), where=below != 0
    )[()]
