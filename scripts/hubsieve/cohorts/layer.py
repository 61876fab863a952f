"""One matrix of a cohort, RNA or miRNA, brought to the common form."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from hubsieve.cohorts import scale as scales
from hubsieve.cohorts.barcodes import one_column_per_sample
from hubsieve.cohorts.cleaning import (
    drop_empty_samples,
    drop_other_rows,
    fill_missing,
    one_row_per_gene,
)
from hubsieve.cohorts.gathering import Gatherer, files_in, side_by_side
from hubsieve.cohorts.genes import gene_names
from hubsieve.files.matrices import Matrix
from hubsieve.files.series_matrix import SeriesMatrix
from hubsieve.messages import InputError
from hubsieve.settings.cohorts import LayerSettings, MirnaSettings


@dataclass(frozen=True)
class Layer:
    expression: pd.DataFrame  # log2, genes by samples, both sorted
    counts: pd.DataFrame  # the same shape, or empty


def to_log2(matrix: Matrix, scale: str, where: str, each_alone: bool = False) -> pd.DataFrame:
    """For any scale but counts. A cohort's samples must share one transform, that of most."""
    values = matrix.values
    if scale == "log2":
        return values
    if scale == "intensity":
        return scales.log2_of_intensities(values, where)
    if matrix.adds_up:
        values = one_row_per_gene(values, "sum", where)
    ratios = np.zeros(values.shape[1], bool)
    if not (matrix.adds_up or matrix.from_geo):
        ratios[:] = [scales.are_ratios(column) for column in values.to_numpy().T]
    if not each_alone:
        ratios[:] = ratios.mean() > 0.5
    return scales.log2_of_linear(values, ratios, where)


def read_layer(
    files: Mapping[str, Path],
    settings: LayerSettings,
    tables: Sequence[pd.DataFrame],
    symbols: pd.DataFrame,
    series: SeriesMatrix | None = None,
) -> Layer:
    """`tables` are those that describe the samples."""
    path, matrix, scale = _read_values(files, settings, tables, series)
    where = path.name
    values, adds_up = drop_other_rows(matrix.values, where), matrix.adds_up
    del matrix  # Each step below frees the copy before it.
    values = drop_empty_samples(one_column_per_sample(values, where), where)
    if offset := settings.log2_offset:
        values = scales.undo_log2(values, offset, where)
    scales.check_scale(values, scale, str(path))
    values.index = gene_names(values.index, files.get("annotation"), symbols, where)
    if scale == "counts":
        values = drop_empty_samples(one_row_per_gene(values, "sum", where), where)
        return _count_layer(values.round() if settings.round_counts else values, where)
    values = to_log2(Matrix(values, adds_up=adds_up, from_geo=series is not None), scale, where)
    values = fill_missing(values, where)
    return Layer(one_row_per_gene(values, "mean", where), pd.DataFrame())


def _count_layer(counts: pd.DataFrame, where: str) -> Layer:
    """Each sample is scaled by its own counts alone, before any gap is filled."""
    expression = scales.log2_of_counts(counts)
    filled = fill_missing(counts, where)
    if filled is counts:
        return Layer(expression, counts)
    # A median that filled a gap must not make whole counts fractional.
    whole = not (counts > np.floor(counts)).any(axis=None)
    return Layer(fill_missing(expression, where), filled.round() if whole else filled)


def _read_values(
    files: Mapping[str, Path],
    settings: LayerSettings,
    tables: Sequence[pd.DataFrame],
    series: SeriesMatrix | None,
) -> tuple[Path, Matrix, str]:
    if series and series.has_values:
        values = series.values()
        scale = settings.scale or scales.guess_scale(values, series.path.name)
        return series.path, Matrix(values), series.scale_meant_by(scale)
    path = files.get("expression") or files.get("counts")
    if path is None:
        raise InputError(
            f"{files['series']} has no values, as is usual for sequencing. Give the cohort the "
            "series' `accession` to download NCBI's counts file, or a `counts` file."
        )
    scale = settings.scale or "counts"
    gatherer = Gatherer(scale, "annotation" in files, tables, settings.samples_in)
    if not path.is_dir():
        return path, gatherer.read_file(path), scale
    members = files_in(path, list(files.values()), isinstance(settings, MirnaSettings))
    return path, side_by_side(gatherer.read_files(members, path.name), path.name), scale
