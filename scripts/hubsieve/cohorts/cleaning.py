"""The rules for missing values and repeated genes."""

import numpy as np
import pandas as pd

from hubsieve.messages import InputError, caution, listing, note

MAX_MISSING_PER_GENE = 0.2
MAX_MISSING_PER_SAMPLE = 0.5


def drop_empty_samples(matrix: pd.DataFrame, where: str) -> pd.DataFrame:
    """Without the samples that are all zero or lack over half of what the usual sample has."""
    present = matrix.notna().sum()
    empty = (present < MAX_MISSING_PER_SAMPLE * present.median()) | ~(matrix.abs() > 0).any()
    if empty.all():
        raise InputError(f"{where} has no values other than zero. Check that it is the right file.")
    if empty.any():
        names = listing(matrix.columns[empty])
        caution(f"{where}: {empty.sum()} samples with few or no values were dropped: {names}.")
    return matrix.loc[:, ~empty] if empty.any() else matrix


def fill_missing(matrix: pd.DataFrame, where: str) -> pd.DataFrame:
    """Drop rows missing in over a fifth of the samples; fill the rest with the row's median."""
    missing = matrix.isna().to_numpy()
    if not missing.any():
        return matrix
    kept = missing.mean(axis=1) <= MAX_MISSING_PER_GENE
    if not kept.any():
        raise InputError(f"{where}: every row lacks over a fifth of its values. Check the file.")
    values, missing = matrix.to_numpy()[kept], missing[kept]
    gappy = missing.any(axis=1)
    medians = np.nanmedian(values[gappy], axis=1, keepdims=True)
    values[gappy] = np.where(missing[gappy], medians, values[gappy])
    note(
        f"{where}: {(~kept).sum():,} rows missing in over a fifth of the samples were dropped, and "
        f"{missing.sum():,} other missing values took their row's median."
    )
    return pd.DataFrame(values, matrix.index[kept], matrix.columns)


def one_row_per_gene(matrix: pd.DataFrame, combine: str, where: str) -> pd.DataFrame:
    """Sorted by gene, with repeats combined by "sum" or "mean"."""
    named = np.flatnonzero(matrix.index != "")
    if not len(named):
        raise InputError(f"{where}: no row has a gene. Check the first column and the annotation.")
    if len(named) < len(matrix):
        note(f"{where}: {len(matrix) - len(named):,} rows without a gene were dropped.")
    names = pd.Series(matrix.index[named], named).sort_values(kind="stable")
    rows = matrix.iloc[names.index].set_axis(names.tolist())
    if rows.index.is_unique:
        return rows
    genes = rows.groupby(level=0).agg(combine)
    how = {"sum": "added up", "mean": "averaged"}[combine]
    note(f"{where}: rows of the same gene were {how}, giving {len(genes):,} from {len(rows):,}.")
    return genes
