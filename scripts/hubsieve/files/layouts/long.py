"""A long table: a row for each gene in each sample."""

import re

from hubsieve.files.layouts.columns import gene_columns, is_annotation, value_columns
from hubsieve.files.layouts.layout import Head, Layout
from hubsieve.files.layouts.measures import choose_measure, is_measure
from hubsieve.files.rows import plain

# Best first. R's melt and pivot_longer make up the names of the last kind.
SAMPLE_COLUMNS = (
    r"(submitted|icgc)?samples?(ids?|name|barcode)?",
    r"(aliquot)?barcode|run|library|gsm|geoaccession",
    r"(patient|subject|case)(id)?",
    r"variable|var2",
)
GENE_COLUMNS = re.compile(r"var1|.*(gene|symbol|probe|feature|mirna|transcript|ensembl|entrez).*")


def recognise(head: Head) -> Layout | None:
    table = head.table
    names = [plain(name) for name in table.header]
    samples = [i for kind in SAMPLE_COLUMNS for i, n in enumerate(names) if re.fullmatch(kind, n)]
    if not samples and names[-2:] == ["name", "value"]:
        samples = [len(names) - 2]
    genes = [
        index
        for index, name in enumerate(names)
        if GENE_COLUMNS.fullmatch(name) and (index in table.texts or is_annotation(name))
    ]
    if not samples or not genes:
        return None
    columns = {table.header[i]: i for i in value_columns(table, 0) if i not in samples and names[i]}
    measures = [name for name in columns if is_measure(name)]
    if not measures and len(columns) != 1:
        return None
    measure = choose_measure(measures, head) if measures else next(iter(columns))
    return Layout(table, gene_columns(table, genes), {columns[measure]: ""}, measure, samples[0])
