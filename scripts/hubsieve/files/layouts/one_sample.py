"""One sample's several measures: GDC's STAR and miRNA files, salmon, kallisto, RSEM, StringTie."""

from hubsieve.files.layouts.columns import gene_columns, value_columns
from hubsieve.files.layouts.layout import Head, Layout
from hubsieve.files.layouts.measures import choose_measure, is_measure


def recognise(head: Head) -> Layout | None:
    table = head.table
    columns = value_columns(table, 0 if is_measure(table.header[0]) else 1)
    measures = {table.header[index]: index for index in columns if is_measure(table.header[index])}
    if 2 * len(measures) <= len(columns):
        return None
    measure = choose_measure(measures, head)
    genes = gene_columns(table, (i for i in range(len(table.header)) if i not in columns))
    return Layout(table, genes, {measures[measure]: ""}, measure)
