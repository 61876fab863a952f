"""The Lasso (Tibshirani 1996) on standardised genes, with the class indicators as responses.

A chosen gene scores the size of its coefficients. The others score below zero, by how far their
correlation with the residual is from letting them in.
"""

import numpy as np
from sklearn.linear_model import lasso_path

from hubsieve.stats.linear import one_hot, z_scores
from hubsieve.studies.dataset import Dataset

PENALTY_SHARE = 0.02  # Of the smallest penalty that chooses no gene.
STEPS = 12
MOST_ENTERING = 500
ROUGH, EXACT = 1e-2, 1e-5  # Duality gaps. The fits before the last only give it a start.


def score(data: Dataset, rng: np.random.Generator, threads: int) -> np.ndarray:
    genes, members = z_scores(data.values), one_hot(data.codes)
    responses = (members - members.mean(axis=0))[:, int(len(data.classes) == 2) :]
    coefficients = np.zeros((responses.shape[1], len(genes)))
    pulls = _pulls(genes, responses)
    if not pulls.any():
        return np.zeros(len(genes))
    penalties = pulls.max() * np.geomspace(1, PENALTY_SHARE, STEPS)
    # Few genes are ever chosen. Each fit takes those and the ones that pull hardest, and is
    # repeated until no other gene pulls by more than the penalty: then it is the fit of all genes.
    path = [(penalty, ROUGH) for penalty in penalties[1:]] + [(penalties[-1], EXACT)]
    for penalty, gap in path:
        working = coefficients.any(axis=0)
        entering = np.flatnonzero((pulls > penalty) & ~working)
        while True:
            working[entering[np.argsort(-pulls[entering], kind="stable")[:MOST_ENTERING]]] = True
            fitted = _fit(genes[working], responses, penalty, gap, coefficients[:, working])
            coefficients[:, working] = fitted
            pulls = _pulls(genes, responses - genes[working].T @ fitted.T)
            entering = np.flatnonzero((pulls > penalty) & ~working)
            if not len(entering):
                break
    size = np.linalg.norm(coefficients, axis=0)
    return np.where(size > 0, size, (pulls / penalties[-1] - 1).clip(max=0))


def _pulls(genes: np.ndarray, residual: np.ndarray) -> np.ndarray:
    return np.linalg.norm(genes @ residual, axis=1) / len(residual)


def _fit(
    genes: np.ndarray, responses: np.ndarray, penalty: float, gap: float, start: np.ndarray
) -> np.ndarray:
    """Coefficients, responses by genes."""
    if len(start) == 1:
        responses, start = responses[:, 0], start[0]
    path = lasso_path(genes.T, responses, alphas=[penalty], coef_init=start, max_iter=5000, tol=gap)
    return np.atleast_2d(path[1][..., 0])
