"""What every recogniser is given, and what it answers."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

from hubsieve.files import numbers
from hubsieve.files.grids import PREVIEW, Grid, Row
from hubsieve.files.rows import split_header, without_comments
from hubsieve.messages import InputError

FEWEST_ROWS, MOST_CELLS = 12, 15_000


@dataclass(frozen=True)
class Preview:
    """A header and the first rows below it."""

    path: Path
    header: list[str]
    body: list[Row]

    def cells(self, column: int) -> list[str]:
        """Those that are not missing. Of thousands of columns, fewer rows are looked at."""
        rows = self.body[: max(FEWEST_ROWS, MOST_CELLS // len(self.header))]
        cells = (cells[column].strip() for _, cells in rows if len(cells) > column)
        return [cell for cell in cells if not numbers.is_missing(cell)]

    def mostly(self, column: int, fits: Callable[[str], object]) -> bool:
        cells = self.cells(column)
        return 2 * sum(bool(fits(cell)) for cell in cells) > len(cells)

    @cached_property
    def texts(self) -> frozenset[int]:
        """The columns that hold words rather than numbers."""
        columns = range(len(self.header))
        return frozenset(c for c in columns if self.mostly(c, lambda x: not numbers.is_number(x)))

    def holds_words(self, column: int) -> bool:
        """Single words, as symbols are and descriptions are not."""
        return column in self.texts and not self.mostly(column, re.compile(r"\w \w").search)


@dataclass(frozen=True)
class Head:
    """The top of a file, and the scale of the values that are wanted from it."""

    grid: Grid
    scale: str

    @cached_property
    def rows(self) -> list[Row]:
        """Below any comments."""
        return list(islice(without_comments(self.grid.rows()), PREVIEW))

    @cached_property
    def table(self) -> Preview:
        header, rows = split_header(iter(self.rows), self.grid.path)
        if not (body := list(rows)):
            raise InputError(f"{self.grid.path} holds no table. It has no row below its header.")
        return Preview(self.grid.path, header, body)


@dataclass(frozen=True)
class GeneColumns:
    own: int  # The file's own id for the row, which an annotation would list.
    symbol: int | None = None
    gene_id: int | None = None  # Entrez or Ensembl.

    @property
    def indexes(self) -> list[int]:
        return sorted({i for i in (self.own, self.symbol, self.gene_id) if i is not None})


@dataclass(frozen=True)
class Layout:
    table: Preview
    genes: GeneColumns
    values: dict[int, str]  # Each column of values, with its sample. One sample's file gives ''.
    measure: str = ""  # What the file calls the values that were chosen.
    sample_column: int | None = None  # In a long table.
    promised_rows: int | None = None
    may_be_transposed: bool = False


Recogniser = Callable[[Head], Layout | None]
