"""The words on the figures of risk models."""

import math

import pandas as pd

from hubsieve.prognosis.risk_model import MODEL_TITLES
from hubsieve.report.figures import style
from hubsieve.report.results import TITLES


def model_title(name: str) -> str:
    return style.short((TITLES | MODEL_TITLES).get(name, str(name)))


def place(row: pd.Series) -> str:
    """The cohort, and how its patients stand to the model."""
    return f"{style.short(str(row['cohort']), 22)}, {row['protocol'].replace('_', ' ')}"


def with_interval(row: pd.Series, column: str, form: str = ".2f") -> str:
    if math.isnan(row[column]):
        return "no estimate"
    if math.isnan(row["low"]):
        return f"{row[column]:{form}}"
    value, low, high = (
        f"{number:{form if number < 1000 else '.0e'}}" for number in row[[column, "low", "high"]]
    )
    return f"{value} ({low} to {high})"
