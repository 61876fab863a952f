"""A report's first screen: the question, the answer and how far it holds, and the cautions."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from hubsieve.files import store
from hubsieve.report.answers import classes, risks
from hubsieve.report.methods import methods
from hubsieve.report.results import Results
from hubsieve.studies.discovery import is_continuum


def summarise(
    results: Results, record: Mapping[str, Any], note_files: Iterable[str], skipped: list[str]
) -> dict[str, Any]:
    said = _what_steps_said(note_files, results.name)
    summary = {
        "name": results.name,
        "simulated": results.simulated,
        "discovered": results.discovered,
        "outcome": results.settings.outcome,
        "cohorts": results.settings.cohorts,
        "answered": results.answered,
        "question": "",
        "classes": {},
        "signatures": [],
        "batches": len(set(results["samples"].get("batch", []))),
        "cautions": said["caution"],
        "notes": said["note"],
        "skipped": skipped,
        "methods": methods(said["method"], record, results.simulated),
    }
    if not results.answered:
        return summary | {"answer": [_no_answer(results)], "skipped": ["Every later step"]}
    found = (classes if results.classes else risks).summarise(results)
    return summary | found | {"cautions": [*found["cautions"], *said["caution"]]}


def _what_steps_said(note_files: Iterable[str], study: str) -> dict[str, list[str]]:
    """By level. A fold is heard only where it has a caution that the whole study has not."""
    said: dict[str, list[str]] = {"caution": [], "note": [], "method": []}
    for path in note_files:
        of_mirna = Path(path).parents[1].as_posix().endswith(f"{study}/mirna")
        for level, text in store.read_tsv(path).itertuples(index=False):
            if Path(path).stem.startswith("fold_"):
                if level == "caution" and text not in said[level]:
                    said[level].append(f"In a held-out fold: {text}")
            elif not of_mirna:
                said[level].append(text)
            elif level != "method":
                said[level].append(f"miRNA: {text}")
    return {level: list(dict.fromkeys(texts)) for level, texts in said.items()}


def _no_answer(results: Results) -> str:
    cohorts = ", ".join(results.settings.cohorts)
    if len(obstacle := results["obstacle"]):
        return f"This question cannot be answered in {cohorts}. {obstacle['text'].iloc[0]}"
    if is_continuum(results["discovery/evidence"]):
        return (
            f"A continuum, and no classes, was found in {cohorts}. The samples spread along a "
            "gradient with no gap in it, so any classes would be arbitrary cuts."
        )
    return (
        f"No structure was found in {cohorts}. No number of clusters is both stable and tighter "
        "than in a single Gaussian cloud, so no markers were sought."
    )
