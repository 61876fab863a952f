"""Finished studies, read from a results folder without the workflow."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pandas as pd

from hubsieve.evidence.survival.genes import above_median, gene_hazards
from hubsieve.evidence.survival.hazards import curves_of
from hubsieve.evidence.survival.patients import patient_values
from hubsieve.files import store
from hubsieve.messages import InputError, listing
from hubsieve.report.gene_facts import gene_facts
from hubsieve.report.results import StudyTables
from hubsieve.settings.steps import SurvivalSettings


@dataclass(frozen=True)
class GeneSurvival:
    cohorts: str
    test: pd.Series
    curves: pd.DataFrame

    def ratio(self, prefix: str) -> str:
        ratio, low, high = (
            self.test[f"{prefix}hazard_ratio{end}"] for end in ("", "_low", "_high")
        )
        return "no estimate" if pd.isna(ratio) else f"HR {ratio:.2f} ({low:.2f} to {high:.2f})"


class FinishedStudy:
    def __init__(self, folder: Path):
        self.folder, self.name, self.results = folder, folder.name, folder.parents[1]
        self.tables = StudyTables(folder, map(str, sorted(folder.rglob("*.tsv"))))
        summary = store.read_json(folder / "summary.json")
        self.simulated, self.classes = summary["simulated"], list(summary["classes"])
        self.case, self.discovered = summary.get("case"), summary["discovered"]
        settings = store.read_json(folder / "provenance.json")["config"]["studies"][self.name]
        self.endpoint = settings["survival"]["endpoint"]
        self.title = f"{self.name} (simulated)" if self.simulated else self.name
        self.genes = store.read_index(folder / "expression.parquet")

    def facts(self, gene: str) -> pd.Series:
        return gene_facts(self.tables).astype(object).loc[gene].dropna()

    @cached_property
    def _expression(self) -> pd.DataFrame:
        return store.read_frame(self.folder / "expression.parquet")

    def samples(self, gene: str) -> pd.DataFrame:
        table = self.tables["samples"][["sample", "patient", "label"]]
        return table.assign(value=self._expression.loc[gene, table["sample"]].to_numpy())

    def survival(self, gene: str) -> GeneSurvival | None:
        """Tested as the study tests its hubs. None without follow-up."""
        patients = self.tables["survival/patients" if self.classes else "samples"]
        if "cohort_sample" not in patients or not patients["event"].any():
            return None
        patients = patients.set_index(patients["sample"].rename(None))
        values = self._followed_values(patients) if self.classes else self._expression
        if gene not in values.index:
            return None
        strata = patients["cohort"] + "/" + patients["batch"]
        patients["stratum"] = strata if self.discovered else strata + "/" + patients["label"]
        marker = values.loc[[gene], patients.index]
        test = gene_hazards(patients, marker, SurvivalSettings(best_cutoff=False), seed=1).iloc[0]
        halves = above_median(patients, marker)[gene].map({True: "high", False: "low"})
        return GeneSurvival(listing(patients["cohort"].unique()), test, curves_of(patients, halves))

    def _followed_values(self, patients: pd.DataFrame) -> pd.DataFrame:
        paths = {
            c: self.results / f"cohorts/{c}/expression.parquet" for c in set(patients["cohort"])
        }
        return patient_values({c: store.read_frame(path) for c, path in paths.items()}, patients)


def finished_studies(results: Path) -> list[FinishedStudy]:
    """In a results folder, or else in the results folders directly below it."""
    summaries = sorted(results.glob("studies/*/summary.json"))
    summaries = summaries or sorted(results.glob("*/studies/*/summary.json"))
    folders = [path.parent for path in summaries if store.read_json(path).get("patients")]
    if not folders:
        raise InputError(f"{results} holds no finished study. Name the folder with --results.")
    return [FinishedStudy(folder) for folder in folders]
