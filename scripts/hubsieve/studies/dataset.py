"""Expression values with their design: what every method learns from."""

import zlib
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from hubsieve.studies.design import Design


@dataclass(frozen=True)
class Dataset:
    values: np.ndarray  # log2, genes by samples
    genes: pd.Index
    design: Design
    expressed: np.ndarray  # For each gene, whether tests take it.
    counts: np.ndarray | None = None

    @classmethod
    def of(
        cls,
        expression: pd.DataFrame,
        design: pd.DataFrame,
        counts: pd.DataFrame | None = None,
        expressed: np.ndarray | None = None,
    ) -> Self:
        """`design` is a design's table, with a row for each column of `expression`."""
        return cls(
            np.ascontiguousarray(expression, dtype=float),
            expression.index,
            Design.from_table(design.set_axis(expression.columns)),
            np.ones(len(expression), dtype=bool) if expressed is None else expressed,
            None if counts is None or counts.empty else counts.to_numpy(float),
        )

    @property
    def classes(self) -> list[str]:
        return self.design.classes.names

    @property
    def codes(self) -> np.ndarray:
        """Each sample's place in `classes`."""
        return self.design.classes.codes

    def rows(self, genes: pd.Index | pd.Series | list[str]) -> np.ndarray:
        return self.values[self.genes.get_indexer(genes)]

    def frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.values, self.genes, self.design.samples)

    def subset(self, keep: np.ndarray) -> Self:
        """The samples where `keep` is true."""
        return replace(
            self,
            values=self.values.compress(keep, axis=1),
            design=self.design.subset(keep),
            counts=None if self.counts is None else self.counts.compress(keep, axis=1),
        )

    def only(self, rows: np.ndarray) -> Self:
        """The genes that `rows` picks, as a mask or as numbers."""
        counts = None if self.counts is None else self.counts[rows]
        return type(self)(
            self.values[rows], self.genes[rows], self.design, self.expressed[rows], counts
        )


def generator(seed: int, *purpose: object) -> np.random.Generator:
    """An independent stream for each purpose, so that no step's draws depend on another's."""
    return np.random.default_rng([seed, *(zlib.crc32(str(part).encode()) for part in purpose)])


def sklearn_seed(rng: np.random.Generator) -> int:
    return int(rng.integers(2**31))
