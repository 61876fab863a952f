"""The forest and the Lasso beside their peers."""

from collections.abc import Callable
from functools import partial

import numpy as np
from sklearn.ensemble import RandomForestClassifier

from benchmarks.measure import in_r
from benchmarks.steps import RNG, THREADS, Sides, Step, close
from hubsieve.rankings import lasso, random_forest
from hubsieve.studies.dataset import Dataset

LEADING = np.array([10, 100, 1000, 10_000])


def scikit_learns_forest(values: np.ndarray, codes: np.ndarray) -> np.ndarray:
    forest = RandomForestClassifier(random_forest.TREES, n_jobs=THREADS, random_state=0)
    return forest.fit(values.T, codes).feature_importances_


def forest(peer: Callable[[np.ndarray, np.ndarray], object], data: Dataset) -> Sides:
    return lambda: random_forest.score(data, RNG(0), THREADS), partial(
        peer, data.values, data.codes
    )


def same_shares(ours: np.ndarray, theirs: np.ndarray) -> tuple[bool, str]:
    """Single genes differ by chance between any two forests. The genes come best F first."""
    shares = [np.cumsum(scores)[LEADING - 1] / scores.sum() for scores in (ours, theirs)]
    gap = np.abs(shares[0] - shares[1]).max()
    return gap < 0.05, f"the top 10 to 10,000 genes' share of importance within {gap:.3f}"


def sparse_fit(data: Dataset) -> Sides:
    return (
        lambda: lasso.score(data, RNG(0), THREADS).clip(min=0),
        partial(in_r, "glmnet", data.values, data.codes),
    )


FOREST = "Random forest, 19,500 x 1,014"
STEPS = {
    "forest": Step(FOREST, "scikit-learn", partial(forest, scikit_learns_forest), same_shares),
    "forest_r": Step(FOREST, "R ranger", partial(forest, partial(in_r, "ranger")), same_shares),
    "lasso": Step("Lasso, 19,500 x 1,014", "R glmnet", sparse_fit, close(5e-3)),
}
