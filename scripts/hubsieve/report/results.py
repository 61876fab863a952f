"""A study's result tables, as the figures and the page see them."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from hubsieve.files import store
from hubsieve.rankings.registry import METHODS
from hubsieve.studies.selection import choose_case

SIGNATURE_TITLES = {
    "panel": "Panel",
    "hssg_top": "HSSG top genes",
    "hssg_hubs": "HSSG hubs",
    "hssg_modules": "HSSG modules",
    "fisher_top": "Fisher top genes",
    "limma_top": "limma top genes",
    "label": "The study's classes",
}
TITLES = {
    **{name: method.title for name, method in METHODS.items()},
    **{f"{name}_ppi_hubs": f"{method.title} protein hubs" for name, method in METHODS.items()},
    **SIGNATURE_TITLES,
}


class Results:
    """Only this run's tables can be read, so nothing that an earlier run left is ever shown."""

    def __init__(
        self, folder: Path, paths: Iterable[str], study: Mapping[str, Any], simulated: bool
    ):
        self.name, self.study, self.simulated = folder.name, study, simulated
        self.discovered = "label" not in study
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

    @cached_property
    def classes(self) -> list[str]:
        return sorted(set(self["samples"].get("label", [])))

    @cached_property
    def case(self) -> str:
        return choose_case(self.classes, self.study.get("case"))

    @property
    def measure(self) -> str:
        """Against discovered classes, a match is no accuracy."""
        return "Agreement" if self.discovered else "Accuracy"
