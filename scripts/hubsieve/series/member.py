"""One study of a series, by its results."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from hubsieve.cohorts.tissue import fold
from hubsieve.studies.design import Classes, Design


@dataclass(frozen=True)
class Member:
    """A study that answered its question."""

    cohort: str
    design: Design
    genes: pd.Index  # All that it measured.
    case: str = ""  # Where it has classes.
    tests: pd.DataFrame = field(default_factory=pd.DataFrame)  # Of each expressed gene.
    held_out: Mapping[str, float] = field(default_factory=dict)  # Its own model's figures.
    hubs: Mapping[str, list[str]] = field(default_factory=dict)  # By signature.
    modules: pd.DataFrame = field(default_factory=pd.DataFrame)
    module_genes: pd.DataFrame = field(default_factory=pd.DataFrame)
    gene_sets: Mapping[str, pd.DataFrame] = field(default_factory=dict)  # GSEA, by collection.

    @property
    def classes(self) -> list[str]:
        outcome = self.design.outcome
        return outcome.names if isinstance(outcome, Classes) else []

    @property
    def controls(self) -> list[str]:
        return [name for name in self.classes if name != self.case]

    @property
    def contrast(self) -> tuple[str, ...]:
        """Equal for members whose effects mean the same, however they spell their classes."""
        return fold(self.case), *sorted(map(fold, self.controls))

    @property
    def comparison(self) -> str:
        return f"{self.case} against {', '.join(self.controls)}" if self.classes else ""

    @property
    def covariates(self) -> list[str]:
        return list(dict.fromkeys(term.partition("=")[0] for term in self.design.covariates))

    @property
    def patients(self) -> int:
        return len(set(self.design.patients))
