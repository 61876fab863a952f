"""Read a cohort of any source into the common form."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from hubsieve.cohorts import follow_up
from hubsieve.cohorts.layer import Layer, read_layer
from hubsieve.cohorts.matching import records_for
from hubsieve.cohorts.samples import keyed_tables, sample_table, source_tables
from hubsieve.files.series_matrix import SeriesMatrix
from hubsieve.messages import InputError, caution, note
from hubsieve.settings.cohorts import CohortSettings, XenaCohort

# Samples in HiSeqV2 and on the GDC hub, where the first lacks over a quarter.
FEWER_IN_HISEQ = {"UCEC": (201, 585), "COAD": (329, 514), "READ": (105, 177), "OV": (308, 429)}


@dataclass(frozen=True)
class Cohort:
    layer: Layer
    samples: pd.DataFrame
    survival: pd.DataFrame


def read_cohort(
    name: str, files: Mapping[str, Path], settings: CohortSettings, symbols: pd.DataFrame
) -> Cohort:
    """`files` holds a path for each role: expression, series, counts, annotation, samples..."""
    series = SeriesMatrix(files["series"]) if "series" in files else None
    if series and "annotation" in files and files["annotation"].samefile(series.path):
        # NCBI's counts need none: HGNC names their genes.
        files = {role: path for role, path in files.items() if role != "annotation"}
    tables, followed = source_tables(files, settings, series), keyed_tables(files, "survival")
    layer = read_layer(files, settings, [*tables.values(), *followed.values()], symbols, series)
    found = sample_table(name, layer.expression.columns, tables, settings, files.get("series"))
    samples = found.samples
    note(f"Cohort {name} has {len(layer.expression):,} genes and {len(samples):,} samples.")
    _say_if_gdc_has_more(name, settings)
    if not settings.survival:
        return Cohort(layer, samples, pd.DataFrame(columns=follow_up.COLUMNS))
    records = {path: records_for(t, samples["patient"], path) for path, t in followed.items()}
    if not (records or found.records):
        raise InputError(f"Cohort {name} has no table to hold its survival. Set survival.file.")
    survival = follow_up.read_follow_up(records or found.records, samples.index, settings.survival)
    return Cohort(layer, samples, survival)


def _say_if_gdc_has_more(name: str, settings: CohortSettings) -> None:
    if not isinstance(settings, XenaCohort):
        return
    if settings.hub == "tcga" and settings.project in FEWER_IN_HISEQ:
        here, there = FEWER_IN_HISEQ[settings.project]
        caution(
            f"Cohort {name}: HiSeqV2 has {here} samples of {settings.project}, and the GDC hub has "
            f"{there}. To use them all, set `hub: gdc` in the cohort."
        )
