"""Read the results of a series' studies into the library's types."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from hubsieve.files import store
from hubsieve.models.file import parse_model
from hubsieve.models.model import Model
from hubsieve.report.results import StudyTables
from hubsieve.series.member import Member
from hubsieve.series.names import HUB_SIGNATURES
from hubsieve.studies.dataset import Dataset
from hubsieve.workflow import stored

CLASS_FIGURES = ["balanced_accuracy", "balanced_accuracy_low", "balanced_accuracy_high", "accuracy"]


class StoredSeries:
    def __init__(self, summaries: Iterable[str], tables: Iterable[str]):
        self.members: list[Member] = []
        self.unanswered: dict[str, str] = {}
        self._folders: dict[str, Path] = {}
        for path in map(Path, summaries):
            summary, folder = store.read_json(path), path.parent
            own = [table for table in tables if table.startswith(f"{folder}/")]
            cohort, results = summary["cohorts"][0], StudyTables(folder, own)
            self._folders[cohort] = folder
            if summary["answered"]:
                self.members.append(_member(summary, folder, results))
            else:
                reasons = [*results["obstacle"]["text"], summary["answer"][0]]
                self.unanswered[cohort] = reasons[0]

    def model(self, member: Member) -> Model:
        path = self._folders[member.cohort] / "model.json"
        return parse_model(path.read_bytes(), path).portable.model

    def values(self, member: Member) -> Dataset:
        folder = self._folders[member.cohort]
        names = {"expression": "uncorrected.parquet", "design": "design.tsv", "genes": "genes.tsv"}
        return stored.dataset({role: folder / name for role, name in names.items()})


def _member(summary: Mapping[str, Any], folder: Path, results: StudyTables) -> Member:
    case = summary.get("case", "")
    return Member(
        cohort=summary["cohorts"][0],
        design=stored.design(str(folder / "design.tsv")),
        genes=pd.Index(results["genes"]["gene"]),
        case=case,
        tests=results["prognosis/genes" if summary["outcome"] else "differential"],
        held_out=_risk_figures(results) if summary["outcome"] else _class_figures(results, case),
        hubs={name: results.genes(name) for name in HUB_SIGNATURES},
        modules=results["coexpression/modules"],
        module_genes=results["coexpression/genes"],
        gene_sets=results.within("gsea"),
    )


def _risk_figures(results: StudyTables) -> dict[str, float]:
    models = results["prognosis/concordance"].query("protocol == 'held_out'").set_index("model")
    figures = models.loc["genes", ["c_index", "low", "high"]].to_dict()
    gains = results["prognosis/gains"].query("baseline == 'clinical' and protocol == 'held_out'")
    for gain in gains.itertuples():
        figures["clinical"] = models.at["clinical", "c_index"]
        figures["genes_and_clinical"] = models.at["genes+clinical", "c_index"]
        figures |= {"gain": gain.gain, "gain_low": gain.low, "gain_high": gain.high}
    return figures


def _class_figures(results: StudyTables, case: str) -> dict[str, float]:
    if (scores := results["comparison/accuracy"]).empty:
        return {}
    panel = scores.query("method == 'panel' and size == 'own' and protocol == 'held_out'").iloc[0]
    curves = results["comparison/roc"]
    curve = curves[(curves["signature"] == "panel") & (curves["class"] == case)]
    return panel[CLASS_FIGURES].to_dict() | {
        "chance": results["comparison/baselines"]["chance"].iloc[0],
        "auc": curve["auc"].mean(),
        "n_genes": len(results.genes("panel")),
    }
