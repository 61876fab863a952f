"""Settle each gene's name, once. Later stages compare names as they are."""

from collections.abc import Iterable, Mapping

import pandas as pd

from hubsieve.messages import listing, note
from hubsieve.references.identifiers import lookup_key, symbol_and_id
from hubsieve.references.spelling import usual_spelling
from hubsieve.references.spreadsheet_dates import restore_dates


def settle_names(names: Iterable[str], symbols: pd.DataFrame, where: str) -> pd.Index:
    """The current symbol in its usual spelling, for each of `names` in turn.

    `symbols` is HGNC's table, or empty. A name that it does not know, or that is ambiguous, only
    takes the usual spelling. One that is lost, as a date that two symbols give, becomes ''.
    """
    codes, distinct = pd.factorize(pd.Index(list(names), dtype=object))
    sides = [symbol_and_id(name.strip()) for name in distinct]
    written = restore_dates(pd.Index([symbol for symbol, _ in sides], dtype=object), where)
    genes = [(symbol, gene_id) for symbol, (_, gene_id) in zip(written, sides, strict=True)]
    if symbols.empty:
        settled = [symbol or gene_id for symbol, gene_id in genes]
    else:
        settled = _current(genes, symbols["symbol"].to_dict(), where)
    return pd.Index([usual_spelling(name) for name in settled], dtype=str)[codes]


def _current(genes: list[tuple[str, str]], hgnc: Mapping[str, str], where: str) -> list[str]:
    """A current symbol stands; else the id beside it decides; else what the old name became.

    An old name stays if the source also has its replacement, since the source then holds two genes.
    """
    present = {symbol.upper() for symbol, _ in genes}
    settled, doubtful = [], []
    matched = renamed = 0
    for symbol, gene_id in genes:
        by_symbol, by_id = hgnc.get(lookup_key(symbol)), hgnc.get(gene_id)
        if by_symbol and by_symbol.upper() == symbol.upper():
            found = by_symbol
        elif by_id:
            found = by_id
        elif by_symbol and by_symbol.upper() not in present:
            found = by_symbol
        else:
            found = ""
            if by_symbol is not None or by_id is not None:
                doubtful.append(symbol or gene_id)
        matched += bool(found)
        renamed += bool(found) and found.upper() != symbol.upper()
        settled.append(found or symbol or gene_id)
    note(
        f"{where}: {matched:,} of {len(genes):,} names matched HGNC, {renamed:,} of them by an old "
        "symbol or an id."
    )
    if doubtful:
        kept = listing(sorted(doubtful), 30)
        note(f"{where}: {len(doubtful):,} ambiguous names were kept: {kept}.")
    return settled
