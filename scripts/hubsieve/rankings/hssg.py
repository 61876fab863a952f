"""The heterogeneity score of a single gene (Pang et al. 2022, equations 1 to 3).

The normal samples cancel out of equation 2, which leaves distances proportional to |x_s - x_t|.
The pseudo-F of those distances is the F of a one-way ANOVA.
"""

import numpy as np

from hubsieve.stats.anova import scatter_ratio
from hubsieve.studies.dataset import Dataset


def score(data: Dataset, rng: np.random.Generator, threads: int) -> np.ndarray:
    samples, classes = len(data.codes), len(data.classes)
    return scatter_ratio(data.values, data.codes) * (samples - classes) / (classes - 1)
