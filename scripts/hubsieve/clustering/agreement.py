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


def matthews(table: np.ndarray) -> float:
    """Matthews coefficient, in Gorodkin's form for any number of classes."""
    total, truth, predicted = table.sum(), table.sum(axis=1), table.sum(axis=0)
    spread = np.sqrt((total**2 - truth @ truth) * (total**2 - predicted @ predicted))
    return float((total * np.trace(table) - truth @ predicted) / spread) if spread else 0.0


def rand_indices(table: np.ndarray) -> tuple[float, float]:
    """The Rand index, plain and adjusted."""
    both, truth, predicted, total = (
        np.sum(counts * (counts - 1) / 2)
        for counts in (table, table.sum(axis=1), table.sum(axis=0), table.sum())
    )
    expected = truth * predicted / total
    room = (truth + predicted) / 2 - expected
    adjusted = (both - expected) / room if room else 1.0
    return float(1 + (2 * both - truth - predicted) / total), float(adjusted)


def metrics(
    truth: np.ndarray, predicted: np.ndarray, case: int, classes: int = 0
) -> dict[str, float]:
    """Sensitivity and specificity are the case's for two classes, else means over the classes."""
    table = confusion(truth, predicted, classes)
    size, right, total = table.sum(axis=1), np.diag(table), table.sum()
    with np.errstate(invalid="ignore"):
        sensitivity = right / size
        specificity = 1 - (table.sum(axis=0) - right) / (total - size)
    scope = [case] if len(table) == 2 else np.flatnonzero(size)
    rand, adjusted_rand = rand_indices(table)
    return {
        "accuracy": right.sum() / total,
        "balanced_accuracy": np.nanmean(sensitivity),
        "sensitivity": sensitivity[scope].mean(),
        "specificity": specificity[scope].mean(),
        "matthews": matthews(table),
        "rand": rand,
        "adjusted_rand": adjusted_rand,
    }
