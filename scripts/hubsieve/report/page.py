"""The HTML pages. Each is one file that needs no network."""

import base64
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hubsieve.report.captions import CAPTIONS
from hubsieve.report.page_data import packed_table
from hubsieve.report.sections import SECTIONS
from hubsieve.report.table import Table
from hubsieve.report.templates import TEMPLATES

SCREEN_SCALE = 0.7  # Of a figure's pixels.

TEMPLATES.filters |= {"percent": "{:.1%}".format, "number": "{:,}".format, "packed": packed_table}


@dataclass(frozen=True)
class Picture:
    name: str
    caption: str
    png: str  # In base64.
    width: int
    height: int


@dataclass(frozen=True)
class Section:
    title: str
    figures: list[Picture]
    tables: list[Table]

    @property
    def anchor(self) -> str:
        return re.sub(r"\W+", "-", self.title)


def lay_out(
    figures_by_title: Mapping[str, Sequence[str]],
    captions: Mapping[str, str],
    figures: Path,
    tables: Sequence[Table],
) -> list[Section]:
    """The sections that have something to show: a figure that was drawn, or a table."""
    sections = []
    for title, names in figures_by_title.items():
        paths = [figures / f"{name}.png" for name in names]
        pictures = [_picture(path, captions[path.stem]) for path in paths if path.exists()]
        sections.append(Section(title, pictures, [t for t in tables if t.section == title]))
    return [section for section in sections if section.figures or section.tables]


def report_page(
    template: str,
    title: str,
    sections: Sequence[Section],
    *,
    simulated: bool,
    workbook: bool = True,
    gene_search: str | None = None,
    **context: Any,
) -> str:
    """A report for a folder two below the index, beside `figures/` and perhaps `tables.xlsx`.

    `template` extends report.html and fills its block `first_screen` from `context`.
    """
    return TEMPLATES.get_template(template).render(
        title=title,
        sections=sections,
        simulated=simulated,
        workbook=workbook,
        gene_search=gene_search,
        **context,
    )


def study_page(
    summary: Mapping[str, Any],
    tables: Sequence[Table],
    figures: Path,
    record: Mapping[str, Any],
    gene_search: str | None = None,
) -> str:
    return report_page(
        "study.html",
        summary["name"],
        lay_out(SECTIONS, CAPTIONS, figures, tables),
        simulated=summary["simulated"],
        gene_search=gene_search,
        study=summary,
        record=record,
    )


def _picture(path: Path, caption: str) -> Picture:
    content = path.read_bytes()
    width, height = int.from_bytes(content[16:20]), int.from_bytes(content[20:24])  # PNG's header.
    size = round(width * SCREEN_SCALE), round(height * SCREEN_SCALE)
    return Picture(path.stem, caption, base64.b64encode(content).decode(), *size)
