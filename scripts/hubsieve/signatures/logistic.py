"""Ridge logistic regression in which every class counts the same."""

import numpy as np
import pandas as pd

from hubsieve.signatures.classifier import Classifier
from hubsieve.stats.linear import z_scores
from hubsieve.stats.logistic import ridge_logistic
from hubsieve.studies.dataset import Dataset

RIDGE = 1.0


def fit_logistic(data: Dataset, genes: list[str]) -> Classifier:
    """Ridge logistic regression on standardised genes, given back in log2 units."""
    values = data.rows(genes)
    slopes, intercepts = ridge_logistic(z_scores(values), data.codes, balance(data.codes), RIDGE)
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
