"""Rows of text cells from TSV, CSV, xlsx or Parquet, however the file was saved."""

import csv
import datetime
import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import chain, islice
from pathlib import Path
from zipfile import BadZipFile

import pandas as pd

from hubsieve.files.text import read_lines
from hubsieve.messages import InputError, caution

Row = tuple[int, list[str]]  # Line number and cells.
PREVIEW = 60
csv.field_size_limit(2**24)


def plain(name: str) -> str:
    """A name without case, spaces or punctuation: how columns are told apart."""
    return re.sub(r"[\W_]+", "", name.casefold())


def read_rows(path: Path, quoted: bool = True) -> Iterator[Row]:
    """Every row that is not empty."""
    match path.suffix.lower():
        case ".xlsx" | ".xlsm":
            rows = _sheet_rows(path)
        case ".parquet":
            frame = read_parquet(path).astype("string").fillna("")
            rows = enumerate([list(frame.columns), *frame.to_numpy().tolist()], start=1)
        case _:
            rows = _text_rows(path, quoted)
    return (row for row in rows if any(cell.strip() for cell in row[1]))


def read_parquet(path: Path) -> pd.DataFrame:
    """With any index as leading columns."""
    try:
        frame = pd.read_parquet(path)
    except (ValueError, OSError) as error:
        raise InputError(f"{path} is not a whole Parquet file ({error}). Save it again.") from None
    numbered = isinstance(frame.index, pd.RangeIndex)
    return frame.reset_index(drop=numbered, allow_duplicates=True).rename(columns=str)


def split_header(
    rows: Iterator[Row], path: Path, known: Collection[str] = ()
) -> tuple[list[str], Iterator[Row]]:
    """The header and the rows below it. `known` holds plain names that mark a header."""
    head = list(islice(rows, PREVIEW))
    if len(head) < 2:
        raise InputError(f"{path} holds no table. It needs a header and at least one row.")
    filled = [sum(bool(cell.strip()) for cell in cells) for _, cells in head]
    usual = sorted(filled)[len(filled) * 3 // 4]
    wide = [index for index, count in enumerate(filled) if count >= usual - 1 and count >= 1]
    wide = [index for index in wide if filled[index] > 1] or wide
    if usual == 2 and not head[0][1][0].strip():  # A blank corner above one column of values.
        wide = [0]
    named = (i for i in wide if any(plain(cell) in known for cell in head[i][1]))
    start = next((index for index in named if index < len(head) - 1), wide[0])
    header, body = [cell.strip() for cell in head[start][1]], head[start + 1 :]
    # R writes no header cell above its row names.
    longer = [cells for _, cells in body if len(cells) == len(header) + 1]
    if len(longer) == len(body) and any(cells[-1].strip() for cells in longer):
        header.insert(0, "")
    repeated = head[start][1]
    return header, (row for row in chain(body, rows) if row[1] != repeated)


def check_width(row: Row, width: int, path: Path) -> None:
    line, cells = row
    if any(cell.strip() for cell in cells[width:]):
        raise InputError(
            f"{path}, line {line}: {len(cells)} cells under a header of {width}. Quote any cell "
            "that holds the separator, or remove the extra cells."
        )


def _text_rows(path: Path, quoted: bool) -> Iterator[Row]:
    lines = read_lines(path)
    separator = _separator(list(islice(filter(str.strip, lines), PREVIEW)))
    reader = csv.reader(
        map(str.strip, lines) if separator == " " else (line.rstrip(" ") for line in lines),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(f'{path}, line {line}: a stray quote ("). Remove or double it.') from None


def _separator(lines: list[str]) -> str:
    """A tab if most lines have one, else the mark that cuts most lines into equally many cells."""
    bare = [re.sub(r'"[^"]*"', "", line) for line in lines]
    present = [mark for mark in "\t;,|" if 3 * sum(mark in line for line in bare) > len(bare)]
    if "\t" in present:
        return "\t"

    def agreement(mark: str) -> int:
        return max(Counter(line.count(mark) for line in bare if mark in line).values())

    return max(present, key=agreement, default=" ")


def _sheet_rows(path: Path) -> Iterator[Row]:
    import openpyxl  # Slow to import, and few inputs need it.

    try:
        book = openpyxl.load_workbook(path, read_only=True, data_only=True)
    except (BadZipFile, KeyError):
        raise InputError(f"{path} is not a whole xlsx workbook. Save it again.") from None
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    for sheet in sheets:
        sheet.reset_dimensions()
    tables = [
        sheet
        for sheet in sheets
        if any(
            sum(cell is not None for cell in row) > 1
            for row in sheet.iter_rows(max_row=PREVIEW, values_only=True)
        )
    ]
    if len(tables) > 1:
        caution(f"{path.name} has several tables. Only the sheet '{tables[0].title}' was read.")
    width = 0
    for line, row in enumerate((tables or sheets)[0].iter_rows(values_only=True), start=1):
        width = max(width, len(row))
        yield line, [_cell_text(cell) for cell in row] + [""] * (width - len(row))
    book.close()


def _cell_text(cell: object) -> str:
    if isinstance(cell, datetime.date):
        return cell.strftime("%Y-%m-%d")
    return "" if cell is None else str(cell)
