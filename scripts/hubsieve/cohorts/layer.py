"""One matrix of a cohort, RNA or miRNA, brought to the common form."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from hubsieve.cohorts import scale as scales
from hubsieve.cohorts.annotation import to_symbols
from hubsieve.cohorts.barcodes import one_column_per_sample
from hubsieve.cohorts.cleaning import drop_empty_samples, fill_missing, one_row_per_gene
from hubsieve.cohorts.orientation import genes_in_rows
from hubsieve.files.matrices import read_matrix
from hubsieve.files.series_matrix import SeriesMatrix
from hubsieve.messages import InputError, listing, note
from hubsieve.references.symbols import settle_names
from hubsieve.settings.cohorts import LayerSettings

# Rows that HTSeq, STAR and spreadsheets add below or above the genes.
SUMMARY_ROW = r"__\w+|N_(unmapped|multimapping|noFeature|ambiguous)|(?i:(grand )?total|sum)"


@dataclass(frozen=True)
class Layer:
    expression: pd.DataFrame  # log2, genes by samples, both sorted
    counts: pd.DataFrame  # the same shape, or empty


def read_layer(
    files: Mapping[str, Path],
    settings: LayerSettings,
    known_samples: Iterable[str],
    symbols: pd.DataFrame,
) -> Layer:
    path, matrix, scale = _read_values(files, settings, known_samples)
    where = path.name
    if (summary := matrix.index.str.fullmatch(SUMMARY_ROW)).any():
        note(f"{where}: rows of totals were dropped: {listing(matrix.index[summary])}.")
        matrix = matrix[~summary]
    matrix = matrix.where(np.isfinite(matrix))
    matrix = drop_empty_samples(one_column_per_sample(matrix, where), where)
    if offset := settings.log2_offset:
        matrix = scales.undo_log2(matrix, offset, where)
    matrix.index = _gene_names(matrix.index, files.get("annotation"), symbols, where)
    scales.check_scale(matrix.to_numpy(), scale, str(path))
    if scale == "counts":
        counts = one_row_per_gene(fill_missing(matrix, where), "sum", where)
        counts = drop_empty_samples(counts, where)
        counts = counts.round() if settings.round_counts else _round_filled(counts, matrix)
        return Layer(scales.log2_of_counts(counts), counts)
    if scale == "linear":
        matrix = scales.log2_of_linear(matrix, "series" in files, where)
    return Layer(one_row_per_gene(fill_missing(matrix, where), "mean", where), pd.DataFrame())


def _round_filled(counts: pd.DataFrame, original: pd.DataFrame) -> pd.DataFrame:
    """A median that filled a gap must not make whole counts fractional."""
    return counts if (original.to_numpy() % 1 > 0).any() else counts.round()


def _read_values(
    files: Mapping[str, Path], settings: LayerSettings, known_samples: Iterable[str]
) -> tuple[Path, pd.DataFrame, str]:
    scale = settings.scale
    if "series" in files and (series := SeriesMatrix(files["series"])).has_values:
        matrix = series.values()
        if not scale:
            scale = "linear" if scales.geo2r_says_linear(matrix.to_numpy()) else "log2"
            note(f"{series.path.name}: GEO2R's rule finds the values to be on the {scale} scale.")
        return series.path, matrix, scale
    path = files.get("expression") or files.get("counts")
    if path is None:
        raise InputError(
            f"{files['series']} has no values, as is usual for sequencing. Give the cohort the "
            "series' `accession` to download NCBI's counts file, or a `counts` file."
        )
    matrix = read_matrix(path, prefer_symbols="annotation" not in files)
    matrix = genes_in_rows(matrix, known_samples, settings.samples_in, path.name)
    return path, matrix, scale or "counts"


def _gene_names(
    ids: pd.Index, annotation: Path | None, symbols: pd.DataFrame, where: str
) -> pd.Index:
    names = to_symbols(ids, annotation, where) if annotation else ids
    return settle_names(names, symbols, where)
