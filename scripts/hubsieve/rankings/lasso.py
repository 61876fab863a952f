"""The Lasso (Tibshirani 1996) on standardised genes, with the class indicators as responses.

A chosen gene scores the size of its coefficients. The others score below zero, by how far their
correlation with the residual is from letting them in.
"""

import numpy as np
from sklearn.linear_model import lasso_path

from hubsieve.stats.linear import one_hot, z_scores
from hubsieve.studies.dataset import Dataset

PENALTY_SHARE = 0.02  # Of the smallest penalty that chooses no gene.


def score(data: Dataset, rng: np.random.Generator, threads: int) -> np.ndarray:
    genes, members = z_scores(data.values), one_hot(data.codes)
    responses = (members - members.mean(axis=0))[:, int(len(data.classes) == 2) :]

    def pull(residual: np.ndarray) -> np.ndarray:
        return np.linalg.norm(genes @ residual, axis=1) / len(residual)

    penalties = pull(responses).max() * np.geomspace(1, PENALTY_SHARE, 12)
    path = lasso_path(genes.T, responses.squeeze(), alphas=penalties, copy_X=False, max_iter=5000)
    coefficients = np.atleast_2d(path[1][..., -1])
    size = np.linalg.norm(coefficients, axis=0)
    shortfall = pull(responses - genes.T @ coefficients.T) / penalties[-1] - 1
    return np.where(size > 0, size, shortfall.clip(max=0))
