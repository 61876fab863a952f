"""Users' tables, with every cell kept as text."""

from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

import pandas as pd

from hubsieve.files.rows import Row, check_width, plain, read_rows, split_header
from hubsieve.messages import InputError, listing


def read_table(path: Path, known: Collection[str] = (), quoted: bool = True) -> pd.DataFrame:
    """Indexed by line number. `known` holds plain column names that mark the header."""
    return table_of(*split_header(read_rows(path, quoted), path, known), path)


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


def find_column(columns: Iterable[str], *names: str) -> str | None:
    """The first of `names` that is there, exactly or else apart from case and punctuation."""
    columns = list(columns)
    for name in names:
        found = [name] if name in columns else [c for c in columns if plain(c) == plain(name)]
        if found:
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
