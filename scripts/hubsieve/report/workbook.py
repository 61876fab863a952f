"""The main tables as an Excel workbook. Text stays text: no formula, link or date is made of it."""

import math
from collections.abc import Iterable

import pandas as pd
import xlsxwriter
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from hubsieve.files import store
from hubsieve.report.p_values import SMALLEST_P, holds_p
from hubsieve.report.table import Table

FORMATS = {
    "bold": {"bold": True},
    "text": {"num_format": "@"},
    "p": {"num_format": "[<0.001]0.0E+00;0.0000"},
    # Still a number, so that it sorts and filters with the others.
    "smallest p": {"num_format": '"<"0E+00'},
}


def write_workbook(tables: Iterable[Table], simulated: bool, path: store.StrPath) -> None:
    with store.atomic(path) as partial, xlsxwriter.Workbook(partial, {"in_memory": True}) as book:
        formats = {name: book.add_format(look) for name, look in FORMATS.items()}
        contents = book.add_worksheet("Contents")
        contents.set_column(0, 0, 26)
        contents.write_string(0, 0, "Simulated data" if simulated else "Contents", formats["bold"])
        for number, table in enumerate(tables, start=1):
            contents.write_string(number, 0, table.name)
            contents.write_string(number, 1, table.about)
            _fill_sheet(book.add_worksheet(table.name), table.rows, formats)


def _fill_sheet(sheet: Worksheet, rows: pd.DataFrame, formats: dict[str, Format]) -> None:
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, len(rows), rows.shape[1] - 1)
    for column, (name, values) in enumerate(rows.reset_index(drop=True).items()):
        sheet.set_column(column, column, 44 if name == "term" else max(14, len(name) + 4))
        sheet.write_string(0, column, name, formats["bold"])
        is_p = holds_p(name)
        for place, value in values.dropna().astype(object).items():
            row = place + 1
            if isinstance(value, str):
                sheet.write_string(row, column, value, formats["text"])
            elif is_p:
                look = formats["p" if value > SMALLEST_P else "smallest p"]
                sheet.write_number(row, column, max(value, SMALLEST_P), look)
            elif math.isfinite(value):
                sheet.write(row, column, value)
