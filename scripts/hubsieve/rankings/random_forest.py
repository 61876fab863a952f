"""Mean decrease in Gini impurity over a random forest (Breiman 2001) of R's default size."""

import numpy as np
from sklearn.ensemble import RandomForestClassifier

from hubsieve.studies.dataset import Dataset, sklearn_seed

TREES = 500


def score(data: Dataset, rng: np.random.Generator, threads: int) -> np.ndarray:
    forest = RandomForestClassifier(TREES, random_state=sklearn_seed(rng), n_jobs=threads)
    forest.fit(data.values.T, data.codes)
    return forest.set_params(n_jobs=1).feature_importances_
