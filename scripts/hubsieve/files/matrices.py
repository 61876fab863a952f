"""Users' matrices: ids down the side and across the top, numbers inside."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, islice
from operator import itemgetter
from pathlib import Path

import numpy as np
import pandas as pd

from hubsieve.files import numbers
from hubsieve.files.rows import (
    PREVIEW,
    Row,
    check_width,
    plain,
    read_parquet,
    read_rows,
    split_header,
)
from hubsieve.messages import InputError, listing, note

MAX_CELLS = 2_000_000_000
DECIMAL = re.compile(r"-?\d+[.,]\d*[1-9]\d*")
SYMBOL_COLUMNS = ("genesymbol", "hugosymbol", "hgncsymbol", "symbol", "genename", "gene")
ANNOTATION_COLUMNS = frozenset(
    {*SYMBOL_COLUMNS, "entrezgeneid", "entrezid", "entrez", "geneid", "id", "idref", "ensemblid"}
    | {"ensemblgeneid", "description", "length", "genelength", "chr", "start", "end", "strand"}
)


def read_matrix(path: Path, prefer_symbols: bool = True) -> pd.DataFrame:
    """Floats as laid out in the file. Ids may repeat. A column of symbols gives the row ids."""
    if path.suffix.lower() != ".parquet":
        return matrix_of(*split_header(read_rows(path), path), path, prefer_symbols)
    frame = read_parquet(path)
    preview = frame.head(PREVIEW).astype("string").fillna("").to_numpy().tolist()
    ids, columns = _layout(list(frame.columns), preview, path, prefer_symbols)
    try:
        values = frame.iloc[:, columns].astype(float)
    except ValueError as error:
        raise InputError(f"{path}: {error}. Store the values as numbers.") from None
    names = frame.iloc[:, ids].astype("string").fillna("").to_numpy().tolist()
    return values.set_axis([_first_id(cells) for cells in names])


def matrix_of(
    header: list[str], rows: Iterator[Row], path: Path, prefer_symbols: bool = True
) -> pd.DataFrame:
    head = list(islice(rows, PREVIEW))
    ids, columns = _layout(header, [cells for _, cells in head], path, prefer_symbols)
    pick = itemgetter(*columns) if len(columns) > 1 else lambda cells: (cells[columns[0]],)
    names, lines = [], []
    values: list[np.ndarray | None] = []
    deferred: dict[int, tuple[str, ...]] = {}
    for line, cells in chain(head, rows):
        cells = _whole_row((line, cells), columns[-1] + 1, len(header), path)
        if (len(values) + 1) * len(columns) > MAX_CELLS:
            raise InputError(f"{path} has over {MAX_CELLS:,} values. Split it into cohorts.")
        names.append(_first_id([cells[index] for index in ids]))
        lines.append(line)
        values.append(_quick_numbers(pick(cells)))
        if values[-1] is None:
            deferred[len(values) - 1] = pick(cells)
    titles = [header[index] for index in columns]
    if deferred:
        _parse_deferred(values, deferred, lines, titles, path)
    return pd.DataFrame(np.array(values).reshape(len(names), len(titles)), names, titles)


def _layout(
    header: list[str], preview: list[list[str]], path: Path, prefer_symbols: bool
) -> tuple[list[int], list[int]]:
    """The columns that may give a row its id, best first, and the columns of values."""
    names = [plain(name) for name in header]
    texts = [i for i in range(1, len(header)) if _is_text(preview, i)]
    extra = [i for i in range(1, len(header)) if names[i] in ANNOTATION_COLUMNS or i in texts]
    ids, columns = [0], [i for i in range(1, len(header)) if i not in extra]
    if _starts_with_values(names, preview, texts, columns):
        if not texts:
            raise InputError(f"{path}: the first column holds values. Put gene ids there.")
        ids, columns = texts[:1], [0, *columns]
    for index in (i for i in columns if not header[i]):
        if any(row[index].strip() for row in preview if len(row) > index):
            raise InputError(f"{path}: column {index + 1} has values but no name. Name it.")
    columns = [index for index in columns if header[index]]
    if not columns:
        raise InputError(
            f"{path} has no column of numbers under its header ({listing(header, 4)}). It needs "
            "gene ids in the first column and a column of values for each sample."
        )
    if extra:
        note(f"{path.name}: columns that are not values: {listing(header[i] for i in extra)}.")
    if 1 in extra and not names[0] and all(row[0].strip().isdigit() for row in preview):
        ids = [1]  # Row numbers, as pandas and R write them.
    symbols = [names.index(name) for name in SYMBOL_COLUMNS if name in names]
    return symbols[:prefer_symbols] + ids, columns


def _starts_with_values(
    names: list[str], preview: list[list[str]], texts: list[int], columns: list[int]
) -> bool:
    """Whole numbers in front may be ids or row numbers, unless the genes stand further right."""
    if not names[0] or names[0] in ANNOTATION_COLUMNS or _is_text(preview, 0):
        return False
    named_genes = any(names[index] in SYMBOL_COLUMNS for index in texts)
    genes_right = named_genes and bool(columns) and columns[0] < texts[0]
    return genes_right or _share(preview, 0, DECIMAL.fullmatch) > 0.5


def _is_text(preview: list[list[str]], column: int) -> bool:
    return _share(preview, column, numbers.is_number) < 0.5


def _share(preview: list[list[str]], column: int, fits: Callable[[str], object]) -> float:
    cells = [row[column].strip() for row in preview if len(row) > column]
    present = [cell for cell in cells if not numbers.is_missing(cell)]
    return sum(bool(fits(cell)) for cell in present) / len(present) if present else np.nan


def _first_id(cells: list[str]) -> str:
    return next((cell.strip() for cell in cells if cell.strip()), "")


def _whole_row(row: Row, needed: int, width: int, path: Path) -> list[str]:
    line, cells = row
    if len(cells) == width:
        return cells
    check_width(row, width, path)
    if 1 < len(cells) < needed:
        raise InputError(
            f"{path}, line {line}: {len(cells)} cells under a header of {width}. The file may be "
            "cut off. Complete the row, or remove it."
        )
    return cells + [""] * (width - len(cells))


def _quick_numbers(cells: tuple[str, ...]) -> np.ndarray | None:
    """None for a row that cannot be read until the whole file's convention is known."""
    try:
        return np.array(cells, dtype=float)
    except ValueError:
        pass
    try:
        return np.array(["nan" if c.lower() in numbers.MISSING else c for c in cells], dtype=float)
    except ValueError:
        return None


def _parse_deferred(
    values: list, deferred: dict[int, tuple[str, ...]], lines: list[int], titles: list, path: Path
) -> None:
    pointed = [i for i, row in enumerate(values) if row is not None and (row % 1 > 0).any()]
    evidence = chain(chain.from_iterable(deferred.values()), ["0.5"] * bool(pointed))
    decimal_comma = numbers.has_decimal_comma(evidence, path)
    if decimal_comma and pointed:
        index = next((i for i, cells in deferred.items() if "," in "".join(cells)), 0)
        raise InputError(
            f"{path} has decimal commas (line {lines[index]}) and points (line "
            f"{lines[pointed[0]]}). Save it with one decimal mark and without thousands marks."
        )
    for index, cells in deferred.items():
        values[index] = row = np.empty(len(cells))
        for place, cell in enumerate(cells):
            try:
                row[place] = numbers.to_number(cell, decimal_comma)
            except ValueError:
                raise numbers.not_a_number(path, lines[index], titles[place], cell) from None
