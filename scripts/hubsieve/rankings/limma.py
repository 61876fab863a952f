"""limma, ranked by |log fold change| as in the HSSG paper: the largest between two classes."""

import numpy as np
import pandas as pd

from hubsieve.stats.moderated import moderated_fit
from hubsieve.stats.significance import false_discovery_rate
from hubsieve.studies.dataset import Dataset


def score(data: Dataset, rng: np.random.Generator, threads: int) -> np.ndarray:
    fit = moderated_fit(data.values, data.design())
    return np.ptp(fit.coefficients[:, : len(data.classes)], axis=1)


def differential_expression(data: Dataset, case: str) -> pd.DataFrame:
    """Moderated t of the case against the mean of the other classes, with batches in the model."""
    design, classes = data.design(), len(data.classes)
    weights = np.zeros(design.shape[1])
    weights[:classes] = -1 / (classes - 1)
    weights[data.classes.index(case)] = 1
    change, t, p = moderated_fit(data.values, design).contrast(weights)
    columns = {"log2_fold_change": change, "t": t, "p": p, "fdr": false_discovery_rate(p)}
    return pd.DataFrame({"gene": data.genes, **columns})
