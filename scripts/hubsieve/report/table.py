"""A table as the page and the workbook show it."""

from dataclasses import dataclass

import pandas as pd

from hubsieve.multiomics.registry import METHODS as MULTIOMICS
from hubsieve.prognosis.risk_model import MODEL_TITLES
from hubsieve.report.results import TITLES


@dataclass(frozen=True)
class Table:
    name: str  # Also the sheet's name.
    section: str
    about: str
    rows: pd.DataFrame
    open: bool = False  # Whether the page shows it unfolded.


def titled(table: pd.DataFrame) -> pd.DataFrame:
    """With methods and signatures under their titles."""
    named = table.columns.intersection(
        ["method", "signature", "other", "size", "model", "baseline"]
    )
    return table.replace({column: {**TITLES, **MULTIOMICS, **MODEL_TITLES} for column in named})
