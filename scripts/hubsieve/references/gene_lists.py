"""Users' own gene lists, perhaps with a weight or a sign for each gene."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from hubsieve.files.numbers import is_missing, is_number, parse_column
from hubsieve.files.rows import plain, read_rows
from hubsieve.files.tables import find_column, read_table
from hubsieve.messages import InputError, listing

GENE_COLUMNS = ("gene", "genes", "symbol", "genesymbol", "hugosymbol", "genename", "geneid", "id")
WEIGHT_COLUMNS = (
    *("weight", "weights", "coefficient", "coefficients", "coef", "beta", "sign", "direction"),
    "regulation",
)
SUMMARY_ROWS = ("total", "grandtotal", "sum")
SIGNS = {
    **dict.fromkeys(("+", "up", "high", "positive", "upregulated", "up-regulated"), "1"),
    **dict.fromkeys(("-", "−", "down", "low", "negative", "downregulated", "down-regulated"), "-1"),
}


def read_gene_list(path: Path) -> pd.DataFrame:
    """`given` and `weight`, which is missing throughout if the file has none."""
    table = _table(path)
    genes = find_column(table, *GENE_COLUMNS) or table.columns[0]
    table = table[(table[genes] != "") & ~table[genes].map(plain).isin(SUMMARY_ROWS)]
    if table.empty:
        raise InputError(f"{path} lists no gene in its column '{genes}'. Give one on each line.")
    weights = find_column(table, *WEIGHT_COLUMNS)
    if weights is None:
        numeric = [c for c in table.columns.drop(genes) if table[c].map(_is_weight).all()]
        if numeric:
            raise InputError(
                f"{path}: is '{numeric[0]}' a weight for each gene? If so, name it `weight`. If "
                "not, remove it."
            )
        return pd.DataFrame({"given": table[genes], "weight": np.nan})
    cells = table[weights].map(lambda cell: SIGNS.get(cell.casefold(), cell))
    if (blank := cells.map(is_missing)).any():
        raise InputError(
            f"{path}: {listing(table.loc[blank, genes])} have no '{weights}'. Give every gene one, "
            "or remove the column."
        )
    return pd.DataFrame({"given": table[genes], "weight": parse_column(cells, path)})


def _table(path: Path) -> pd.DataFrame:
    """Without a header, a list is genes alone, or a gene and its weight on each line."""
    rows = {line: [c.strip() for c in cells if c.strip()] for line, cells in read_rows(path)}
    if not rows:
        raise InputError(f"{path} lists no gene. Give one on each line.")
    if any(plain(cell) in GENE_COLUMNS for cells in rows.values() for cell in cells[:3]):
        return read_table(path, GENE_COLUMNS)
    if all(len(cells) == 2 and _is_weight(cells[1]) for cells in rows.values()):
        return pd.DataFrame.from_dict(rows, "index", columns=["gene", "weight"])
    cells = [cell for row in rows.values() for cell in row]
    if any(is_number(cell) for cell in cells) and not all(cell.isdigit() for cell in cells):
        raise InputError(f"{path} needs a header. Name its columns `gene` and `weight`.")
    return pd.DataFrame({"gene": [gene for cell in cells for gene in re.split(r"[,;]", cell)]})


def _is_weight(cell: str) -> bool:
    return is_number(cell) or cell.casefold() in SIGNS
