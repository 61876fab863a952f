"""A file as a grid of cells, whether it is delimited text, a workbook or Parquet."""

import csv
import datetime
import io
import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

import pandas as pd
from pyarrow import ArrowException, parquet

from hubsieve.files import limits
from hubsieve.files.store import read_frame
from hubsieve.files.text import decode, read_bytes, split_lines
from hubsieve.messages import InputError, caution

Row = tuple[int, list[str]]  # Line number and cells.
PREVIEW = 60
ZIP, OLD_EXCEL, PARQUET = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1"
csv.field_size_limit(2**24)


class Grid(ABC):
    path: Path
    height: int  # With empty rows.

    def rows(self, start: int = 1) -> Iterator[Row]:
        """Every row that is not empty, from the line `start` on."""
        return (row for row in self._rows(start) if any(cell.strip() for cell in row[1]))

    @abstractmethod
    def _rows(self, start: int) -> Iterator[Row]: ...


def open_grid(path: Path) -> Grid:
    """By content: many a file named .xls is text, and GEO compresses workbooks."""
    with path.open("rb") as file:
        if file.read(len(PARQUET)) == PARQUET:
            return ParquetGrid(path)
    content = read_bytes(path)
    if content.startswith((ZIP, OLD_EXCEL)):
        return SheetGrid(content, path)
    text = decode(content, path)
    del content  # A large file must not be held three times over.
    return TextGrid(split_lines(text, path), path)


class TextGrid(Grid):
    def __init__(self, lines: list[str], path: Path):
        self.lines, self.path, self.height = lines, path, len(lines)

    @cached_property
    def separator(self) -> str:
        """A tab if many lines have one, else the mark that cuts most lines into as many cells."""
        uncommented = (line for line in self.lines if line.strip() and line[0] != "#")
        bare = [re.sub(r'"[^"]*"', "", line[:100_000]) for line in islice(uncommented, PREVIEW)]
        present = [mark for mark in "\t;,|" if 3 * sum(mark in line for line in bare) > len(bare)]
        if "\t" in present:
            return "\t"
        if "|" in present and all(line.count("|") <= 1 for line in bare) and "|" not in bare[0]:
            present.remove("|")  # It only joins a symbol to an id.

        def agreement(mark: str) -> int:
            return max(Counter(line.count(mark) for line in bare if mark in line).values())

        return max(present, key=agreement, default=" ")

    def _rows(self, start: int) -> Iterator[Row]:
        lines = islice(self.lines, start - 1, None)
        trim = str.strip if self.separator == " " else lambda line: line.rstrip(" ")
        reader = csv.reader(
            (f"{trim(line)}\n" for line in lines),
            delimiter=self.separator,
            skipinitialspace=True,
            strict=True,
        )
        line = start
        try:
            for cells in reader:
                following = start + reader.line_num
                broken = following > line + 1  # A quoted cell held a line break.
                yield line, [cell.replace("\n", " ") for cell in cells] if broken else cells
                line = following
        except csv.Error:
            raise InputError(
                f'{self.path}, line {line}: a stray quote ("). Remove or double it.'
            ) from None


class TabGrid(TextGrid):
    """A row on each line and a tab between cells, so that a stray quote is just text.

    Xena, STRING and GEO's platform tables quote nothing, and their free text has such quotes.
    """

    def _rows(self, start: int) -> Iterator[Row]:
        for number, line in enumerate(islice(self.lines, start - 1, None), start):
            cells = line.split("\t")
            yield number, list(map(_unquoted, cells)) if '"' in line else cells


class SheetGrid(Grid):
    """The first visible sheet that holds a table."""

    def __init__(self, content: bytes, path: Path):
        import python_calamine as calamine  # Few inputs need it.

        try:
            if content.startswith(ZIP):
                members = ZipFile(io.BytesIO(content)).infolist()
                limits.require_bytes(sum(member.file_size for member in members), path)
            book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
            sheets = [
                book.get_sheet_by_name(sheet.name, load_merged_cells=False)
                for sheet in book.sheets_metadata
                if sheet.visible == calamine.SheetVisibleEnum.Visible
                and sheet.typ == calamine.SheetTypeEnum.WorkSheet
            ]
        except (calamine.CalamineError, BadZipFile) as error:
            raise InputError(
                f"{path} cannot be read as a workbook ({error}). Unpack it if it is an archive; "
                "else copy the table alone into a new workbook."
            ) from None
        tables = [sheet for sheet in sheets if sheet.width > 1 and sheet.height > 1]
        if len(tables) > 1:
            caution(f"{path.name} has several tables. Only the sheet '{tables[0].name}' was read.")
        self.path, self.sheet = path, (tables or sheets)[0]
        self.height = self.sheet.total_height + 1
        limits.require_at_most(limits.MAX_TEXT_CELLS, self.height * self.sheet.width, "cells", path)

    def _rows(self, start: int) -> Iterator[Row]:
        rows = self.sheet.iter_rows() if self.sheet.width else iter([])
        for line, row in islice(enumerate(rows, 1), start - 1, None):
            yield line, [_cell_text(cell) for cell in row]


class ParquetGrid(Grid):
    """With any index as leading columns."""

    def __init__(self, path: Path):
        try:
            shape = parquet.read_metadata(path)
            cells = shape.num_rows * shape.num_columns
            limits.require_at_most(limits.MAX_VALUES, cells, "values", path)
            frame = read_frame(path)
        except (ArrowException, OSError) as error:
            raise InputError(
                f"{path} is not a whole Parquet file ({error}). Save it again."
            ) from None
        numbered = isinstance(frame.index, pd.RangeIndex)
        if not numbered and frame.index.nlevels == 1 and frame.index.name is None:
            frame.index.name = ""
        self.frame = frame.reset_index(drop=numbered, allow_duplicates=True)
        self.path, self.height = path, len(frame) + 1

    def _rows(self, start: int) -> Iterator[Row]:
        if start == 1:
            yield 1, [str(name) for name in self.frame.columns]
        for first in range(max(start - 2, 0), len(self.frame), PREVIEW):
            block = self.frame.iloc[first : first + PREVIEW].to_numpy(object, na_value="")
            for line, row in enumerate(block, first + 2):
                yield line, [_cell_text(cell) for cell in row]


def _unquoted(cell: str) -> str:
    bare = cell.strip()
    return bare[1:-1].replace('""', '"') if re.fullmatch(r'"([^"]|"")*"', bare) else cell


def _cell_text(cell: Any) -> str:
    if isinstance(cell, float):
        return str(cell).removesuffix(".0")
    return cell.strftime("%Y-%m-%d") if isinstance(cell, datetime.date) else str(cell)
