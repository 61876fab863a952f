"""Put another platform's values on a study's scale, without that cohort's labels."""

import numpy as np

from hubsieve.signatures.panel import fit_logistic
from hubsieve.stats.linear import one_hot, z_scores
from hubsieve.studies.dataset import Dataset

ROUNDS = 20


def align(values: np.ndarray, train: Dataset, genes: list[str], shares: np.ndarray) -> np.ndarray:
    """Give each gene the mean and spread that the training classes have when mixed by `shares`."""
    members, known = one_hot(train.codes), train.rows(genes)
    weights = members @ (shares / members.sum(axis=0))
    mean = (known @ weights)[:, None]
    return mean + np.sqrt((known - mean) ** 2 @ weights)[:, None] * z_scores(values)


def class_shares(values: np.ndarray, train: Dataset, genes: list[str]) -> np.ndarray:
    """The new cohort's mix of classes, re-estimated from its predictions until it settles.

    Plain z-scores would assume the training mix, and so misplace the boundary between classes.
    """
    model, classes = fit_logistic(train, genes), len(train.classes)
    shares = np.full(classes, 1 / classes)
    for _ in range(ROUNDS):
        predicted = model.predict(align(values, train, genes, shares))
        shares = np.bincount(predicted, minlength=classes) / len(predicted)
    return shares
