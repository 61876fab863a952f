"""The rules for rows that are no genes, missing values and repeated genes."""

import re

import numpy as np
import pandas as pd

from hubsieve.messages import InputError, caution, listing, note

MAX_MISSING_PER_GENE = 0.2
MAX_MISSING_PER_SAMPLE = 0.5
NOT_GENES = {
    # HTSeq wrote its totals without underscores until version 0.5.4.
    "rows of totals": re.compile(
        r"(X?__\w+|N_(unmapped|multimapping|noFeature|ambiguous)|(grand )?total|sum|no_feature"
        r"|ambiguous|too_low_aQual|not_aligned|alignment_not_unique)",
        re.IGNORECASE,
    ),
    # Aligners mask these, so their zeros would halve the gene's mean.
    "Y copies of pseudoautosomal genes": re.compile(r".*(_PAR_Y|ENSGR\d).*", re.IGNORECASE),
    # An outcome that passed for a gene would predict itself.
    "sample fields among the genes": re.compile(
        r"age|sex|gender|stage|grade|class|label|group|batch|target|status|event|time|futime|fustat"
        r"|(os|dss|pfi|dfi|pfs|dfs|rfs)[._ ]?(time|status|event|days|months|years)?",
        re.IGNORECASE,
    ),
}


def drop_other_rows(matrix: pd.DataFrame, where: str) -> pd.DataFrame:
    dropped = np.zeros(len(matrix), bool)
    for kind, pattern in NOT_GENES.items():
        fitting = np.array([pattern.fullmatch(name) is not None for name in matrix.index], bool)
        if fitting.any():
            note(f"{where}: {kind} were dropped: {listing(matrix.index[fitting])}.")
            dropped |= fitting
    return matrix[~dropped] if dropped.any() else matrix


def drop_empty_samples(matrix: pd.DataFrame, where: str, sparse_too: bool = True) -> pd.DataFrame:
    """Without the samples that are all zero, or lack over half of what the usual sample has."""
    values = matrix.to_numpy()
    empty = ~((values > 0) | (values < 0)).any(axis=0)
    if empty.all():
        raise InputError(f"{where} has no values other than zero. Check that it is the right file.")
    if sparse_too:
        present = len(values) - np.isnan(values).sum(axis=0)
        empty |= present < MAX_MISSING_PER_SAMPLE * np.median(present)
    if empty.any():
        names = listing(matrix.columns[empty])
        caution(f"{where}: {empty.sum()} samples with few or no values were dropped: {names}.")
    return matrix.loc[:, ~empty] if empty.any() else matrix


def fill_missing(matrix: pd.DataFrame, where: str) -> pd.DataFrame:
    """Drop rows missing in over a fifth of the samples; fill the rest with the row's median."""
    missing = np.isnan(matrix.to_numpy())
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
    """Sorted by gene, with repeats combined by "sum" or "mean" of the values that are there."""
    named = matrix.index != ""
    if not named.any():
        raise InputError(f"{where}: no row has a gene. Check the first column and the annotation.")
    if not named.all():
        note(f"{where}: {(~named).sum():,} rows without a gene were dropped.")
    firsts = pd.Series(np.arange(len(matrix)), matrix.index)[named & ~matrix.index.duplicated()]
    genes = matrix.take(firsts.sort_index().to_numpy())
    if (repeated := named & matrix.index.duplicated(keep=False)).any():
        groups = matrix[repeated].groupby(level=0)
        combined = groups.sum(min_count=1) if combine == "sum" else groups.mean()
        genes.iloc[genes.index.get_indexer(combined.index)] = combined.to_numpy()
        how = {"sum": "added up", "mean": "averaged"}[combine]
        note(f"{where}: rows of one gene were {how}, giving {len(genes):,} from {named.sum():,}.")
    return genes
