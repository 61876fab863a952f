"""What a fit gives. A whole study, a fold, validation and new patients all predict by it."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from hubsieve.prognosis.risk_model import RiskModel
from hubsieve.signatures.classifier import Classifier


@dataclass(frozen=True)
class Model:
    offsets: pd.DataFrame  # genes by batches
    classifiers: Mapping[str, Classifier]  # By signature, in a study of classes.
    risks: Mapping[str, RiskModel]  # By name, in a study of survival.

    @property
    def genes(self) -> list[str]:
        parts: list[Classifier | RiskModel] = [*self.classifiers.values(), *self.risks.values()]
        return sorted({gene for part in parts for gene in part.genes})

    def scores(self, signature: str, values: pd.DataFrame, batches: np.ndarray) -> np.ndarray:
        """Classes by samples, from normalised values that still hold their batches."""
        classifier = self.classifiers[signature]
        return classifier.scores(self.corrected(values.loc[classifier.genes], batches))

    def corrected(self, values: pd.DataFrame, batches: np.ndarray) -> np.ndarray:
        """A batch that the model does not know is left as it is."""
        offsets = self.offsets.reindex(index=values.index, columns=batches, fill_value=0.0)
        return values.to_numpy() - offsets.to_numpy()
