"""Bring old gene symbols, and ids, to the current HGNC symbols."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from hubsieve.files.tables import find_column, read_table, require_column
from hubsieve.messages import listing, note
from hubsieve.references.spreadsheet_dates import restore_dates

# In order of precedence: a name is looked up in the first of these that knows it.
KINDS = ("symbol", "ensembl_gene_id", "entrez_id", "prev_symbol", "alias_symbol")


def read_hgnc(path: Path) -> pd.DataFrame:
    """The current symbol for each upper-case name; empty where a name fits several genes."""
    table = read_table(path, {"symbol"})
    current = table[require_column(table, ["symbol"], path, "Use HGNC's complete set.")]
    lookups = []
    for column in filter(None, (find_column(table, kind) for kind in KINDS)):
        pairs = pd.DataFrame({"name": table[column].str.upper().str.split("|"), "symbol": current})
        pairs = pairs.explode("name").query("name != ''").drop_duplicates()
        pairs.loc[pairs["name"].duplicated(keep=False).to_numpy(), "symbol"] = ""
        lookups.append(pairs)
    return pd.concat(lookups).drop_duplicates("name").set_index("name")


def lookup_key(names: pd.Series) -> pd.Series:
    """Upper case, and Ensembl ids without their version."""
    return names.str.upper().str.replace(r"^(ENSG\d+)\.\d+$", r"\1", regex=True)


def current_symbols(names: Iterable[str], symbols: pd.DataFrame, where: str) -> pd.Series:
    """Each distinct name's replacement. A name stays if it is unknown or ambiguous.

    It stays too if the source also has its replacement, since the source then holds two genes.
    """
    old = pd.Series(sorted(set(names)), dtype=object)
    old.index = pd.Index(old)
    if symbols.empty:
        return old
    key = lookup_key(old)
    new = key.map(symbols["symbol"])
    unknown, ambiguous = new.isna(), new == ""
    new = new.mask(unknown | ambiguous, old)
    renamed = new.str.upper() != old.str.upper()
    taken = renamed & new.str.upper().isin(key)
    note(
        f"{where}: {(~unknown & ~ambiguous & ~taken).sum():,} of {len(old):,} names matched HGNC, "
        f"{(renamed & ~taken).sum():,} of them by an old symbol or an id."
    )
    if (doubtful := ambiguous | taken).any():
        note(
            f"{where}: {doubtful.sum():,} ambiguous names were kept: {listing(old[doubtful], 30)}."
        )
    return new.mask(taken, old)


def reference_symbols(names: pd.Series, symbols: pd.DataFrame, where: str) -> pd.Series:
    """Current symbols in upper case, the form in which references meet measured genes."""
    distinct = pd.Index(names.unique(), dtype=object)
    restored = restore_dates(distinct, where)
    current = current_symbols(restored, symbols, where).str.upper()
    return names.map(pd.Series(current[restored].to_numpy(), distinct)).astype(object)
