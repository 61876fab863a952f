"""limma, ranked by |log fold change| as in the HSSG paper: the largest between two classes."""

import numpy as np

from hubsieve.studies.dataset import Dataset
from hubsieve.studies.differences import any_difference, fit_design


def score(data: Dataset, rng: np.random.Generator, threads: int) -> np.ndarray:
    fit = fit_design(data.values, data.design)
    from_first = [fit.contrast(weights).effect for weights in any_difference(data.design.classes)]
    return np.ptp([np.zeros(len(data.genes)), *from_first], axis=0)
