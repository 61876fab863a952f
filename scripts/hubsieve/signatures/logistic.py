"""Ridge logistic regression in which every class counts the same."""

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from hubsieve.signatures.classifier import Classifier
from hubsieve.stats.linear import z_scores
from hubsieve.studies.dataset import Dataset

RIDGE = 1.0
MOST_SLOPES_FOR_NEWTON = 400


def fit_logistic(data: Dataset, genes: list[str]) -> Classifier:
    """Ridge logistic regression on standardised genes, given back in log2 units."""
    values = data.rows(genes)
    solver = (
        "newton-cholesky" if len(genes) * len(data.classes) <= MOST_SLOPES_FOR_NEWTON else "lbfgs"
    )
    fit = LogisticRegression(C=1 / RIDGE, solver=solver, max_iter=1000)
    fit.fit(z_scores(values).T, data.codes, sample_weight=balance(data.codes))
    slopes, intercepts = fit.coef_, fit.intercept_
    if len(slopes) == 1:
        slopes, intercepts = np.vstack([0 * slopes, slopes]), np.r_[0, intercepts]
    slopes = slopes / values.std(axis=1).clip(min=1e-12)
    return Classifier(genes, data.classes, slopes, intercepts - slopes @ values.mean(axis=1))


def fit_score(data: Dataset, genes: list[str], weights: np.ndarray) -> Classifier:
    """On one weighted sum of the genes. Weights apply to log2 values, and signs to z-scores."""
    values = data.rows(genes)
    if (np.abs(weights) == 1).all():
        weights = weights / values.std(axis=1).clip(min=1e-12)
    score = Dataset((weights @ values)[None], pd.Index(["score"]), data.design, np.array([True]))
    fit = fit_logistic(score, ["score"])
    return Classifier(genes, data.classes, fit.slopes * weights, fit.intercepts)


def balance(codes: np.ndarray) -> np.ndarray:
    """Sample weights under which every class counts the same."""
    sizes = np.bincount(codes)
    return len(codes) / (len(sizes) * sizes[codes])
