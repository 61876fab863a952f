"""A study's design: its outcome, with batch, patient and covariates. Tests and folds take it."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from hubsieve.stats.follow_up import FollowUp
from hubsieve.stats.linear import one_hot


@dataclass(frozen=True)
class Classes:
    names: list[str]
    codes: np.ndarray  # Each sample's place in `names`.
    ordered: bool = False

    @classmethod
    def of(cls, labels: np.ndarray, order: list[str] | None = None) -> Self:
        """Without an order, the classes are sorted by name."""
        names = order or np.unique(labels).tolist()
        return cls(names, pd.Index(names).get_indexer(labels), ordered=bool(order))

    def subset(self, keep: np.ndarray) -> Self:
        return replace(self, codes=self.codes[keep])


@dataclass(frozen=True)
class Design:
    outcome: Classes | FollowUp
    patients: np.ndarray
    batches: np.ndarray
    covariates: pd.DataFrame  # Samples by numeric terms, with no gaps. It may have no column.

    @property
    def classes(self) -> Classes:
        if not isinstance(self.outcome, Classes):
            raise TypeError("This step needs a study of classes.")
        return self.outcome

    @property
    def follow_up(self) -> FollowUp:
        if not isinstance(self.outcome, FollowUp):
            raise TypeError("This step needs a study of survival.")
        return self.outcome

    @property
    def groups(self) -> np.ndarray:
        """Each sample's class. Where survival is the outcome, all are in one group."""
        if isinstance(self.outcome, Classes):
            return self.outcome.codes
        return np.zeros(len(self.patients), dtype=int)

    def subset(self, keep: np.ndarray) -> Self:
        """The samples that `keep` picks, as a mask or as numbers."""
        return type(self)(
            self.outcome.subset(keep),
            self.patients[keep],
            self.batches[keep],
            self.covariates.iloc[keep],
        )

    def batch_columns(self) -> np.ndarray:
        """Columns that sum to zero over the batches."""
        batches = one_hot(self.batches)
        return batches[:, :-1] - batches[:, -1:]

    def matrix(self) -> np.ndarray:
        """A column for each group, then the batch columns, then the covariates."""
        covariates = self.covariates.to_numpy(float)
        centred = covariates - covariates.mean(axis=0)
        return np.hstack([one_hot(self.groups), self.batch_columns(), centred])
