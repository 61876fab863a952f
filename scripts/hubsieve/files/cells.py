"""The ids and the numbers below a header, read by Arrow as far as they are plainly written."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv

from hubsieve.files import numbers
from hubsieve.files.grids import Grid, ParquetGrid, Row, TextGrid
from hubsieve.files.layouts.layout import Preview
from hubsieve.files.rows import check_width
from hubsieve.messages import InputError

BLOCK_CELLS, FEWEST_BLOCK_LINES = 4_000_000, 500
MISSING = ["", "NA", "NaN", "null", "NULL"]  # Arrow pays for each in every column.


@dataclass(frozen=True)
class Cells:
    texts: pd.DataFrame  # Columns by their place in the file.
    values: np.ndarray


def read_cells(grid: Grid, table: Preview, texts: list[int], values: list[int]) -> Cells:
    """`texts` and `values` are the places of the columns to keep as text and to read as numbers."""
    if isinstance(grid, ParquetGrid):
        return _from_frame(grid, table, texts, values)
    reader = _Reader(grid, table, texts, values)
    reader.read_plain_lines()
    reader.read_other_rows()
    found = pd.concat(reader.text_blocks, ignore_index=True)
    return Cells(found, reader.numbers[: reader.count])


def _from_frame(grid: ParquetGrid, table: Preview, texts: list[int], values: list[int]) -> Cells:
    frame = grid.frame.iloc[table.body[0][0] - 2 :]
    try:
        found = frame.iloc[:, values].astype(float).to_numpy()
    except ValueError as error:
        raise InputError(f"{grid.path}: {error}. Store the values as numbers.") from None
    names = frame.iloc[:, texts].astype("string").fillna("").astype(object)
    return Cells(names.set_axis(texts, axis=1).reset_index(drop=True), found)


class _Reader:
    def __init__(self, grid: Grid, table: Preview, texts: list[int], values: list[int]):
        self.grid, self.table, self.texts, self.values = grid, table, texts, values
        self.line = table.body[0][0]  # The next to read.
        self.numbers = np.empty((grid.height - self.line + 1, len(values)), order="F")
        self.count = 0
        self.text_blocks: list[pd.DataFrame] = []

    def read_plain_lines(self) -> None:
        """Block by block, up to the first that has anything unusual."""
        if not isinstance(self.grid, TextGrid):
            return
        size = max(BLOCK_CELLS // len(self.table.header), FEWEST_BLOCK_LINES)
        while lines := self.grid.lines[self.line - 1 : self.line - 1 + size]:
            block = self._parse([line for line in lines if line], self.grid.separator)
            if block is None:
                return
            self.text_blocks.append(block.texts)
            self.numbers[self.count : self.count + len(block.values)] = block.values
            self.count += len(block.values)
            self.line += len(lines)

    def _parse(self, lines: list[str], separator: str) -> Cells | None:
        named = len(self.table.header)
        width = max(named, len(self.table.body[0][1]))
        kinds = {str(index): pa.null() for index in range(named, width)}
        kinds |= {str(index): pa.string() for index in self.texts}
        kinds |= {str(index): pa.float64() for index in self.values}
        content = "\n".join([*lines, ""]).encode()
        try:
            parsed = csv.read_csv(
                pa.py_buffer(content),
                csv.ReadOptions(
                    column_names=list(map(str, range(width))),
                    use_threads=False,
                    block_size=min(len(content) + 1, 2**30),
                ),
                csv.ParseOptions(delimiter=separator),
                csv.ConvertOptions(
                    column_types=kinds, include_columns=list(kinds), null_values=MISSING
                ),
            )
        except pa.ArrowInvalid:
            return None
        texts = pd.DataFrame({index: parsed[str(index)].to_pandas() for index in self.texts})
        if len(parsed) != len(lines) or any('"' in "".join(texts[index]) for index in texts):
            return None
        batch = parsed.select(list(map(str, self.values))).combine_chunks().to_batches()[0]
        return Cells(texts, batch.to_tensor(null_to_nan=True, row_major=False).to_numpy())

    def read_other_rows(self) -> None:
        """Cell by cell. A row that float() cannot read waits until the file's marks are known."""
        texts, waiting = [], {}
        for line, cells in self._whole_rows():
            texts.append([cells[index] for index in self.texts])
            written = [cells[index] for index in self.values]
            try:
                self.numbers[self.count] = [c if c.strip() else "nan" for c in written]
            except ValueError:
                self.numbers[self.count] = np.nan
                waiting[self.count] = (line, written)
            self.count += 1
        if texts or not self.text_blocks:
            self.text_blocks.append(pd.DataFrame(texts, columns=self.texts, dtype=object))
        if waiting:
            self._read_waiting(waiting)

    def _whole_rows(self) -> Iterator[Row]:
        header, path = self.table.header, self.grid.path
        for line, cells in self.grid.rows(self.line):
            check_width((line, cells), len(header), path)
            if 1 < len(cells) <= max(self.values):
                raise InputError(
                    f"{path}, line {line}: {len(cells)} cells under a header of {len(header)}. The "
                    "file may be cut off. Complete the row, or remove it."
                )
            if [cell.strip() for cell in cells] not in (header, header[1:]):
                yield line, cells + [""] * (len(header) - len(cells))

    def _read_waiting(self, waiting: dict[int, Row]) -> None:
        path, read = self.grid.path, self.numbers[: self.count]
        has_points = any((column > np.floor(column)).any() for column in read.T)
        written = chain.from_iterable(cells for _, cells in waiting.values())
        evidence = chain(written, ["0.5"] if has_points else [], self._previewed())
        decimal_comma = numbers.has_decimal_comma(evidence, path)
        if decimal_comma and has_points:
            line = next((line for line, cells in waiting.values() if "," in "".join(cells)), 0)
            raise InputError(
                f"{path} has decimal commas (line {line}) and points. Save it with one decimal "
                "mark and without thousands marks."
            )
        for row, (line, cells) in waiting.items():
            for place, cell in enumerate(cells):
                try:
                    read[row, place] = numbers.to_number(cell, decimal_comma)
                except ValueError:
                    column = self.table.header[self.values[place]]
                    raise numbers.not_a_number(path, line, column, cell) from None

    def _previewed(self) -> Iterator[str]:
        """Whole numbers in plain rows also tell what a comma in the others may mean."""
        return chain.from_iterable(self.table.cells(index) for index in self.values)
