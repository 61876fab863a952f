"""A cohort's sample table: sample, patient, cohort, tissue and every field of its sources."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from hubsieve.cohorts import barcodes
from hubsieve.cohorts.matching import best_match, match_key, read_keyed_table, records_for
from hubsieve.cohorts.patients import join_pairs, named_patients, names_patients, propose_rule
from hubsieve.cohorts.records import one_row_per_sample, stacked
from hubsieve.cohorts.tissue import describe, find_tissue, with_metastases
from hubsieve.files.rows import plain
from hubsieve.files.series_matrix import SeriesMatrix
from hubsieve.messages import InputError, caution, listing, note
from hubsieve.settings.cohorts import CohortSettings, GeoCohort, XenaCohort

OWN_COLUMNS = ("sample", "patient", "cohort", "tissue")
NO_PATIENTS = "names no patients, so each sample counts as a patient of its own."


@dataclass(frozen=True)
class SampleTable:
    samples: pd.DataFrame
    records: dict[Path, pd.DataFrame]  # Each source's rows, before repeats were settled.


def keyed_tables(files: Mapping[str, Path], role: str) -> dict[Path, pd.DataFrame]:
    """Those of a role that takes a list: samples, samples_2 and so on."""
    return {path: read_keyed_table(path) for name, path in files.items() if name.startswith(role)}


def source_tables(
    files: Mapping[str, Path], settings: CohortSettings, series: SeriesMatrix | None
) -> dict[Path, pd.DataFrame]:
    """The tables that describe a cohort's samples. One's own fields replace a series'."""
    tables = keyed_tables(files, "samples")
    if series is None:
        return tables
    fields = series.fields()
    found = set(fields.get("platform_id", []))
    wanted = settings.platform if isinstance(settings, GeoCohort) else None
    if found and wanted and wanted not in found:
        raise InputError(
            f"{series.path} is on {listing(found)}, not {wanted}. Correct the cohort's platform."
        )
    return {series.path: fields, **tables}


def sample_table(
    cohort: str,
    samples: pd.Index,
    tables: Mapping[Path, pd.DataFrame],
    settings: CohortSettings,
    series: Path | None,
) -> SampleTable:
    patients = pd.Series(samples.map(barcodes.patient_of), samples)
    if len(tables) > 1:  # One table may name the patients that another describes.
        direct = {path: table for path, table in tables.items() if best_match(table, patients)}
        fields = _fields(_records(direct, patients, series), samples)
        patients = named_patients(cohort, fields, settings.patient)
    records = _records(tables, patients, series)
    for path, table in tables.items():
        _say_what_is_unmatched(table, records[path], samples, path)
    fields = _fields(records, samples)
    tissue = find_tissue(cohort, fields, settings.tissue)
    patients = named_patients(cohort, fields, settings.patient)
    if settings.tissue is None:
        melanoma = isinstance(settings, XenaCohort) and settings.project == "SKCM"
        tissue = with_metastases(cohort, tissue, melanoma)
    if settings.patient is None and names_patients(fields):
        patients = join_pairs(cohort, patients, tissue)
    elif settings.patient is None and series:
        mend = propose_rule(fields) or "If any gave several, set the cohort's `patient`."
        caution(f"Cohort {cohort} {NO_PATIENTS} {mend}")
    own = pd.DataFrame({"sample": samples, "patient": patients, "cohort": cohort, "tissue": tissue})
    taken = {name: plain(name) for name in fields if plain(name) in OWN_COLUMNS}
    same = [n for n, o in taken.items() if fields[n].map(match_key).equals(own[o].map(match_key))]
    fields = fields.drop(columns=same).rename(columns={name: f"source_{name}" for name in taken})
    return SampleTable(pd.concat([own, fields], axis=1), records)


def list_fields(cohort: str, files: Mapping[str, Path], settings: CohortSettings) -> str:
    """Each table's fields and values, and a rule for the patients if none names them."""
    series = SeriesMatrix(files["series"]) if "series" in files else None
    tables = list(source_tables(files, settings, series).values())
    parts = [describe(cohort, table) for table in tables]
    if series and not (settings.patient or any(map(names_patients, tables))):
        parts.append(f"{cohort} {NO_PATIENTS} {propose_rule(tables[0])}".strip())
    return "\n".join(parts) or f"{cohort} has no sample table."


def _records(
    tables: Mapping[Path, pd.DataFrame], patients: pd.Series, series: Path | None
) -> dict[Path, pd.DataFrame]:
    records = {path: records_for(table, patients, path) for path, table in tables.items()}
    if series in records:
        own = [name for path, table in tables.items() if path != series for name in table]
        records[series] = records[series].drop(columns=own, errors="ignore")
    return records


def _fields(records: Mapping[Path, pd.DataFrame], samples: pd.Index) -> pd.DataFrame:
    if not records:
        return pd.DataFrame(index=samples)
    fields = one_row_per_sample(stacked(records), listing(path.name for path in records))
    return fields.reindex(samples).fillna("")


def _say_what_is_unmatched(
    table: pd.DataFrame, records: pd.DataFrame, samples: pd.Index, path: Path
) -> None:
    if len(absent := samples.difference(records.index.get_level_values("sample"))):
        note(f"{path.name} has no row for {len(absent):,} samples: {listing(absent)}.")
    if unused := len(table) - records.index.get_level_values("line").nunique():
        note(f"{path.name}: {unused:,} rows belong to no sample of the matrix.")
