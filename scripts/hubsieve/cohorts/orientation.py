"""Which side of a matrix holds the samples."""

import re
from collections.abc import Iterable

import pandas as pd

from hubsieve.cohorts.barcodes import as_barcode
from hubsieve.cohorts.matching import match_key
from hubsieve.messages import InputError, caution, listing, note

SAMPLE = re.compile(r"(GSM|SRR|ERR)\d+|GTEX-.*", re.IGNORECASE)
FEATURE = re.compile(
    r"ENSG\d+.*|hsa-.*|MIMAT\d+|.*_at|ILMN_\d+|(ZNF|SLC|RPL|RPS|KRT|CYP|TMEM|CDK|COL)\d\w*"
    r"|ACTB|GAPDH|TP53|EGFR|MYC|ENST\d+.*|\S+\|\d+|\S+ \(\d\d+\)",
    re.IGNORECASE,
)


def genes_in_rows(
    matrix: pd.DataFrame, known_samples: Iterable[str], samples_in: str | None, where: str
) -> pd.DataFrame:
    if (samples_in or _side_of_samples(matrix, known_samples, where)) == "columns":
        return matrix
    note(f"{where}: the samples are in rows.")
    return matrix.T


def say_if_unlike_samples(names: pd.Index, where: str) -> None:
    """A few columns with other names, among barcodes or GEO's accessions, may be about the gene."""
    others = [name for name in names if not (as_barcode(name) or SAMPLE.fullmatch(name))]
    if 0 < len(others) <= min(5, len(names) / 3):
        caution(
            f"{where}: {listing(others)} count as samples, but are not named like the others. "
            "Remove any column that is no sample."
        )


def _side_of_samples(matrix: pd.DataFrame, known_samples: Iterable[str], where: str) -> str:
    known = {match_key(name) for name in known_samples}

    def is_sample(name: str) -> bool:
        return match_key(name) in known or bool(as_barcode(name) or SAMPLE.fullmatch(name))

    rows, columns = (pd.Series(side[:: len(side) // 2000 + 1]) for side in matrix.axes)
    lean = columns.map(is_sample).mean() - rows.map(is_sample).mean()
    if not lean:
        lean = rows.str.fullmatch(FEATURE).mean() - columns.str.fullmatch(FEATURE).mean()
    if not lean and matrix.shape[1] > matrix.shape[0]:
        raise InputError(
            f"{where} has {len(matrix):,} rows and {matrix.shape[1]:,} columns, and the names do "
            "not show which are samples. Set `samples_in: rows` or `columns` in the cohort."
        )
    return "rows" if lean < 0 else "columns"
