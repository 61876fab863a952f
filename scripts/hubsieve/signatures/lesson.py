"""What every kind of signature learns from, and what it gives back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd

from hubsieve.settings.studies import StudySettings
from hubsieve.signatures.protein_chain import ProteinChain
from hubsieve.studies.dataset import Dataset


@dataclass(frozen=True)
class Material:
    """The whole study, or a fold's training part. A kind finds here what its entry asks for."""

    load: Callable[[], Dataset]
    settings: StudySettings
    rankings: Mapping[str, pd.DataFrame]
    signatures: Mapping[str, list[str]]  # Those learned before.
    lists: Mapping[str, pd.Series]  # As in a recipe.
    proteins: ProteinChain | None
    seed: int
    threads: int
    with_tables: bool  # A fold needs only the signatures.

    @cached_property
    def data(self) -> Dataset:
        return self.load()

    @property
    def protein_chain(self) -> ProteinChain:
        if self.proteins is None:
            raise TypeError("This step needs a protein network.")
        return self.proteins


@dataclass(frozen=True)
class Lesson:
    signatures: Mapping[str, list[str]]
    tables: Mapping[str, pd.DataFrame] = field(default_factory=dict)  # By path in the study.
