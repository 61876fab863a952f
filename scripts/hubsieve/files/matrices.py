"""Expression files: recognise the layout, then read its genes, samples and values."""

import re
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np
import pandas as pd

from hubsieve.files import limits, numbers
from hubsieve.files.cells import read_cells
from hubsieve.files.grids import Grid, open_grid
from hubsieve.files.layouts import (
    bare_counts,
    gct,
    long,
    one_sample,
    several_measures,
    two_headers,
    wide,
)
from hubsieve.files.layouts.columns import is_annotation
from hubsieve.files.layouts.layout import GeneColumns, Head, Layout, Recogniser
from hubsieve.files.layouts.measures import ABUNDANCES, FACTORS
from hubsieve.files.rows import plain
from hubsieve.messages import InputError, listing

# The first that knows a file lays it out. A file that none knows is a wide table.
RECOGNISERS: tuple[Recogniser, ...] = (
    gct.recognise,
    bare_counts.recognise_star,
    bare_counts.recognise_htseq,
    two_headers.recognise,
    long.recognise,
    one_sample.recognise,
    several_measures.recognise,
)
TRANSCRIPT = re.compile(r"ENS[A-Z]*T\d")
GENE_ID = re.compile(r"[1-9]\d*(\.0+)?|ENS\S+", re.IGNORECASE)


@dataclass(frozen=True)
class Matrix:
    values: pd.DataFrame  # As laid out in the file. Names may repeat, or read `symbol|id`.
    of_one_sample: bool = False  # A file that does not name its sample.
    may_be_transposed: bool = False
    adds_up: bool = False  # TPM or the like, or transcripts: a gene is the sum of its rows.
    from_geo: bool = False  # Then linear values are sequenced, as an array's are intensities.
    reading: str = ""  # Which of the file's columns were taken, if not all.


def read_matrix(path: Path, scale: str, own_ids: bool = False) -> Matrix:
    """`scale` chooses among several measures. With `own_ids`, a column of symbols is ignored."""
    head = Head(open_grid(path), scale)
    _require_size(head)
    layouts = (recognise(head) for recognise in RECOGNISERS)
    layout = next(filter(None, layouts), None) or wide.recognise(head)
    if scale == "counts":
        previewed = chain.from_iterable(map(layout.table.cells, layout.values))
        numbers.require_no_thousands_points(previewed, path)
    return matrix_of(head.grid, layout, own_ids)


def matrix_of(grid: Grid, layout: Layout, own_ids: bool) -> Matrix:
    path, table, samples = grid.path, layout.table, list(layout.values.values())
    if not table.body:
        raise InputError(f"{path} holds no table. It has no row below its header.")
    limits.require_at_most(limits.MAX_VALUES, grid.height * len(samples), "values", path)
    genes = GeneColumns(layout.genes.own) if own_ids else layout.genes
    texts = (
        genes.indexes if layout.sample_column is None else [*genes.indexes, layout.sample_column]
    )
    cells = read_cells(grid, table, texts, list(layout.values))
    if layout.promised_rows not in (None, len(cells.values)):
        raise InputError(
            f"{path} promises {layout.promised_rows:,} rows but has {len(cells.values):,}. It may "
            "be cut off. Fetch it again, or correct the number."
        )
    frame = pd.DataFrame(cells.values, _row_names(cells.texts, genes), samples, copy=False)
    if np.isinf(cells.values).any():
        frame = frame.replace([np.inf, -np.inf], np.nan)
    if plain(layout.measure) in FACTORS:
        frame *= FACTORS[plain(layout.measure)]
    if layout.sample_column is not None:
        frame = _widened(frame.iloc[:, 0], cells.texts[layout.sample_column], path)
    else:
        _require_wide(frame, layout, path)
    return Matrix(
        _without_empty_rows(frame),
        of_one_sample=list(frame.columns) == [""],
        may_be_transposed=layout.may_be_transposed,
        adds_up=plain(layout.measure) in ABUNDANCES or table.mostly(genes.own, TRANSCRIPT.match),
        reading=_reading(layout),
    )


def _require_size(head: Head) -> None:
    """Before any recogniser looks at thousands of columns."""
    width = max((len(cells) for _, cells in head.rows[:10]), default=0)
    limits.require_at_most(limits.MAX_VALUES, head.grid.height * width, "values", head.grid.path)


def _row_names(texts: pd.DataFrame, genes: GeneColumns) -> pd.Index:
    def name(own: str, symbol: str, gene_id: str) -> str:
        own, symbol, gene_id = own.strip(), symbol.strip(), gene_id.strip()
        is_id = GENE_ID.fullmatch(gene_id) is not None
        if numbers.is_missing(symbol):
            return gene_id if is_id else "" if numbers.is_missing(own) else own
        return f"{symbol}|{gene_id}" if is_id and "|" not in symbol else symbol

    if len(genes.indexes) == 1:
        return pd.Index(texts[genes.own].str.strip(), dtype=str).rename(None)
    symbols = texts[genes.own if genes.symbol is None else genes.symbol]
    ids = [""] * len(texts) if genes.gene_id is None else texts[genes.gene_id]
    return pd.Index(list(map(name, texts[genes.own], symbols, ids, strict=True)), dtype=str)


def _widened(values: pd.Series, samples: pd.Series, path: Path) -> pd.DataFrame:
    """A gene that a sample lists twice stays two rows, as it would in a wide table."""
    long = pd.DataFrame({"gene": values.index, "sample": samples.str.strip()})
    long = long.assign(value=values.to_numpy()).dropna().query("sample != ''")
    long = long.sort_values("value", kind="stable")  # Pairs repeats whatever the rows' order.
    long["repeat"] = long.groupby(["gene", "sample"]).cumcount()
    size = long["gene"].nunique() * long["sample"].nunique() * (long["repeat"].max() + 1)
    limits.require_at_most(limits.MAX_VALUES, size, "pairs of gene and sample", path)
    table = long.pivot(index=["gene", "repeat"], columns="sample", values="value")
    return table.droplevel("repeat").rename_axis(index=None, columns=None)


def _require_wide(frame: pd.DataFrame, layout: Layout, path: Path) -> None:
    """In a long table all genes return equally often, beside a column with as many names."""
    table = layout.table
    others = [index for index in table.texts if not is_annotation(plain(table.header[index]))]
    if not others:
        return
    repeats = frame.index.value_counts()
    usual, fewest = repeats.median(), min(len(set(table.cells(index))) for index in others)
    if usual > 1 and fewest <= usual and (repeats == usual).mean() > 0.9 and len(table.texts) > 1:
        raise InputError(
            f"{path} seems to be a long table, with each gene on several rows. Name its columns "
            "sample, gene and value."
        )


def _without_empty_rows(frame: pd.DataFrame) -> pd.DataFrame:
    empty = (frame.index == "") & np.isnan(frame.to_numpy()).all(axis=1)
    return frame[~empty] if empty.any() else frame


def _reading(layout: Layout) -> str:
    used = {*layout.values, *layout.genes.indexes, layout.sample_column}
    unused = [name for i, name in enumerate(layout.table.header) if name and i not in used]
    parts = [f"the values are {layout.measure}"] if layout.measure else []
    if unused:
        parts.append(f"columns that are not values: {listing(dict.fromkeys(unused))}")
    return "; ".join(parts)
