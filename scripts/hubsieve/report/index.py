"""The index page: each study and series by its answer, and any that failed by its cause."""

import csv
import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from hubsieve.report.templates import TEMPLATES


def index_page(
    summaries: Iterable[str],
    sample_tables: Iterable[str],
    failed: Mapping[str, Sequence[tuple[str, str]]],
    failures: Sequence[tuple[str, str]] = (),
) -> str:
    """`failures` are steps with their causes; `failed` names those behind each missing report."""
    reports = [_report(Path(path)) for path in summaries]
    return TEMPLATES.get_template("index.html").render(
        series=[report for report in reports if report["kind"] == "across"],
        studies=[report for report in reports if report["kind"] == "studies"],
        cohorts=[_cohort(Path(path)) for path in sample_tables],
        failed=failed,
        other_failures=[f for f in failures if not any(f in own for own in failed.values())],
    )


def _report(path: Path) -> dict[str, Any]:
    place = {"kind": path.parents[1].name, "folder": path.parent.name}
    return {"answer": [], "simulated": False} | json.loads(path.read_bytes()) | place


def _cohort(path: Path) -> dict[str, Any]:
    with path.open(encoding="utf-8", newline="") as file:
        tissues = Counter(row["tissue"] for row in csv.DictReader(file, delimiter="\t"))
    return {
        "name": path.parent.name,
        "counts": [tissues.total(), tissues["tumor"], tissues["normal"]],
    }
