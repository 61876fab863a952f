"""Users' tables, with every cell kept as text."""

import re
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

import pandas as pd

from hubsieve.files import limits
from hubsieve.files.grids import Grid, Row, TabGrid, TextGrid, open_grid
from hubsieve.files.rows import check_width, plain, split_header
from hubsieve.messages import InputError, listing

# GDC puts a field's entity before its name, and Xena after it.
ENTITIES = "cases|demographic|diagnoses|follow_ups|exposures|project|samples"
GDC_ENTITY = re.compile(rf"^({ENTITIES})\.|\.({ENTITIES})$")


def read_table(path: Path, known: Collection[str] = (), quoted: bool = True) -> pd.DataFrame:
    """Indexed by line number. `known` holds plain column names that mark the header.

    Without `quoted`, the file has tabs between its cells and no quote protects one.
    """
    return grid_table(open_grid(path), known, quoted)


def grid_table(grid: Grid, known: Collection[str] = (), quoted: bool = True) -> pd.DataFrame:
    if isinstance(grid, TextGrid) and grid.separator == "\t":
        widths = {line.count("\t") for line in grid.lines if line.strip() and line[0] != "#"}
        if len(widths) == 1 or not quoted:
            grid = TabGrid(grid.lines, grid.path)
    header, rows = split_header(grid.rows(), grid.path, known)
    limits.require_at_most(limits.MAX_TEXT_CELLS, grid.height * len(header), "cells", grid.path)
    return table_of(header, rows, grid.path)


def table_of(header: list[str], rows: Iterator[Row], path: Path) -> pd.DataFrame:
    lines, body, width = [], [], len(header)
    for line, cells in rows:
        if len(cells) != width:
            check_width((line, cells), width, path)
            cells = (cells + [""] * width)[:width]
        lines.append(line)
        body.append([cell.strip() for cell in cells])
    table = pd.DataFrame(body, lines, _distinct(header), dtype=object)
    unnamed = [name for name, given in zip(table, header, strict=True) if not given]
    return table.drop(columns=[name for name in unnamed if not table[name].any()])


def field_name(column: str) -> str:
    """Plain, and `gender` for GDC's `demographic.gender` too."""
    return plain(GDC_ENTITY.sub("", column))


def find_column(columns: Iterable[str], *names: str) -> str | None:
    """The first of `names` that is there, exactly or else apart from case and punctuation."""
    columns = list(columns)
    for name in names:
        for spelling in (str, plain, field_name):
            if found := [column for column in columns if spelling(column) == spelling(name)]:
                return found[0]
    return None


def require_column(columns: Iterable[str], names: Iterable[str], where: object, mend: str) -> str:
    columns, names = list(columns), list(names)
    found = find_column(columns, *names)
    if found is None:
        raise InputError(
            f"{where} has no column '{names[0]}'. Its columns are {listing(columns, 25)}. {mend}"
        )
    return found


def _distinct(header: list[str]) -> list[str]:
    seen: dict[str, int] = {}
    names = []
    for name in (name or "unnamed" for name in header):
        seen[name] = seen.get(name, 0) + 1
        names.append(name if seen[name] == 1 else f"{name}.{seen[name]}")
    return names
