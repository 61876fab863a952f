"""Data for a page's script: JSON, gzipped so that the page can be mailed, in base64."""

import base64
import gzip
import json
from typing import Any

import numpy as np
import pandas as pd

from hubsieve.report.p_values import SMALLEST_P, holds_p

# More than are shown, so that a filter such as p<0.05 keeps a p of 0.049996.
FILTER_DIGITS = 6


def packed(data: object) -> str:
    text = json.dumps(data, separators=(",", ":"), allow_nan=False)
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=6, mtime=0)).decode()


def packed_table(rows: pd.DataFrame) -> str:
    return packed(columns_of(rows, FILTER_DIGITS))


def columns_of(rows: pd.DataFrame, digits: int) -> list[dict[str, Any]]:
    """Each column's name, kind and values. A missing value is None."""
    columns = []
    for name, values in rows.items():
        known = values.dropna().infer_objects()
        kind = _kind(str(name), known)
        cells = np.full(len(values), None)
        cells[values.notna()] = _cells(known, kind, digits)
        columns.append({"name": str(name), "kind": kind, "values": cells.tolist()})
    return columns


def _kind(name: str, known: pd.Series) -> str:
    if pd.api.types.is_bool_dtype(known):
        return "flag"
    if pd.api.types.is_numeric_dtype(known):
        return "p" if holds_p(name) else "number"
    return "list" if known.astype(str).str.contains(r";\S").any() else "text"


def _cells(known: pd.Series, kind: str, digits: int) -> list[Any]:
    if kind == "flag":
        return known.tolist()
    if kind in ("text", "list"):
        return known.astype(str).tolist()
    if kind == "p":
        known = known.clip(lower=SMALLEST_P)
    return [_rounded(number, digits) for number in known.astype(float).tolist()]


def _rounded(number: float, digits: int) -> float | None:
    if abs(number) == np.inf:
        return None
    if number.is_integer() and abs(number) < 1e15:
        return int(number)  # A count or a rank keeps every digit.
    return float(f"{number:.{digits}g}")
