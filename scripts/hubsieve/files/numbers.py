"""Numbers as people write them: decimal commas, thousands marks and words for 'missing'."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from hubsieve.messages import InputError

MISSING = frozenset(
    {"", "na", "n/a", "#n/a", "nan", "null", "-", "--", "'--", ".", "?", "<na>"}
    | {"[not available]", "[not applicable]", "[unknown]", "[discrepancy]", "[not evaluated]"}
    | {"not reported", "not available", "not applicable", "not allowed to collect", "[pending]"}
    | {"[not reported]", "[completed]"}
)
NUMBER = re.compile(r"[-+−]?(?=[.,]?\d)[\d.,'\s]+(e[-+]?\d+)?|[-+]?inf", re.IGNORECASE)
GROUPED = re.compile(r"[-+−]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
DOT_GROUPED = re.compile(r"[-+−]?[1-9]\d{0,2}(\.\d{3})+(,\d+)?")
SPACE_GROUPED = re.compile(r"(?<=\d)['\s](?=\d{3}\b)")


def is_missing(cell: str) -> bool:
    return cell.strip().casefold() in MISSING


def is_number(cell: str) -> bool:
    return NUMBER.fullmatch(cell.strip()) is not None


def has_decimal_comma(cells: Iterable[str], where: object) -> bool:
    """Whether commas in these cells mark decimals rather than thousands."""
    doubtful, thousands, whole = "", False, False
    for cell in map(str.strip, cells):
        if "," not in cell:
            thousands |= "." in cell and is_number(cell)
            whole |= cell.isdigit() and cell != "0"
        elif GROUPED.fullmatch(cell):
            thousands |= "." in cell or cell.count(",") > 1
            doubtful = cell
        elif is_number(cell):
            return True
    if doubtful and not thousands and whole:
        raise InputError(
            f"{where}: '{doubtful}' may have a decimal comma or a thousands mark. Save the file "
            "with decimal points and without thousands marks."
        )
    # Counts with thousands marks would include some below 1,000, which have no comma.
    return bool(doubtful) and not thousands


def require_no_thousands_points(cells: Iterable[str], where: object) -> None:
    """For counts and days, where 1.234 among whole numbers below 1,000 may well mean 1234."""
    numbers = [cell.strip() for cell in cells if is_number(cell)]
    pointed = [cell for cell in numbers if "." in cell and "," not in cell]
    whole = [cell for cell in numbers if cell.isdigit()]
    grouped = bool(pointed) and all(map(DOT_GROUPED.fullmatch, pointed))
    if grouped and whole and max(map(len, whole)) in (2, 3):
        raise InputError(
            f"{where}: '{pointed[0]}' may have a decimal point or a thousands mark. Save the file "
            "without thousands marks, or give its fractions another number of decimals."
        )


def to_number(cell: str, decimal_comma: bool) -> float:
    """Raises ValueError for a cell that is no number in this convention."""
    cell = SPACE_GROUPED.sub("", cell.strip()).replace("−", "-")
    if is_missing(cell):
        return np.nan
    if not decimal_comma:
        return float(cell.replace(",", "") if GROUPED.fullmatch(cell) else cell)
    if "." in cell and not DOT_GROUPED.fullmatch(cell):
        raise ValueError(cell)
    return float(cell.replace(".", "").replace(",", "."))


def parse_column(column: pd.Series, where: object) -> pd.Series:
    """A column of a table that is indexed by line."""
    distinct = column.drop_duplicates()
    decimal_comma, numbers = has_decimal_comma(distinct, where), {}
    for line, cell in distinct.items():
        try:
            numbers[cell] = to_number(cell, decimal_comma)
        except ValueError:
            raise not_a_number(where, line, str(column.name), cell) from None
    return column.map(numbers).astype(float)


def not_a_number(where: object, line: object, column: str, cell: str) -> InputError:
    return InputError(
        f"{where}, line {line}, column '{column}': '{cell}' is not a number like the others. "
        "Correct it, or leave the cell empty if the value is missing."
    )
