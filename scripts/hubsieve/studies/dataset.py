"""Labelled expression values: what every method learns from."""

import zlib
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from hubsieve.stats.linear import one_hot


@dataclass(frozen=True)
class Dataset:
    values: np.ndarray  # log2, genes by samples
    genes: pd.Index
    classes: list[str]  # sorted
    codes: np.ndarray  # each sample's place in `classes`
    patients: np.ndarray
    batches: np.ndarray
    counts: np.ndarray | None = None

    @classmethod
    def of(
        cls, expression: pd.DataFrame, samples: pd.DataFrame, counts: pd.DataFrame | None = None
    ) -> Self:
        """`samples` has a row per column of `expression`: label, and perhaps patient and batch."""
        classes, codes = np.unique(samples["label"].to_numpy(str), return_inverse=True)
        return cls(
            np.ascontiguousarray(expression, dtype=float),
            expression.index,
            classes.tolist(),
            codes,
            np.asarray(samples.get("patient", expression.columns), dtype=str),
            np.asarray(samples.get("batch", [""] * len(codes)), dtype=str),
            None if counts is None or counts.empty else counts.to_numpy(float),
        )

    def rows(self, genes: pd.Index | pd.Series | list[str]) -> np.ndarray:
        return self.values[self.genes.get_indexer(genes)]

    def subset(self, keep: np.ndarray) -> Self:
        """The samples where `keep` is true."""
        return replace(
            self,
            values=self.values.compress(keep, axis=1),
            codes=self.codes[keep],
            patients=self.patients[keep],
            batches=self.batches[keep],
            counts=None if self.counts is None else self.counts[:, keep],
        )

    def design(self) -> np.ndarray:
        """A column per class, then batch columns that sum to zero over the batches."""
        batches = one_hot(self.batches)
        return np.hstack([one_hot(self.codes), batches[:, :-1] - batches[:, -1:]])


def generator(seed: int, *purpose: object) -> np.random.Generator:
    """An independent stream for each purpose, so that no step's draws depend on another's."""
    return np.random.default_rng([seed, *(zlib.crc32(str(part).encode()) for part in purpose)])


def sklearn_seed(rng: np.random.Generator) -> int:
    return int(rng.integers(2**31))
