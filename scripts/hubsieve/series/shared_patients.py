"""Patients who are in two cohorts of a series, and so are evidence only once."""

from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import combinations

import numpy as np
import pandas as pd

from hubsieve.cohorts.barcodes import as_barcode
from hubsieve.series.member import Member
from hubsieve.studies.twins import MIN_GENES, find_twins

SKETCH_GENES = 600
# By (cohort, other): which of the cohort's samples are of patients that the other has too.
Shared = Mapping[tuple[str, str], np.ndarray]


def sketch_genes(members: Sequence[Member]) -> pd.Index:
    """A few of the genes that most cohorts measure: enough to know a sample again."""
    counts = reduce(pd.Index.append, (member.genes for member in members)).value_counts()
    widest = counts.sort_index().sort_values(ascending=False, kind="stable")
    enough = widest.iloc[min(SKETCH_GENES, len(widest)) - 1]
    common = widest.index[widest >= enough]
    return common[:: max(1, len(common) // SKETCH_GENES)]


def shared_patients(members: Sequence[Member], sketches: Mapping[str, pd.DataFrame]) -> Shared:
    """Only a TCGA barcode names one patient everywhere. Others are known by their values."""
    barcodes = {m.cohort: pd.Series(map(as_barcode, m.design.patients)) for m in members}
    shared = {}
    for pair in combinations(members, 2):
        first, second = (barcodes[member.cohort] for member in pair)
        named = [first.isin(second.dropna()), second.isin(first.dropna())]
        twins = np.empty((0, 2), dtype=int)
        if first.hasnans or second.hasnans:
            twins = _twins(*pair, sketches)
        for side, (member, other) in enumerate((pair, pair[::-1])):
            patients = member.design.patients
            alike = np.isin(patients, patients[twins[:, side]])
            shared[member.cohort, other.cohort] = named[side].to_numpy() | alike
    return shared


def _twins(first: Member, second: Member, sketches: Mapping[str, pd.DataFrame]) -> np.ndarray:
    """Rows of a sample's number in the first, and its twin's in the second."""
    own, other = sketches[first.cohort], sketches[second.cohort]
    genes = own.index.intersection(other.index)
    if len(genes) < MIN_GENES:
        return np.empty((0, 2), dtype=int)
    sides = np.repeat([0, 1], [own.shape[1], other.shape[1]])
    classes = np.r_[first.design.groups, second.design.groups]
    pairs = find_twins(np.hstack([own.loc[genes], other.loc[genes]]), sides, classes)
    return pairs - [0, own.shape[1]]
