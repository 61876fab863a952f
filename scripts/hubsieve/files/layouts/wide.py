"""A column for each sample among columns about the gene: featureCounts, cBioPortal, Xena, GEO."""

import re

from hubsieve.files.layouts.columns import (
    ENSEMBL_GENE,
    SYMBOL_COLUMNS,
    gene_columns,
    is_annotation,
    value_columns,
)
from hubsieve.files.layouts.layout import Head, Layout, Preview
from hubsieve.files.numbers import is_number
from hubsieve.files.rows import plain
from hubsieve.messages import InputError, listing

DECIMAL = re.compile(r"-?\d+[.,]\d*[1-9]\d*")
SHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")
CORNER = re.compile(
    r"|x|unnamed0|(column|var)1|\D*(gene|symbol|sample|patient|probe|name|ref|feature|index|mirna)\D*"
)


def recognise(head: Head) -> Layout:
    table, path = head.table, head.grid.path
    columns = value_columns(table)
    if lacks_header(table, columns):
        raise InputError(
            f"{path}: the header is missing, as the first row ({listing(table.header, 4)}) holds "
            "values. Add a row with `gene` and the samples' names; if those numbers are the names, "
            "call the first column `gene`."
        )
    if _starts_with_values(table, columns):
        if not table.texts:
            raise InputError(
                f"{path}: the first column holds values. Put gene ids there, under `gene`."
            )
        columns = [0, *columns]
    if not columns:
        raise InputError(
            f"{path} has no column of a sample's values under its header "
            f"({listing(table.header, 6)}). It needs gene ids in the first column and a column of "
            "numbers for each sample."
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
    numeric = 2 * sum(is_number(name) or bool(SHEET_ERROR.fullmatch(name)) for name in names) > len(
        names
    )
    first = table.header[0]
    return not _is_corner(first) and (numeric or ENSEMBL_GENE.fullmatch(first) is not None)


def _is_corner(name: str) -> bool:
    return name == "...1" or CORNER.fullmatch(plain(name)) is not None or is_annotation(plain(name))


def _starts_with_values(table: Preview, columns: list[int]) -> bool:
    """Whole numbers in front may be ids or row numbers, unless the column looks like the others."""
    if _is_corner(table.header[0]) or 0 in table.texts:
        return False
    named_genes = any(plain(table.header[index]) in SYMBOL_COLUMNS for index in table.texts)
    genes_right = named_genes and bool(columns) and columns[0] < min(table.texts)
    cells = table.cells(0)
    like_a_sample = re.search(r"\d", table.header[0]) is not None or "0" in cells[1:]
    return genes_right or like_a_sample or table.mostly(0, DECIMAL.fullmatch)
