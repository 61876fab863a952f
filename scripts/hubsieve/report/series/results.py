"""A series' tables and its studies' summaries, as the figures and the page see them."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from hubsieve.report.results import StudyTables
from hubsieve.series.names import CARRIED, NO_ANSWER, POOLED


class SeriesResults(StudyTables):
    def __init__(self, folder: Path, paths: Iterable[str], studies: Sequence[Mapping[str, Any]]):
        super().__init__(folder, paths)
        self.studies = {study["cohorts"][0]: study for study in studies}
        self.simulated = any(study["simulated"] for study in studies)
        self.outcome, self.discovered = studies[0]["outcome"], studies[0]["discovered"]
        self.cohorts = self["cohorts"].set_index("cohort")
        words = self.cohorts.columns.intersection(["reason", "comparison", "adjusted_for"])
        self.cohorts[words] = self.cohorts[words].astype(str).fillna("")
        self.answering = self.cohorts.index[self.cohorts["status"] != NO_ANSWER].tolist()
        self.pooled = self.cohorts.index[self.cohorts["status"] == POOLED].tolist()

    @property
    def effect(self) -> str:
        if self.outcome:
            return f"log hazard ratio for {self.outcome}, per standard deviation"
        return "log2 fold change"

    @property
    def carried_measure(self) -> str:
        return "Harrell's C" if self.outcome else "AUC"

    @property
    def carried(self) -> pd.DataFrame:
        table = self["transfer"]
        return table[(table["protocol"] == CARRIED) & table["score"].notna()]

    @property
    def held_out(self) -> pd.DataFrame:
        """With the headline as `score`, `low`, `high` and `chance`, whatever the question."""
        if self.outcome:
            return self["held_out"].rename(columns={"c_index": "score"}).assign(chance=0.5)
        ends = {f"balanced_accuracy_{end}": end for end in ("low", "high")}
        return self["held_out"].rename(columns={"balanced_accuracy": "score", **ends})
