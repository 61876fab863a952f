"""Find each sample's rows in a table of samples or patients."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pandas as pd

from hubsieve.cohorts import barcodes
from hubsieve.files.tables import field_name, find_column, read_table
from hubsieve.messages import InputError, listing

SAMPLE_COLUMNS = ("sample", "sampleid", "samplename", "geoaccession", "barcode", "id")
PATIENT_COLUMNS = (
    *("patient", "patientid", "bcrpatientbarcode", "individual", "subject", "subjectid"),
    *("donor", "donorid", "casesubmitterid", "submitterid", "caseid", "individualid"),
    *("patientidentifier", "patientnumber", "patientno", "participant", "participantid"),
)
HEADER_NAMES = {*SAMPLE_COLUMNS, *PATIENT_COLUMNS, "casessubmitterid", "hybridizationref"}


@cache
def match_key(name: str) -> str:
    """Equal for spellings of one id that differ by case, or by what R or a spreadsheet does."""
    name = re.sub(r"^(\d+)\.0$", r"\1", barcodes.sample_id(name).casefold())
    return re.sub(r"^x(?=\d)", "", re.sub(r"\W", ".", name))


def read_keyed_table(path: Path) -> pd.DataFrame:
    """With rows for samples or patients. Firehose's has a column for each, and is turned."""
    table = read_table(path, HEADER_NAMES)
    patients = table.columns[1:]
    if len(patients) and all(map(barcodes.as_barcode, patients)):
        fields = table.drop_duplicates(table.columns[0]).set_index(table.columns[0])
        turned = fields.T.rename_axis(index="barcode", columns=None)
        return turned.reset_index().set_axis(patients)
    return table


def id_columns(table: pd.DataFrame) -> list[str]:
    """The columns that may identify a row, likeliest first."""
    named = (find_column(table, name) for name in (*SAMPLE_COLUMNS, *PATIENT_COLUMNS, "title"))
    return list(dict.fromkeys([*filter(None, named), *table.columns[:2]]))


@dataclass(frozen=True)
class Match:
    column: str
    wanted: pd.Series  # Each sample's key.
    offered: pd.Series  # Each row's.

    @property
    def size(self) -> int:
        return int(self.wanted.isin(self.offered).sum())


def best_match(table: pd.DataFrame, patients: pd.Series) -> Match | None:
    """`patients` is indexed by sample."""
    for matches in _attempts(table, patients):
        best = max(matches, key=lambda match: match.size, default=None)
        if best and best.size:
            return best
    return None


def _attempts(table: pd.DataFrame, patients: pd.Series) -> Iterator[Iterable[Match]]:
    """A row for each sample is preferred to one for each patient, even if that covers more."""
    samples, likely = patients.index.to_series(), id_columns(table)
    yield _matches(table, [c for c in likely if field_name(c) not in PATIENT_COLUMNS], [samples])
    yield _matches(table, likely, [samples, patients])
    if not samples.str.isdigit().all():  # Numbers would match an age or a grade by chance.
        yield _matches(table, [c for c in table if c not in likely], [samples, patients])
    of_patients = table[likely].map(lambda name: barcodes.patient_of(barcodes.sample_id(name)))
    yield _matches(of_patients, likely, [patients])


def records_for(table: pd.DataFrame, patients: pd.Series, path: Path) -> pd.DataFrame:
    """Every row that belongs to a sample or to its patient, indexed by sample and line."""
    match = best_match(table, patients)
    if match is None:
        ids = table[id_columns(table)[0]]
        raise InputError(
            f"{path} lists none of the samples: its ids are {listing(ids, 3)}, and the matrix has "
            f"{listing(patients.index, 3)}. Put the matrix's ids in a column named sample."
        )
    if match_key(match.column) in set(match.wanted) - set(match.offered):
        raise InputError(
            f"{path}: the header is missing, as the first row is that of {match.column}. Add a row "
            "that names the columns, with `sample` above the ids."
        )
    offered = match.offered[match.offered.isin(match.wanted)]
    ids = table.loc[offered.index, match.column].sort_values()
    # Of a sample's several vials the first counts, as in the matrix.
    vials = ids.map(lambda name: barcodes.as_barcode(name) or "")
    lines = vials.index[vials == vials.sort_values().groupby(offered).transform("first")[ids.index]]
    rows = pd.DataFrame({"key": offered[lines], "line": lines})
    pairs = pd.DataFrame({"sample": patients.index, "key": match.wanted.to_numpy()}).merge(rows)
    # Spellings of one id are no difference between rows.
    table = table.assign(**{match.column: ids.groupby(offered).transform("first")})
    return table.loc[pairs["line"]].set_axis(pd.MultiIndex.from_frame(pairs[["sample", "line"]]))


def _matches(table: pd.DataFrame, columns: list[str], ids: list[pd.Series]) -> Iterable[Match]:
    """Both sides in the loosest form that still tells the wanted ids apart."""
    for wanted in ids:
        loose = wanted.map(match_key).nunique() == wanted.nunique()
        key = match_key if loose else barcodes.sample_id
        keys = wanted.map(key)
        for column in columns:
            offered = {name: key(name) for name in table[column].unique()}
            yield Match(column, keys, table[column].map(offered))
