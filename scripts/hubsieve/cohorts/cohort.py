"""Read a cohort of any source into the common form."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from hubsieve.cohorts import follow_up
from hubsieve.cohorts.layer import Layer, read_layer
from hubsieve.cohorts.matching import id_columns, read_keyed_table, rows_for
from hubsieve.cohorts.samples import sample_table, source_tables
from hubsieve.messages import note
from hubsieve.settings.cohorts import CohortSettings, MirnaSettings


@dataclass(frozen=True)
class Cohort:
    layer: Layer
    samples: pd.DataFrame
    survival: pd.DataFrame


def read_cohort(
    name: str, files: Mapping[str, Path], settings: CohortSettings, symbols: pd.DataFrame
) -> Cohort:
    """`files` holds a path for each role: expression, series, counts, annotation, samples..."""
    tables = source_tables(files, settings)
    listed = [i for table in tables.values() for c in id_columns(table)[:1] for i in table[c]]
    layer = read_layer(files, settings, listed, symbols)
    samples = sample_table(name, layer.expression.columns, tables, settings)
    note(f"Cohort {name} has {len(layer.expression):,} genes and {len(samples):,} samples.")
    survival = pd.DataFrame(columns=follow_up.COLUMNS)
    if settings.survival:
        path = files.get("survival", Path(f"the sample fields of {name}"))
        table = read_keyed_table(path, settings) if "survival" in files else samples
        survival = follow_up.read_follow_up(table, samples["patient"], settings.survival, path)
    return Cohort(layer, samples, survival)


def read_mirna(path: Path, settings: MirnaSettings, samples: pd.Index) -> pd.DataFrame:
    """log2 values of those of the cohort's samples that have miRNA."""
    matrix = read_layer({"expression": path}, settings, samples, pd.DataFrame()).expression
    listed = pd.DataFrame({"sample": matrix.columns})
    columns = rows_for(listed, samples.to_series(), path).dropna().astype(int)
    if extra := matrix.shape[1] - len(columns):
        note(f"{path.name}: {extra:,} samples have miRNA but no RNA, and are left out.")
    return matrix.iloc[:, columns].set_axis(columns.index, axis=1)
