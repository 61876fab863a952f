"""A cohort's sample table: sample, patient, cohort, tissue and every field of its source."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from hubsieve.cohorts import barcodes
from hubsieve.cohorts.matching import PATIENT_COLUMNS, match_key, read_keyed_table, rows_for
from hubsieve.cohorts.tissue import find_tissue
from hubsieve.files.numbers import is_missing
from hubsieve.files.rows import plain
from hubsieve.files.series_matrix import SeriesMatrix
from hubsieve.files.tables import find_column, require_column
from hubsieve.messages import InputError, listing, note
from hubsieve.settings.cohorts import CohortSettings, GeoCohort, PatientRule

OWN_COLUMNS = ("sample", "patient", "cohort", "tissue")


def source_tables(files: Mapping[str, Path], settings: CohortSettings) -> dict[Path, pd.DataFrame]:
    """The tables that describe a cohort's samples."""
    tables = {}
    if "series" in files:
        fields = tables[files["series"]] = SeriesMatrix(files["series"]).fields()
        found = set(fields.get("platform_id", []))
        wanted = settings.platform if isinstance(settings, GeoCohort) else None
        if found and wanted and wanted not in found:
            raise InputError(
                f"{files['series']} is on {listing(found)}, not {wanted}. Correct "
                "the cohort's platform."
            )
    if "samples" in files:
        tables[files["samples"]] = read_keyed_table(files["samples"], settings)
    return tables


def sample_table(
    cohort: str, samples: pd.Index, tables: Mapping[Path, pd.DataFrame], settings: CohortSettings
) -> pd.DataFrame:
    patients = pd.Series(samples.map(barcodes.patient_of), samples)
    fields = pd.DataFrame(index=samples)
    for path, table in tables.items():
        rows = rows_for(table, patients, path)
        if rows.isna().any():
            absent = samples[rows.isna()]
            note(f"{path.name} has no row for {len(absent):,} samples: {listing(absent)}.")
        if unused := len(table) - rows.nunique():
            note(f"{path.name}: {unused:,} rows belong to no sample of the matrix.")
        joined = table.reindex(rows).set_axis(samples).fillna("")
        fields = pd.concat([fields.drop(columns=joined.columns, errors="ignore"), joined], axis=1)
    tissue = find_tissue(cohort, fields, settings.tissue)
    patients = _patients(cohort, fields, patients, tissue, settings.patient)
    own = pd.DataFrame({"sample": samples, "patient": patients, "cohort": cohort, "tissue": tissue})
    taken = {name: plain(name) for name in fields if plain(name) in OWN_COLUMNS}
    same = [n for n, o in taken.items() if fields[n].map(match_key).equals(own[o].map(match_key))]
    fields = fields.drop(columns=same).rename(columns={name: f"source_{name}" for name in taken})
    return pd.concat([own, fields], axis=1)


def _patients(
    cohort: str,
    fields: pd.DataFrame,
    default: pd.Series,
    tissue: pd.Series,
    rule: PatientRule | None,
) -> pd.Series:
    if rule:
        where, mend = f"Cohort {cohort}", "Correct its patient.field."
        named = fields[require_column(fields, [rule.field], where, mend)]
        named = named.str.extract(f"({rule.pattern})").iloc[:, -1].fillna("")
        if not named.any():
            raise InputError(f"{where}: patient.pattern matches no value of '{rule.field}'.")
    elif column := find_column(fields, *PATIENT_COLUMNS):
        named = fields[column].mask(default.map(barcodes.as_barcode).notna(), default)
        named = _join_pairs(cohort, named, tissue)
    else:
        return default
    named = named.mask(named.map(is_missing), default)
    return named.groupby(named.str.casefold()).transform("min")


def _join_pairs(cohort: str, named: pd.Series, tissue: pd.Series) -> pd.Series:
    """Ids such as 212A and 212B are one patient if they are exactly one tumour and one normal."""
    stems = named.str.replace(r"(?<=\d)[-_ ]?[A-Za-z]$", "", regex=True)
    pairs = tissue.groupby(stems).transform(lambda kinds: sorted(kinds) == ["normal", "tumor"])
    joined = pairs.astype(bool) & (stems != named) & ~named.duplicated(keep=False)
    if joined.any():
        note(
            f"Cohort {cohort}: {stems[joined].nunique()} tumour and normal pairs whose patient ids "
            "differ only in a last letter count as one patient each."
        )
    return named.mask(joined, stems)
