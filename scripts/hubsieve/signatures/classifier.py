"""A linear classifier on named genes, in a form that a table can hold."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from hubsieve.stats.linear import one_hot

INTERCEPT = "(intercept)"


@dataclass(frozen=True)
class Classifier:
    """A class's score is its intercept plus its slopes times the genes' log2 values."""

    genes: list[str]
    classes: list[str]
    slopes: np.ndarray  # classes by genes
    intercepts: np.ndarray

    @classmethod
    def from_table(cls, table: pd.DataFrame) -> Self:
        weights = table.iloc[:, 1:].to_numpy(float)
        return cls(table.iloc[1:, 0].tolist(), list(table.columns[1:]), weights[1:].T, weights[0])

    def to_table(self) -> pd.DataFrame:
        table = pd.DataFrame(np.vstack([self.intercepts, self.slopes.T]), columns=self.classes)
        table.insert(0, "gene", [INTERCEPT, *self.genes], allow_duplicates=True)
        return table

    def scores(self, values: np.ndarray) -> np.ndarray:
        """Classes by samples, from genes by samples."""
        return self.slopes @ values + self.intercepts[:, None]

    def predict(self, values: np.ndarray) -> np.ndarray:
        return self.scores(values).argmax(axis=0)

    def probabilities(self, values: np.ndarray) -> np.ndarray:
        scores = self.scores(values)
        odds = np.exp(scores - scores.max(axis=0))
        return odds / odds.sum(axis=0)


def nearest_centroid(
    genes: list[str], classes: list[str], values: np.ndarray, clusters: np.ndarray
) -> Classifier:
    """The rule by which k-means would place new samples. Clusters are named by their classes."""
    members, present = one_hot(clusters), np.unique(clusters)
    slopes, intercepts = np.zeros((len(classes), len(genes))), np.full(len(classes), -np.inf)
    slopes[present] = (values @ members / members.sum(axis=0)).T
    intercepts[present] = -(slopes[present] ** 2).sum(axis=1) / 2
    return Classifier(genes, classes, slopes, intercepts)
