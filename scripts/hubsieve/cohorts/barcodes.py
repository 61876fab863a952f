"""TCGA barcodes, which tell a sample's patient and kind of tissue."""

import re
from functools import cache

import numpy as np
import pandas as pd

from hubsieve.messages import InputError, listing, note

BARCODE = re.compile(r"TCGA-\w\w-\w{4}(-\d\d[A-Z]?(-\w+)*)?")
PATIENT_LENGTH, SAMPLE_LENGTH = 12, 15
METASTASES = ("06", "07")
TISSUES = {
    **dict.fromkeys(("01", "03", "09"), "tumor"),
    **dict.fromkeys(("10", "11", "12", "13", "14"), "normal"),
}


@cache
def as_barcode(name: str) -> str | None:
    """In upper case with hyphens, whatever R or a user made of it."""
    tidy = re.sub(r"[._]", "-", name.strip().upper())
    return tidy if BARCODE.fullmatch(tidy) else None


def sample_id(name: str) -> str:
    return (as_barcode(name) or "")[:SAMPLE_LENGTH] or name.strip()


def patient_of(sample: str) -> str:
    return sample[:PATIENT_LENGTH] if as_barcode(sample) else sample


def tissue_of(sample: str) -> str:
    return TISSUES.get(sample[PATIENT_LENGTH + 1 :], "") if as_barcode(sample) else ""


def is_metastasis(sample: str) -> bool:
    return as_barcode(sample) is not None and sample[PATIENT_LENGTH + 1 :] in METASTASES


def one_column_per_sample(matrix: pd.DataFrame, where: str) -> pd.DataFrame:
    """Columns sorted by sample id. Of several aliquots, the barcode that sorts first is kept.

    That prefers vial A, as later vials are more often fixed in formalin.
    """
    columns = pd.DataFrame({"sample": matrix.columns.map(sample_id)})
    columns["barcode"] = [as_barcode(name) for name in matrix.columns]
    twins = np.flatnonzero(columns.duplicated(keep=False))
    columns["total"] = pd.Series(-matrix.iloc[:, twins].sum().to_numpy(), twins, dtype=float)
    columns = columns.sort_values(["sample", "barcode", "total"])
    repeats = columns[columns["sample"].duplicated()]
    if repeats["barcode"].isna().any():
        names = listing(repeats.loc[repeats["barcode"].isna(), "sample"].unique())
        raise InputError(f"{where}: samples stand twice: {names}. Rename or remove the repeats.")
    if len(repeats):
        dropped = listing(repeats["barcode"], 30)
        note(f"{where}: {len(repeats)} further aliquots of a sample were dropped: {dropped}.")
    kept = columns.drop(repeats.index)
    if not kept.index.equals(pd.RangeIndex(matrix.shape[1])):
        matrix = matrix.take(kept.index, axis=1)
    return pd.DataFrame(matrix.to_numpy(), matrix.index, kept["sample"].tolist(), copy=False)
