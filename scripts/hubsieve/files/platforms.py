"""Tables about probes or transcripts: GEO's SOFT and "full table" files, or one's own."""

import re
from pathlib import Path

import pandas as pd

from hubsieve.files.grids import Grid, TextGrid, open_grid
from hubsieve.files.layouts.columns import SYMBOL_COLUMNS
from hubsieve.files.soft import marker_line, soft_lines
from hubsieve.files.tables import grid_table, table_of
from hubsieve.files.text import decode, read_bytes
from hubsieve.messages import InputError

BEGIN, END = "!platform_table_begin", "!platform_table_end"
ID_COLUMNS = ("id", "idref", "probeid", "probesetid", "probe")
KNOWN = {*ID_COLUMNS, *SYMBOL_COLUMNS, "transcriptid", "geneid"}
FEATURE_ID = re.compile(r"(ENS[A-Z]*[GT]|[NX][MR]_|ILMN_)[\d.]+|.*_[as]t")


def read_platform_table(path: Path) -> pd.DataFrame:
    grid = open_grid(path)
    if isinstance(grid, TextGrid) and _is_soft(grid.lines):
        return _soft_table(path)
    return _headless_table(grid) if _lacks_header(grid) else grid_table(grid, KNOWN)


def _is_soft(lines: list[str]) -> bool:
    first = next(filter(str.strip, lines), "")
    return first.lstrip('" ').startswith("^") or marker_line(lines, BEGIN) is not None


def _soft_table(path: Path) -> pd.DataFrame:
    lines = soft_lines(decode(read_bytes(path), path), path)
    begin, end = marker_line(lines, BEGIN), marker_line(lines, END)
    if begin is None or end is None:
        raise InputError(f"{path} has no whole platform table. Give the cohort an annotation file.")
    # Blank lines in place of the fields keep the table's line numbers.
    grid = TextGrid([""] * (begin + 1) + lines[begin + 1 : end], path)
    return grid_table(grid, KNOWN, quoted=False)


def _lacks_header(grid: Grid) -> bool:
    """As a table from transcripts to genes often does."""
    first = next(grid.rows(), (0, [""]))[1]
    return FEATURE_ID.fullmatch(first[0].strip()) is not None and len(first) > 1


def _headless_table(grid: Grid) -> pd.DataFrame:
    """The last column is taken to hold the genes."""
    width = sum(bool(cell.strip()) for cell in next(grid.rows())[1])
    header = ["ID", *(f"column {number}" for number in range(2, width)), "gene"]
    return table_of(header, grid.rows(), grid.path)
