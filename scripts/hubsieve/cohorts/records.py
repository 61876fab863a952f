"""Several rows about one sample: lanes, treatments, diagnoses or visits. Order settles nothing."""

import re
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from hubsieve.cohorts.barcodes import as_barcode
from hubsieve.cohorts.matching import PATIENT_COLUMNS
from hubsieve.cohorts.tissue import fold
from hubsieve.files.numbers import is_missing
from hubsieve.files.tables import field_name, find_column
from hubsieve.messages import InputError, caution, listing, note

# Fields that belong to a file or a treatment, and so are expected to differ.
PER_RECORD = re.compile(
    r"(treatments?|follow_ups)[._]|.*\.treatments|.*(fastq|file|md5|uuid|ftp|url|path$|datetime|_id$)|unnamed"
    r"|(lane|run|bam|fq\d|r\d|read_?\d|bases|bytes|size|spots|avgspotlen|experiment|unit)(_\w+)?$"
    r"|(data|flowcell)[ _]?(category|type)?$|releasedate|create_date",
    re.IGNORECASE,
)
VISITS = re.compile(r"vital|follow|visit|death|diagnos|^(os)?(time|days|months|years)")
PRIMARY_MARKS = {"diagnosis_is_primary_disease": "true", "classification_of_tumor": "primary"}
OF_A_DIAGNOSIS = re.compile(r"diagnos|stage|grade|morphology|ajcc", re.IGNORECASE)


def stacked(records: Mapping[Path, pd.DataFrame]) -> pd.DataFrame:
    """Tables' records one below the other. A field that a row's table lacks is NaN, not ''."""
    parts = [_primary_diagnoses(part, path) for path, part in records.items()]
    if len(parts) > 1:
        parts = [
            part.rename(index=f"{{}} of {path.name}".format, level="line")
            for path, part in zip(records, parts, strict=True)
        ]
    return pd.concat(parts)


def one_row_per_sample(records: pd.DataFrame, where: str) -> pd.DataFrame:
    """A field takes the one value that a sample's rows give it, and is blank if they differ."""
    fields = records.droplevel("line")
    if fields.index.is_unique:
        return fields.fillna("").rename_axis(None)
    settled, differing = {}, {}
    for name, cells in fields.items():
        stated = cells[~cells.fillna("").map(is_missing)].sort_values()
        kinds = stated.map(lambda cell: fold(cell).removesuffix(".0")).groupby(level=0).nunique()
        settled[name] = stated[~stated.index.duplicated()].where(kinds == 1, "")
        if (kinds > 1).any():
            differing[str(name)] = kinds.index[kinds > 1]
    _report(differing, fields, where)
    return pd.DataFrame(settled).reindex(fields.index.unique()).fillna("").rename_axis(None)


def _primary_diagnoses(records: pd.DataFrame, path: Path) -> pd.DataFrame:
    """GDC also lists a patient's earlier and later cancers."""
    for name, mark in PRIMARY_MARKS.items():
        column = find_column(records, name)
        if column is None or not (primary := records[column].map(fold) == mark).any():
            continue
        kept = primary | ~primary.groupby("sample").transform("any")
        if not kept.all():
            note(f"{path.name}: {(~kept).sum():,} rows of other diagnoses were passed over.")
        records = records[kept].copy()
        if mark == "true":  # Some patients have only another diagnosis.
            described = [c for c in records if OF_A_DIAGNOSIS.search(c) and "follow" not in c]
            records.loc[records[column].map(fold) == "false", described] = ""
    return records


def _report(differing: dict[str, pd.Index], fields: pd.DataFrame, where: str) -> None:
    expected = [name for name in differing if PER_RECORD.match(name) and not _names_patient(name)]
    if expected:
        note(f"{where}: blank where a sample's rows differ: {listing(expected)}.")
    others = [name for name in differing if name not in expected]
    if not others:
        return
    samples = listing(sorted({sample for name in others for sample in differing[name]}), 5)
    clinical = as_barcode(fields.index[0]) or any(VISITS.search(field_name(c)) for c in fields)
    if not clinical:
        raise InputError(
            f"{where} has differing rows for {samples}, in {listing(others)}. Keep one for each."
        )
    caution(
        f"{where}: the rows of {samples} differ in {listing(others)}, which are left blank there."
    )


def _names_patient(column: str) -> bool:
    return field_name(column) in set(PATIENT_COLUMNS) - {"submitterid"}
