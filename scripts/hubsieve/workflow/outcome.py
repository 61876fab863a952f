"""The last words of a run: each report's headline and cautions, or why it is missing."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hubsieve.workflow.checksums import read_record
from hubsieve.workflow.failures import Failure

MOST_CAUTIONS = 5
MOST_IN_FULL = 6  # With more reports, a study gives only the first sentence of its answer.
Line = tuple[str, str]  # Its kind, by which a terminal styles it, and its text.


class Outcome(NamedTuple):
    finished: list[Path]  # The folders of studies and series.
    unfinished: dict[Path, list[Failure]]
    failures: list[Failure]
    index_page: Path | None
    moved: int
    outdated: Path


def last_words(outcome: Outcome) -> Iterator[Line]:
    many = len(outcome.finished) > MOST_IN_FULL
    for folder in outcome.finished:
        yield from _headline(folder, brief=many and folder.parent.name == "studies")
    if outcome.moved:
        files = "1 file that was" if outcome.moved == 1 else f"{outcome.moved:,} files that were"
        yield "note", f"Moved {files} out of date or in a result's place to {outcome.outdated}."
    for failure in outcome.failures:
        yield "failure", f"Failed: {failure.step}"
        yield "text", failure.cause
    if outcome.unfinished:
        yield "failure", f"No report: {', '.join(folder.name for folder in outcome.unfinished)}"
        yield "text", "Run again to go on from here; finished steps are kept."
    if outcome.index_page:
        yield "note", f"All studies: {outcome.index_page}"


def _headline(folder: Path, brief: bool) -> Iterator[Line]:
    summary = read_record(folder / "summary.json")
    if summary is None:
        return
    yield "title", summary["name"] + (" (simulated data)" if summary.get("simulated") else "")
    answer = summary.get("answer", [])
    for sentence in answer[:1] if brief else answer:
        yield "text", sentence
    cautions = summary["cautions"]
    for caution in cautions[:MOST_CAUTIONS]:
        yield "caution", f"Caution: {caution}"
    if len(cautions) > MOST_CAUTIONS:
        yield "caution", f"The report has {len(cautions) - MOST_CAUTIONS} more."
    yield "path", f"Report: {folder / 'report.html'}"
