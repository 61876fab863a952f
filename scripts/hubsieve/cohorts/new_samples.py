"""Samples for a finished model. No sample's values depend on the others that come with it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from hubsieve.cohorts import scale as scales
from hubsieve.cohorts.barcodes import one_column_per_sample
from hubsieve.cohorts.cleaning import drop_empty_samples, drop_other_rows, one_row_per_gene
from hubsieve.cohorts.gathering import Gatherer, files_in
from hubsieve.cohorts.genes import gene_names
from hubsieve.cohorts.layer import Layer, to_log2
from hubsieve.files.matrices import Matrix
from hubsieve.files.series_matrix import SeriesMatrix, is_series_matrix
from hubsieve.messages import InputError, listing


def read_new_samples(
    paths: Sequence[Path],
    scale: str,
    symbols: pd.DataFrame,
    annotation: Path | None = None,
    samples_in: str | None = None,
) -> Layer:
    """From files and folders of any format that a cohort takes. Gaps stay NaN."""
    if absent := [path for path in (*paths, annotation) if path and not path.exists()]:
        raise InputError(f"There is no file or folder {listing(absent)}. Correct the path.")
    where = listing((path.name for path in paths), 2)
    files = [file for path in paths for file in (files_in(path) if path.is_dir() else [path])]
    series = [SeriesMatrix(file) for file in files if is_series_matrix(file)]
    tables = [file for file in files if file not in {matrix.path for matrix in series}]
    gatherer = Gatherer(scale, annotation is not None, samples_in=samples_in)
    parts = [(matrix, scale) for matrix in gatherer.read_files(tables, where)]
    parts += [(Matrix(one.values(), from_geo=True), one.scale_meant_by(scale)) for one in series]
    layers = [_layer(matrix, kind, annotation, symbols, where) for matrix, kind in parts]
    expression = _joined([layer.expression for layer in layers], where)
    if scale != "counts":
        return Layer(expression, pd.DataFrame())
    return Layer(expression, _joined([layer.counts for layer in layers], where))


def _layer(
    matrix: Matrix, scale: str, annotation: Path | None, symbols: pd.DataFrame, where: str
) -> Layer:
    values = one_column_per_sample(drop_other_rows(matrix.values, where), where).dropna(how="all")
    values = drop_empty_samples(values, where, sparse_too=False)
    scales.check_scale(values, scale, where)
    values.index = gene_names(values.index, annotation, symbols, where)
    if scale == "counts":
        counts = one_row_per_gene(values, "sum", where)
        counts = drop_empty_samples(counts, where, sparse_too=False)
        return Layer(scales.log2_of_counts(counts), counts)
    logged = to_log2(replace(matrix, values=values), scale, where, each_alone=True)
    return Layer(one_row_per_gene(logged, "mean", where), pd.DataFrame())


def _joined(matrices: list[pd.DataFrame], where: str) -> pd.DataFrame:
    return one_column_per_sample(pd.concat(matrices, axis=1).sort_index(), where)
