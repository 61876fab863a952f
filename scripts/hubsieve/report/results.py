"""A study's result tables, as the figures and the page see them."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

import pandas as pd

from hubsieve.files import store
from hubsieve.rankings.registry import RANKINGS
from hubsieve.report.subject import Subject
from hubsieve.signatures.registry import known_titles
from hubsieve.studies.selection import choose_case


class _Titles(dict[str, str]):
    def __missing__(self, name: str) -> str:
        """A user's own signature goes by its name."""
        return name


TITLES = _Titles(
    {name: method.title for name, method in RANKINGS.items()}
    | known_titles()
    | {"label": "The study's classes"}
)


class StudyTables:
    """Only the given tables can be read, so nothing that an earlier run left is ever shown."""

    def __init__(self, folder: Path, paths: Iterable[str]):
        self.name = folder.name
        self._paths = {Path(p).relative_to(folder).with_suffix("").as_posix(): p for p in paths}
        self._tables: dict[str, pd.DataFrame] = {}

    def __getitem__(self, name: str) -> pd.DataFrame:
        """A table by its path without the suffix; empty if its step was skipped."""
        if name not in self._paths:
            return pd.DataFrame()
        if name not in self._tables:
            path = self._paths[name]
            read = store.read_frame if path.endswith(".parquet") else store.read_tsv
            self._tables[name] = read(path)
        return self._tables[name]

    def within(self, folder: str) -> dict[str, pd.DataFrame]:
        """The tables of a folder that have rows."""
        names = (Path(name) for name in self._paths)
        found = {n.name: self[n.as_posix()] for n in names if n.parent.as_posix() == folder}
        return {name: table for name, table in found.items() if len(table)}

    def genes(self, signature: str) -> list[str]:
        return list(self[f"signatures/{signature}"].get("gene", []))


class Results(StudyTables):
    def __init__(self, folder: Path, paths: Iterable[str], subject: Subject):
        super().__init__(folder, paths)
        self.settings, self.simulated = subject.settings, subject.simulated
        self.discovered = subject.settings.discover is not None
        self.own_lists = list(subject.settings.signatures or ())
        self.lead_method = "cox" if subject.settings.outcome else "fisher"

    @property
    def answered(self) -> bool:
        """False where the samples could not answer, or discovery found no classes."""
        return "design" in self._paths

    @cached_property
    def classes(self) -> list[str]:
        if "label" not in (design := self["design"]):
            return []
        return (
            design.sort_values("order" if "order" in design else "label")["label"].unique().tolist()
        )

    @cached_property
    def case(self) -> str:
        return choose_case(self.classes, self.settings.case)

    @property
    def headline(self) -> str:
        """The column to lead with. Where class goes with batch, accuracy rewards the batch."""
        confounded = self["comparison/baselines"]["confounded"].iloc[0]
        return "balanced_accuracy" if confounded else "accuracy"

    @property
    def measure(self) -> str:
        """Against discovered classes, a match is no accuracy."""
        if self.discovered:
            return "Agreement"
        return "Accuracy" if self.headline == "accuracy" else "Accuracy within batches"
