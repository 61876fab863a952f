"""Ridge logistic regression, with scikit-learn's objective.

A panel takes a hundred fits of a few genes, on which scikit-learn's checks cost several times the
arithmetic. So small fits take Newton's steps here.
"""

import numpy as np
from sklearn.linear_model import LogisticRegression

from hubsieve.stats.linear import one_hot

MOST_SLOPES_FOR_NEWTON = 400
MAX_STEPS = 200
SMALLEST_GAIN = 1e-9  # In log likelihood.


def ridge_logistic(
    values: np.ndarray, codes: np.ndarray, weights: np.ndarray, ridge: float
) -> tuple[np.ndarray, np.ndarray]:
    """Slopes, classes by rows of `values`, and intercepts. Of two classes, the first has zeros."""
    truth = one_hot(codes).T
    fitted = np.zeros((len(truth), 1 + len(values)))
    free = slice(1 if len(truth) == 2 else 0, None)
    if len(values) * len(truth) <= MOST_SLOPES_FOR_NEWTON:
        _newton(fitted, free, np.vstack([np.ones(len(codes)), values]), truth, weights / ridge)
    else:
        fit = LogisticRegression(alpha=ridge, max_iter=1000).fit(values.T, codes, weights)
        fitted[free] = np.c_[fit.intercept_, fit.coef_]
    return fitted[:, 1:], fitted[:, 0]


def _newton(
    fitted: np.ndarray, free: slice, terms: np.ndarray, truth: np.ndarray, weights: np.ndarray
) -> None:
    """Moves the free classes' rows of `fitted` to the optimum. The first term is the intercept."""
    penalised, step = np.arange(len(terms)) > 0, np.zeros_like(fitted[free])
    lowest = np.inf
    for _ in range(MAX_STEPS):
        scores = fitted @ terms
        scores -= scores.max(axis=0)
        odds = np.exp(scores)
        totals = odds.sum(axis=0)
        loss = weights @ (np.log(totals) - (scores * truth).sum(axis=0))
        loss += (fitted[:, 1:] ** 2).sum() / 2
        if loss > lowest:  # The step went too far.
            step /= 2
            fitted[free] -= step
            continue
        lowest, chances = loss, odds[free] / totals
        slope = ((truth[free] - chances) * weights) @ terms.T - penalised * fitted[free]
        step = np.linalg.solve(_curvature(terms, chances, weights), slope.ravel())
        step = step.reshape(slope.shape)
        fitted[free] += step
        if np.vdot(step, slope) < SMALLEST_GAIN:
            return


def _curvature(terms: np.ndarray, chances: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The loss's Hessian, class by class and within that term by term."""
    classes, count = len(chances), len(terms)
    scaled = terms * np.sqrt(weights)
    by_class = (chances[:, None] * scaled).reshape(classes * count, -1)
    hessian = -(by_class @ by_class.T).reshape(classes, count, classes, count)
    own = (by_class @ scaled.T).reshape(classes, count, count) + np.diag(np.arange(count) > 0)
    hessian[range(classes), :, range(classes)] += own
    if classes > 1:
        hessian[:, 0, :, 0] += 1  # Only the intercepts' differences count; this holds their sum.
    return hessian.reshape(classes * count, -1)
