"""The one fit and the one predict, for a whole study, a fold, a validation cohort or a patient."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from hubsieve.clustering.kmeans import SampleSpace
from hubsieve.signatures.classifier import Classifier, nearest_centroid
from hubsieve.signatures.curves import cluster_classes
from hubsieve.signatures.registry import Recipe, signatures_of
from hubsieve.studies.dataset import Dataset


@dataclass(frozen=True)
class Model:
    offsets: pd.DataFrame  # genes by batches
    classifiers: Mapping[str, Classifier]  # By signature.

    @property
    def genes(self) -> list[str]:
        return sorted({gene for model in self.classifiers.values() for gene in model.genes})

    def scores(self, signature: str, values: pd.DataFrame, batches: np.ndarray) -> np.ndarray:
        """Classes by samples, from normalised values that still hold their batches."""
        classifier = self.classifiers[signature]
        return classifier.scores(self.corrected(values.loc[classifier.genes], batches))

    def corrected(self, values: pd.DataFrame, batches: np.ndarray) -> np.ndarray:
        """A batch that the model does not know is left as it is."""
        offsets = self.offsets.reindex(index=values.index, columns=batches, fill_value=0.0)
        return values.to_numpy() - offsets.to_numpy()


def fit_model(
    train: Dataset, offsets: pd.DataFrame, signatures: Mapping[str, list[str]], recipe: Recipe
) -> Model:
    """`train` has had the offsets removed. A signature with no gene gets no classifier."""
    from hubsieve.signatures.logistic import fit_logistic  # Predicting needs no scikit-learn.

    steps, classifiers = signatures_of(recipe), {}
    for name, genes in signatures.items():
        if not genes:
            continue
        if steps[name].kind.predictor == "logistic":
            classifiers[name] = fit_logistic(train, genes)
        else:
            values = train.rows(genes)
            clusters = cluster_classes(SampleSpace(values), train, recipe.seed)
            classifiers[name] = nearest_centroid(genes, train.classes, values, clusters)
    return Model(offsets, classifiers)
