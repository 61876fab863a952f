"""The main tables as an Excel workbook. Text stays text: no formula, link or date is made of it."""

import math
from collections.abc import Iterable

import xlsxwriter

from hubsieve.files import store
from hubsieve.report.tables import Table


def write_workbook(tables: Iterable[Table], simulated: bool, path: store.StrPath) -> None:
    with store.atomic(path) as partial, xlsxwriter.Workbook(partial, {"in_memory": True}) as book:
        bold, as_text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
        contents = book.add_worksheet("Contents")
        contents.set_column(0, 0, 26)
        contents.write_string(0, 0, "Simulated data" if simulated else "Contents", bold)
        for number, table in enumerate(tables, start=1):
            contents.write_string(number, 0, table.name)
            contents.write_string(number, 1, table.about)
            sheet = book.add_worksheet(table.name)
            sheet.freeze_panes(1, 1)
            sheet.autofilter(0, 0, len(table.rows), table.rows.shape[1] - 1)
            for column, (name, values) in enumerate(table.rows.items()):
                sheet.set_column(column, column, 44 if name == "term" else max(14, len(name) + 4))
                sheet.write_string(0, column, name, bold)
                for row, value in enumerate(values.tolist(), start=1):
                    if isinstance(value, str):
                        sheet.write_string(row, column, value, as_text)
                    elif value is not None and math.isfinite(value):
                        sheet.write(row, column, value)
