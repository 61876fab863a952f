"""A study's design: its outcome, with batch, patient and covariates. Tests and folds take it."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from hubsieve.stats.follow_up import FollowUp
from hubsieve.stats.linear import one_hot, z_scores

COVARIATE = "covariate:"  # In a design's table, this starts the name of each covariate's term.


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

    @property
    def labels(self) -> np.ndarray:
        return np.array(self.names)[self.codes]

    def subset(self, keep: np.ndarray) -> Self:
        return replace(self, codes=self.codes[keep])


@dataclass(frozen=True)
class Design:
    outcome: Classes | FollowUp
    patients: np.ndarray
    batches: np.ndarray
    covariates: pd.DataFrame  # Samples by numeric terms, with no gaps. It may have no column.

    @classmethod
    def from_table(cls, table: pd.DataFrame) -> Self:
        """From a row per sample: label, or time and event; perhaps patient, batch, covariates."""
        outcome: Classes | FollowUp
        if "time" in table:
            outcome = FollowUp(table["time"].to_numpy(float), table["event"].to_numpy(int))
        elif "order" in table:
            order = table.astype({"order": int}).sort_values("order")["label"].unique().tolist()
            outcome = Classes.of(table["label"].to_numpy(str), order)
        else:
            outcome = Classes.of(table["label"].to_numpy(str))
        terms = {name: name.removeprefix(COVARIATE) for name in table if name.startswith(COVARIATE)}
        return cls(
            outcome,
            np.asarray(table.get("patient", table.index), dtype=str),
            np.asarray(table.get("batch", [""] * len(table)), dtype=str),
            table[list(terms)].rename(columns=terms).astype(float),
        )

    def to_table(self) -> pd.DataFrame:
        table = pd.DataFrame({"patient": self.patients, "batch": self.batches}, self.samples)
        if isinstance(self.outcome, FollowUp):
            table["time"], table["event"] = self.outcome.time, self.outcome.event
        else:
            table["label"] = self.outcome.labels
            if self.outcome.ordered:
                table["order"] = self.outcome.codes + 1
        return table.join(self.covariates.add_prefix(COVARIATE))

    @property
    def samples(self) -> pd.Index:
        return self.covariates.index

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

    def units(self) -> np.ndarray:
        """A number from 0 for each patient and class: the units of evidence."""
        patients = np.unique_inverse(self.patients).inverse_indices
        return np.unique_inverse(patients * (self.groups.max() + 1) + self.groups).inverse_indices

    def first_of_units(self) -> np.ndarray:
        """The place of each unit's first sample."""
        return np.unique(self.units(), return_index=True)[1]

    def batch_columns(self) -> np.ndarray:
        """Columns that sum to zero over the batches."""
        batches = one_hot(self.batches)
        return batches[:, :-1] - batches[:, -1:]

    def matrix(self) -> np.ndarray:
        """A column for each group, then the batch columns, then the covariates."""
        covariates = self.covariates.to_numpy(float)
        return np.hstack([one_hot(self.groups), self.batch_columns(), z_scores(covariates.T).T])
