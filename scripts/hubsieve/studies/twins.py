"""One tissue under two names: arrays that GEO series reuse, or repeats that name no patient."""

import numpy as np
import pandas as pd

from hubsieve.cohorts.barcodes import as_barcode
from hubsieve.messages import caution, listing
from hubsieve.parallel import blocks
from hubsieve.stats.linear import group_means, most_variable, unit_rows, z_scores

GENES = 2000
MIN_GENES = 50
SAME_VALUES = 0.9999
SAME_DEVIATIONS = 0.8
REPEAT_DEVIATIONS = 0.6
NAMED_REPEAT_DEVIATIONS = 0.9  # Where patients are named, it takes more to overrule the names.
BLOCK = 1000  # Samples compared with all others at a time.
STRANGER = 8  # A sample's eighth nearest is taken to be no repeat of it.


def find_twins(values: np.ndarray, cohorts: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """Pairs of near-identical samples of different cohorts, as rows of two column numbers.

    Twins have the same values or, if processed twice, deviate alike from their cohort's class mean.
    """
    if len(values) < MIN_GENES or len(set(cohorts)) < 2:
        return np.empty((0, 2), dtype=int)
    values = most_variable(values, GENES)
    apart = cohorts[:, None] != cohorts
    likeness = _correlations(_deviations(values, cohorts, classes))
    np.fill_diagonal(likeness, -1)
    # Strong subgroups make many samples alike; a twin is far closer than any of the own cohort.
    rival = likeness.max(axis=1, where=~apart, initial=-1)
    twins = (likeness > SAME_DEVIATIONS) & (1 - likeness < (1 - rival[:, None]) / 3)
    twins = (twins & twins.T) | (_correlations(values) > SAME_VALUES)
    return np.argwhere(np.triu(twins & apart))


def find_repeats(values: np.ndarray, likeness: float, *groupings: np.ndarray) -> np.ndarray:
    """Pairs of one cohort's samples that are measurements of the same tissue.

    Repeats share their deviations over genes of every kind, where a subgroup shares only its
    markers. They are also much closer to each other than to their further neighbours.
    """
    count = values.shape[1]
    if len(values) < MIN_GENES or count < 4:
        return np.empty((0, 2), dtype=int)
    values = values[:: len(values) // GENES + 1]
    deviations, profiles = (
        _unit_samples(z_scores(_deviations(values, *groupings))),
        _unit_samples(values),
    )
    place, near, same = min(STRANGER, count // 2), set(), set()
    for rows in blocks(count, BLOCK):
        distance = 1 - deviations[rows] @ deviations.T
        stranger = np.partition(distance, place, axis=1)[:, [place]]
        close = (distance < 1 - likeness) & (distance < stranger / 2)
        near |= {(rows.start + row, other) for row, other in np.argwhere(close)}
        alike = profiles[rows] @ profiles.T > SAME_VALUES
        same |= {(rows.start + row, other) for row, other in np.argwhere(alike)}
    mutual = {(first, second) for first, second in near if (second, first) in near}
    pairs = sorted((first, second) for first, second in mutual | same if first < second)
    return np.array(pairs, dtype=int).reshape(-1, 2)


def leave_out_twins(samples: pd.DataFrame, values: pd.DataFrame) -> None:
    kept = samples.loc[values.columns]
    pairs = find_twins(values.to_numpy(), kept["cohort"].to_numpy(), kept["label"].to_numpy())
    named = kept.index.to_numpy()[pairs]
    for first, second in named:
        samples.loc[second, "left_out"] = "near-identical to a sample of another cohort"
        if kept.at[first, "label"] != kept.at[second, "label"]:
            samples.loc[[first, second], "left_out"] = "near-identical samples with two labels"
        else:
            _join_patients(samples, first, second)
    if len(named):
        twins = listing((f"{first} = {second}" for first, second in named), 3)
        caution(f"Near-identical samples across cohorts; at most one of each is kept: {twins}.")


def join_repeats(samples: pd.DataFrame, values: pd.DataFrame) -> None:
    """Give repeats one patient, so that tests count them once and no fold parts them."""
    samples["repeat_of"] = ""
    for _, own in samples.loc[values.columns].groupby("cohort"):
        groupings = (own[column].to_numpy() for column in ("label", "batch", "tissue"))
        ids = own["cohort_sample"]
        unnamed = own["patient"].is_unique and ids.map(as_barcode).isna().all()
        likeness = REPEAT_DEVIATIONS if unnamed else NAMED_REPEAT_DEVIATIONS
        pairs = find_repeats(values[own.index].to_numpy(), likeness, *groupings)
        for first, second in own.index.to_numpy()[pairs]:
            if samples.at[first, "patient"] != samples.at[second, "patient"]:
                samples.at[second, "repeat_of"] = first
                _join_patients(samples, first, second)
    repeats = samples.loc[samples["repeat_of"] != "", "repeat_of"]
    if len(repeats):
        pairs_named = listing((f"{first} = {second}" for second, first in repeats.items()), 6)
        caution(
            f"{len(repeats):,} samples look like repeats of another, and count as its patient: "
            f"{pairs_named}. The table of sample checks names them all."
        )


def _join_patients(samples: pd.DataFrame, first: str, second: str) -> None:
    """What is known of either patient holds for both."""
    same = samples["patient"] == samples.at[second, "patient"]
    samples.loc[same, "patient"] = samples.at[first, "patient"]


def _deviations(values: np.ndarray, *groupings: np.ndarray) -> np.ndarray:
    groups = np.unique(np.column_stack(groupings).astype(str), axis=0, return_inverse=True)[1]
    return values - group_means(values, groups)[:, groups]


def _correlations(values: np.ndarray) -> np.ndarray:
    unit = _unit_samples(values)
    return unit @ unit.T


def _unit_samples(values: np.ndarray) -> np.ndarray:
    return unit_rows(values.T).astype(np.float32)
