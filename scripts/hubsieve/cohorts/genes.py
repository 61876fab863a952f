"""From the names of a matrix's rows to genes."""

import re
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from hubsieve.cohorts.annotation import to_genes
from hubsieve.files.numbers import is_missing
from hubsieve.messages import caution, listing
from hubsieve.references.identifiers import GENE_ID, TRANSCRIPT
from hubsieve.references.symbols import settle_names

PART_OF_A_GENE = re.compile(rf"{TRANSCRIPT}.*|.*_[as]t|ILMN_\d+|A_\d+_P\d+")


def gene_names(
    ids: pd.Index, annotation: Path | None, symbols: pd.DataFrame, where: str
) -> pd.Index:
    """Empty for a row without a gene. One row may be called NA; several mean that none is known."""
    if annotation:
        names = to_genes(ids, annotation, symbols, where)
    else:
        repeated = ids[ids.duplicated()]
        names = ids.where(~ids.isin([name for name in repeated if is_missing(name)]), "")
    genes = settle_names(names, symbols, where)
    _say_if_unnamed(genes[genes != ""], symbols, where)
    return genes


def _say_if_unnamed(genes: pd.Index, symbols: pd.DataFrame, where: str) -> None:
    if _mostly(genes, PART_OF_A_GENE.fullmatch):
        mend = "Give the cohort an `annotation` from these ids to symbols."
    elif symbols.empty and _mostly(genes, GENE_ID.fullmatch):
        mend = "Add `symbols: true` under `references` to name them through HGNC."
    else:
        return
    caution(
        f"{where}: the rows have ids ({listing(genes, 2)}), which gene sets and protein networks "
        f"by symbol will not know. {mend}"
    )


def _mostly(names: pd.Index, fits: Callable[[str], object]) -> bool:
    probed = names[:: len(names) // 500 + 1]
    return 2 * sum(bool(fits(name)) for name in probed) > len(probed)
