"""From probes or gene ids to symbols, by a platform's annotation."""

import re
from pathlib import Path

import pandas as pd

from hubsieve.files.matrices import SYMBOL_COLUMNS
from hubsieve.files.rows import read_rows, split_header
from hubsieve.files.tables import find_column, require_column, table_of
from hubsieve.files.text import read_text, unpacked
from hubsieve.messages import InputError, listing, note
from hubsieve.references.identifiers import lookup_key

ID_COLUMNS = ("id", "idref", "probeid", "probesetid", "probe")
SYMBOLS = (*SYMBOL_COLUMNS, "ilmngene", "geneassignment")
NO_GENE = {"", "---", "-", "na", "n/a", "null"}


def read_annotation(path: Path) -> pd.Series:
    """The symbol for each id; empty where the id has no gene or several."""
    table = _annotation_table(path)
    column = require_column(table, ("Gene symbol", *SYMBOLS), path, "Add one with the symbols.")
    ids = table[find_column(table, *ID_COLUMNS) or table.columns.drop(column)[0]]
    pairs = pd.DataFrame({"id": ids.map(lookup_key), "symbol": table[column].map(_only_gene)})
    pairs = pairs.drop_duplicates()
    pairs.loc[pairs["id"].duplicated(keep=False), "symbol"] = ""
    return pairs.drop_duplicates("id").set_index("id")["symbol"]


def to_symbols(ids: pd.Index, path: Path, where: str) -> pd.Index:
    symbols = pd.Series(ids).map(lookup_key).map(read_annotation(path))
    if symbols.notna().mean() < 0.05:
        raise InputError(
            f"{path} does not list the ids of {where} ({listing(ids, 3)}). Give the annotation "
            "of this platform."
        )
    note(
        f"{where}: of {len(ids):,} ids, {(symbols == '').sum():,} have no gene or several, and "
        f"{symbols.isna().sum():,} are not in the annotation."
    )
    return pd.Index(symbols.fillna(""), dtype=object)


def _annotation_table(path: Path) -> pd.DataFrame:
    with unpacked(path) as stream:
        is_soft = stream.read(1) == b"^"
    if not is_soft:
        rows = (row for row in read_rows(path) if not re.match(r"#.* = ", row[1][0]))
        return table_of(*split_header(rows, path, {*ID_COLUMNS, *SYMBOLS}), path)
    lines = read_text(path).replace("\r", "").split("\n")
    if not {"!platform_table_begin", "!platform_table_end"} <= set(lines):
        raise InputError(f"{path} has no whole platform table. Give the cohort an annotation file.")
    begin, end = lines.index("!platform_table_begin"), lines.index("!platform_table_end")
    rows = ((number + 1, lines[number].split("\t")) for number in range(begin + 2, end))
    return table_of(lines[begin + 1].split("\t"), rows, path)


def _only_gene(cell: str) -> str:
    if " // " in cell:  # gene_assignment: each entry reads "transcript // symbol // title // ...".
        names = [entry.split(" // ")[:2][-1] for entry in cell.split("///")]
    else:
        names = re.split(r"///|[;,|]", cell)
    genes = {name.strip() for name in names if name.strip().lower() not in NO_GENE}
    return genes.pop() if len(genes) == 1 else ""
