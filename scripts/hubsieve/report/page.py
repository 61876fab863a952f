"""The HTML pages. Each is one file that needs no network."""

import base64
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd

from hubsieve.report.captions import CAPTIONS
from hubsieve.report.sections import SECTIONS
from hubsieve.report.tables import Table

MOST_ROWS = 70_000
LONGEST_CELL = 400

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("page_files")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
TEMPLATES.filters |= {"percent": "{:.1%}".format, "number": "{:,}".format}


def study_page(
    summary: Mapping[str, Any], tables: Sequence[Table], figures: Path, record: Mapping[str, Any]
) -> str:
    sections = [
        {
            "title": title,
            "figures": [_figure(p) for name in names if (p := figures / f"{name}.png").exists()],
            "tables": [_table(table) for table in tables if table.section == title],
        }
        for title, names in SECTIONS.items()
    ]
    return TEMPLATES.get_template("study.html").render(
        study=summary,
        sections=[section for section in sections if section["figures"] or section["tables"]],
        record=record,
        settings=record["config"]["studies"][summary["name"]],
        ran={table.name for table in tables},
        methods=next(
            (t.rows["method"].unique() for t in tables if t.name == "Overlap with HSSG"), []
        ),
    )


def index_page(summaries: Iterable[Mapping[str, Any]], cohorts: Iterable[pd.DataFrame]) -> str:
    counts = [
        {"name": table["cohort"].iloc[0], "samples": len(table), **table["tissue"].value_counts()}
        for table in cohorts
    ]
    return TEMPLATES.get_template("index.html").render(studies=summaries, cohorts=counts)


def _figure(path: Path) -> dict[str, Any]:
    content = path.read_bytes()
    pixels = int.from_bytes(content[16:20])  # The width, in a PNG's header.
    encoded = base64.b64encode(content).decode()
    return {
        "name": path.stem,
        "caption": CAPTIONS[path.stem],
        "png": encoded,
        "width": pixels * 7 // 10,
    }


def _table(table: Table) -> dict[str, Any]:
    shown = table.rows.head(MOST_ROWS)
    rows = [list(map(_cell, row)) for row in shown.itertuples(index=False, name=None)]
    return {**vars(table), "count": len(table.rows), "data": {"columns": list(shown), "rows": rows}}


def _cell(value: Any) -> Any:
    if isinstance(value, float):
        return float(f"{value:.4g}") if abs(value) < float("inf") else None
    if isinstance(value, str) and len(value) > LONGEST_CELL:
        return value[:LONGEST_CELL].rpartition(";")[0] + "…"
    return value
