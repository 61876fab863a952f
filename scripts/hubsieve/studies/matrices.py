"""Cohorts' matrices joined on their shared genes."""

from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd

from hubsieve.messages import InputError, listing

MIN_GENES = 2
MAX_SAMPLES = 30_000


def shared_genes(matrices: Mapping[str, pd.DataFrame], samples: pd.DataFrame) -> pd.Index:
    """Those that all of the samples' cohorts have."""
    if not 0 < len(samples) <= MAX_SAMPLES:
        raise InputError(
            f"The study has {len(samples):,} samples, and takes 1 to {MAX_SAMPLES:,}. "
            "Change `where`."
        )
    used = {cohort: matrices[cohort] for cohort in sorted(set(samples["cohort"]))}
    genes = next(iter(used.values())).index
    for matrix in used.values():
        genes = genes[genes.isin(matrix.index)]
    if len(genes) < MIN_GENES:
        seen = "; ".join(f"{cohort} has {listing(m.index, 3)}" for cohort, m in used.items())
        raise InputError(
            f"The cohorts have no shared genes: {seen}. Give those with probes or other ids an "
            "`annotation` file, so that all use gene symbols."
        )
    return genes


def join_matrices(
    matrices: Mapping[str, pd.DataFrame], samples: pd.DataFrame, genes: pd.Index
) -> pd.DataFrame:
    return join_columns(lambda cohort, names: matrices[cohort][names], samples, genes, float)


def join_columns(
    columns_of: Callable[[str, pd.Series], pd.DataFrame],
    samples: pd.DataFrame,
    genes: pd.Index,
    kind: type,
) -> pd.DataFrame:
    """`columns_of` gives a cohort's columns for its own names of the samples."""
    values: np.ndarray = np.empty((len(genes), len(samples)), kind)
    for cohort, places in samples.groupby("cohort").indices.items():
        block = columns_of(str(cohort), samples["cohort_sample"].iloc[places])
        values[:, places] = block.to_numpy()[block.index.get_indexer(genes)]
    return pd.DataFrame(values, genes, samples.index)
