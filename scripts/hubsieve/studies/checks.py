"""Checks of a study's samples: depth, shifts, outliers, and classes that are platforms."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from hubsieve.cohorts.barcodes import as_barcode
from hubsieve.messages import caution, listing
from hubsieve.studies.dataset import Dataset

GENES = 2000
OUTLIER_DEVIATIONS = 5  # Robust standard deviations of the log distance.
OUTLIER_RATIO = 1.5
SHALLOW_SHARE = 0.1
SAME_PLATFORM_GENES = 0.9


def check_samples(
    data: Dataset, samples: pd.DataFrame, libraries: pd.Series, shifts: np.ndarray
) -> pd.DataFrame:
    """A row per sample. `distance` is from its class's median profile, in log2 units."""
    rows = np.flatnonzero(data.expressed)
    values, groups = data.values[rows[:: len(rows) // GENES + 1]], data.design.groups
    distance, outlier = np.empty(len(groups)), np.empty(len(groups), dtype=bool)
    for group in np.unique(groups):
        own = values[:, groups == group]
        deviations = own - np.median(own, axis=1, keepdims=True)
        distance[groups == group] = np.sqrt((deviations**2).mean(axis=0))
        outlier[groups == group] = _far_out(distance[groups == group])
    table = samples[["sample", "cohort", "label", "batch"]].assign(
        library_size=libraries,
        shift=shifts.round(4),
        distance=distance.round(4),
        outlier=outlier,
        repeat_of=samples["repeat_of"],
    )
    if outlier.any():
        caution(
            f"Samples far from the others of their class ({outlier.sum():,}): "
            f"{listing(table.index[outlier])}. They are kept; `where` can leave them out."
        )
    usual = table.groupby("cohort")["library_size"].transform("median")
    if (shallow := table["library_size"] < SHALLOW_SHARE * usual).any():
        caution(f"Samples with under a tenth of the usual reads: {listing(table.index[shallow])}.")
    return table


def warn_of_platforms(matrices: Mapping[str, pd.DataFrame], samples: pd.DataFrame) -> None:
    """Where no cohort has two classes. Only TCGA's projects are known to share one pipeline."""
    classes_in_cohort = samples.groupby("cohort")["label"].nunique()
    if samples["label"].nunique() < 2 or classes_in_cohort.max() > 1:
        return
    measured = [set(matrices[cohort].index) for cohort in classes_in_cohort.index]
    same_genes = len(set.intersection(*measured)) > SAME_PLATFORM_GENES * len(set.union(*measured))
    if not (same_genes and samples["cohort_sample"].map(as_barcode).notna().all()):
        caution(
            "Each class comes from cohorts of its own, so class and platform cannot be told apart: "
            "every difference and accuracy here may be that of the platforms or laboratories."
        )


def _far_out(distance: np.ndarray) -> np.ndarray:
    logs = np.log(distance.clip(min=1e-9))
    excess = logs - np.median(logs)
    spread = 1.4826 * np.median(np.abs(excess))
    return (excess > OUTLIER_DEVIATIONS * spread) & (excess > np.log(OUTLIER_RATIO))
