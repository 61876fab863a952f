"""Find each sample's row in a table of samples or patients."""

import re
from pathlib import Path

import pandas as pd

from hubsieve.cohorts import barcodes
from hubsieve.files.tables import find_column, read_table
from hubsieve.messages import InputError, listing
from hubsieve.settings.cohorts import CohortSettings

SAMPLE_COLUMNS = ("sample", "sampleid", "samplename", "geoaccession", "barcode", "id")
PATIENT_COLUMNS = (
    *("patient", "patientid", "bcrpatientbarcode", "individual", "subject", "subjectid"),
    *("donor", "donorid", "caseid"),
)


def match_key(name: str) -> str:
    """Equal for spellings of one id that differ by case or by what R does to column names."""
    return re.sub(r"^x(?=\d)", "", re.sub(r"\W", ".", barcodes.sample_id(name).casefold()))


def read_keyed_table(path: Path, settings: CohortSettings) -> pd.DataFrame:
    """A table with a row per sample or patient. Xena writes its own without quoting."""
    return read_table(path, {*SAMPLE_COLUMNS, *PATIENT_COLUMNS}, settings.source != "xena")


def id_columns(table: pd.DataFrame) -> list[str]:
    """The columns that may identify a row, likeliest first."""
    named = (find_column(table, name) for name in (*SAMPLE_COLUMNS, *PATIENT_COLUMNS, "title"))
    return list(dict.fromkeys([*filter(None, named), *table.columns[:2]]))


def rows_for(table: pd.DataFrame, patients: pd.Series, path: Path) -> pd.Series:
    """The label of each sample's row, by sample id or else by patient; missing if it has none.

    `patients` is indexed by sample.
    """
    samples = patients.index.to_series()
    options = [
        (column, *_keys(wanted, table[column].sort_values(kind="stable")))
        for wanted in (samples, patients)
        for column in id_columns(table)
    ]
    # A row per sample is preferred to one per patient, even if the latter covers more samples.
    by_sample = [
        option for option in options[: len(options) // 2] if option[1].isin(option[2]).any()
    ]
    column, wanted, keys = max(by_sample or options, key=lambda o: o[1].isin(o[2]).sum())
    keys = keys[keys.isin(wanted)]
    if keys.empty:
        raise InputError(
            f"{path} lists none of the samples: its ids are {listing(table[column], 3)}, and the "
            f"matrix has {listing(samples, 3)}. Put the matrix's ids in a column named sample."
        )
    distinct = table.loc[keys.index].drop(columns=column).assign(_key=keys).drop_duplicates()
    clashing = table.loc[distinct.index[distinct["_key"].duplicated()], column]
    if clashing := [name for name in clashing if not barcodes.as_barcode(name)]:
        raise InputError(f"{path} has differing rows for {listing(clashing)}. Keep one for each.")
    keys = keys.drop_duplicates()
    return wanted.map(pd.Series(keys.index, keys))


def _keys(wanted: pd.Series, offered: pd.Series) -> tuple[pd.Series, pd.Series]:
    """Both sides in the loosest form that still tells the wanted ids apart."""
    key = match_key if wanted.map(match_key).nunique() == wanted.nunique() else barcodes.sample_id
    return wanted.map(key), offered.map(key)
