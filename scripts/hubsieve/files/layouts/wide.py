"""A column for each sample among columns about the gene: featureCounts, cBioPortal, Xena, GEO."""

import re

from hubsieve.files.layouts.columns import (
    SYMBOL_COLUMNS,
    gene_columns,
    is_annotation,
    value_columns,
)
from hubsieve.files.layouts.layout import Head, Layout, Preview
from hubsieve.files.numbers import is_missing, is_number
from hubsieve.files.rows import plain
from hubsieve.messages import InputError, listing

DECIMAL = re.compile(r"-?\d+[.,]\d*[1-9]\d*")
CORNER = re.compile(r"|x|unnamed0|\D*(gene|symbol|sample|patient|probe|name|ref|feature|index)\D*")


def recognise(head: Head) -> Layout:
    table, path = head.table, head.grid.path
    columns = value_columns(table)
    if _starts_with_values(table, columns):
        if not table.texts:
            raise InputError(f"{path}: the first column holds values. Put gene ids there.")
        columns = [0, *columns]
    if not columns:
        raise InputError(
            f"{path} has no column of a sample's values under its header "
            f"({listing(table.header, 6)}). It needs gene ids in the first column and a column of "
            "numbers for each sample."
        )
    if lacks_header(table, columns):
        raise InputError(
            f"{path}: the header is missing, as the first row ({listing(table.header, 4)}) holds "
            "values. Add a row with `gene` and the samples' names; if those numbers are the names, "
            "call the first column `gene`."
        )
    if unnamed := [index for index in columns if not table.header[index]]:
        raise InputError(f"{path}: column {unnamed[0] + 1} has values but no name. Name it.")
    values = {index: table.header[index] for index in columns}
    others = [index for index in range(len(table.header)) if index not in values]
    if 0 in values:
        others.sort(key=lambda index: index not in table.texts)
    genes = gene_columns(table, others)
    return Layout(table, genes, values, may_be_transposed=len(genes.indexes) == 1)


def lacks_header(table: Preview, columns: list[int]) -> bool:
    """Whether the supposed header has numbers for names, and a gene rather than a corner."""
    names = [table.header[index] for index in columns]
    corner = plain(table.header[0])
    is_corner = CORNER.fullmatch(corner) or is_annotation(corner)
    numeric = any(map(is_number, names)) and all(is_number(n) or is_missing(n) for n in names)
    return numeric and not is_corner


def _starts_with_values(table: Preview, columns: list[int]) -> bool:
    """Whole numbers in front may be ids or row numbers, unless the genes stand further right."""
    first = plain(table.header[0])
    if not first or is_annotation(first) or 0 in table.texts:
        return False
    named_genes = any(plain(table.header[index]) in SYMBOL_COLUMNS for index in table.texts)
    genes_right = named_genes and bool(columns) and columns[0] < min(table.texts)
    return genes_right or table.mostly(0, DECIMAL.fullmatch)
