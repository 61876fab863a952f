"""All the tables of a study's report."""

from hubsieve.report.contents import biology, genes, prediction, samples
from hubsieve.report.results import Results
from hubsieve.report.sections import SECTIONS
from hubsieve.report.table import Table


def main_tables(results: Results) -> list[Table]:
    """Those that have rows, in the order of their sections."""
    topics = (prediction, genes, biology, samples) if results.answered else (samples,)
    tables = [table for topic in topics for table in topic.tables(results) if len(table.rows)]
    return sorted(tables, key=lambda table: list(SECTIONS).index(table.section))
