"""HGNC's table of genes: the complete set, a custom download, or BioMart's export."""

import re
from pathlib import Path

import pandas as pd

from hubsieve.files.rows import plain
from hubsieve.files.tables import read_table, require_column
from hubsieve.references.identifiers import lookup_key
from hubsieve.references.spelling import usual_spelling
from hubsieve.references.spreadsheet_dates import restore_dates

SYMBOL = ("symbol", "approvedsymbol", "hgncsymbol")
# In order of precedence: a name is looked up in the first kind of column that knows it.
OTHER_NAMES = (
    r"ensembl(gene)?id(suppliedby.*)?",
    r"(entrez|ncbi)(gene)?id(suppliedby.*)?",
    r"hgncid",
    r"prev(ious)?symbols?",
    r"aliassymbols?|synonyms",
    r"refseq(accession|ids?|suppliedby.*)|maneselect.*",
    r"ena|accessionnumbers?",
)


def read_hgnc(path: Path) -> pd.DataFrame:
    """The current symbol for each name's lookup key; empty where a name fits several genes."""
    table = read_table(path, SYMBOL)
    column = require_column(table, SYMBOL, path, "Use HGNC's complete set or a custom download.")
    marks = [name for name in table if name == column or plain(name) == "status"]
    withdrawn = table[marks].apply(lambda cells: cells.str.contains("withdrawn", case=False))
    table = table[~withdrawn.any(axis=1)]
    symbols = [usual_spelling(name) for name in restore_dates(pd.Index(table[column]), path.name)]
    lookups = [_lookup(pd.Series(symbols, symbols, dtype=object), path)]
    for kind in OTHER_NAMES:
        columns = [table[c].set_axis(symbols) for c in table if re.fullmatch(kind, plain(c))]
        if columns:
            lookups.append(_lookup(pd.concat(columns), path))
    return pd.concat(lookups).drop_duplicates("name").set_index("name")


def _lookup(cells: pd.Series, path: Path) -> pd.DataFrame:
    """`cells` holds lists of names, and is indexed by current symbol."""
    names = cells[cells.index != ""].str.split(r"\s*[|,]\s*", regex=True).explode()
    keys = restore_dates(pd.Index(names, dtype=object), path.name).map(lookup_key)
    pairs = pd.DataFrame({"name": keys, "symbol": names.index})
    pairs = pairs[pairs["name"] != ""].drop_duplicates()
    pairs.loc[pairs["name"].duplicated(keep=False), "symbol"] = ""
    return pairs
