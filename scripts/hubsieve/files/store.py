"""Our own results. A file appears whole or not at all."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import parquet

StrPath = str | Path
TEXT_COLUMNS = [
    "gene",
    "gene1",
    "gene2",
    "genes",
    "sample",
    "patient",
    "cohort",
    "tissue",
    "label",
    "batch",
    "term",
    "collection",
    "method",
    "signature",
    "subject",
    "group",
    "predicted",
    "cluster",
    "MCC",
    "text",
    "class",
    "contrast",
    "repeat_of",
    "cohort_sample",
    "trait",
    "tightest_class",
    "loosest_class",
    "hub_partners",
    "given",
    "model",
    "hubs",
    "name",
]


@contextmanager
def atomic(path: StrPath) -> Iterator[Path]:
    """A temporary path that takes the final name only if the block ends without an error."""
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_text(text: str, path: StrPath) -> None:
    with atomic(path) as partial:
        partial.write_text(text, encoding="utf-8")


def write_json(content: object, path: StrPath) -> None:
    write_text(json.dumps(content, indent=1, ensure_ascii=False) + "\n", path)


def read_json(path: StrPath) -> Any:
    return json.loads(Path(path).read_text(encoding="utf-8"))


def write_tsv(table: pd.DataFrame, path: StrPath) -> None:
    with atomic(path) as partial:
        table.to_csv(partial, sep="\t", index=False, float_format="%.10g", lineterminator="\n")


def read_tsv(path: StrPath) -> pd.DataFrame:
    """Only an empty cell is missing, so a gene called NA stays a gene."""
    text = dict.fromkeys(TEXT_COLUMNS, str)
    table = pd.read_csv(path, sep="\t", dtype=text, keep_default_na=False, na_values=[""])
    return table.fillna(dict.fromkeys(TEXT_COLUMNS, ""))


def read_samples(path: StrPath) -> pd.DataFrame:
    """A sample table, all text, indexed by sample."""
    table = pd.read_csv(path, sep="\t", dtype=str, keep_default_na=False)
    return table.set_index(table["sample"].rename(None))


def write_genes(genes: Iterable[str], path: StrPath) -> None:
    write_tsv(pd.DataFrame({"gene": list(genes)}), path)


def read_genes(path: StrPath) -> list[str]:
    return pd.read_csv(path, sep="\t", usecols=["gene"], dtype=str, na_filter=False)[
        "gene"
    ].tolist()


def write_frame(frame: pd.DataFrame, path: StrPath) -> None:
    with atomic(path) as partial:
        frame.to_parquet(partial)


def write_matrix(matrix: pd.DataFrame, path: StrPath) -> None:
    """Measured values hardly repeat, so dictionaries and statistics would only cost time."""
    by_column = pd.DataFrame(np.asfortranarray(matrix), matrix.index, matrix.columns)
    table = pa.Table.from_pandas(by_column.rename_axis("gene"), nthreads=1)
    with atomic(path) as partial:
        parquet.write_table(table, partial, use_dictionary=False, write_statistics=False)


def read_frame(path: StrPath, columns: list[str] | None = None) -> pd.DataFrame:
    """Never pandas' reader: a thread of its scanner can outlive Python, and then aborts the job."""
    with parquet.ParquetFile(path, pre_buffer=False) as file:
        table = file.read(columns, use_threads=False, use_pandas_metadata=True)
    frame = table.to_pandas(use_threads=False, self_destruct=True)
    del table
    pa.default_memory_pool().release_unused()
    return frame


def read_index(path: StrPath) -> pd.Index:
    """A matrix's genes, without its values."""
    return read_frame(path, columns=[]).index


def stack(tables: Iterable[pd.DataFrame], columns: Iterable[str] = ()) -> pd.DataFrame:
    """The tables one below the other; only a header if there is no row."""
    filled = [table for table in tables if len(table)]
    return pd.concat(filled, ignore_index=True) if filled else pd.DataFrame(columns=list(columns))
