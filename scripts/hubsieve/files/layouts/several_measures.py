"""Columns that name a sample and a measure: Illumina's `A.AVG_Signal`, or `A_count`, `A_fpkm`."""

from collections import defaultdict

from hubsieve.files.layouts.columns import gene_columns, value_columns
from hubsieve.files.layouts.layout import Head, Layout
from hubsieve.files.layouts.measures import MEASURES, SIGNALS, choose_measure, sample_and_measure
from hubsieve.files.rows import plain


def recognise(head: Head) -> Layout | None:
    table = head.table
    columns = value_columns(table)
    measures: dict[str, dict[int, str]] = defaultdict(dict)
    for index in columns:
        sample, measure = sample_and_measure(table.header[index])
        if measure:
            measures[plain(measure)][index] = sample
    samples = [sorted(named.values()) for named in measures.values()]
    side_by_side = any(samples.count(names) > 1 for names in samples)
    # Beside such columns, or GenomeStudio's signals, any other column is no sample.
    sure = side_by_side or "avgsignal" in measures or sum(map(len, samples)) == len(columns)
    if not sure or not measures.keys() & MEASURES:
        return None
    measure = choose_measure(measures, head)
    values = measures[measure]
    if len(measures) == 1 and measure not in SIGNALS:
        values = {index: table.header[index] for index in values}  # As a sample sheet may have it.
    genes = gene_columns(table, (i for i in range(len(table.header)) if i not in columns))
    return Layout(table, genes, values, measure)
