"""Sample fields as numeric terms of a design: numbers, stage, and categories."""

import re
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from hubsieve.cohorts.tissue import fold
from hubsieve.files.numbers import is_missing, is_number, parse_column
from hubsieve.messages import InputError, listing, note

UNKNOWN = {"unknown", "not reported", "not available", "indeterminate", "gx", "tx", "nx", "mx"}
STAGE = re.compile(r"(?:stage)?[ _]*(iv|iii|ii|i|[0-4])(?:\.0)?[ _]?(?:[abcs]\d?|is|nos)?")
STAGE_NUMBERS = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "0": 0, "1": 1, "2": 2, "3": 3, "4": 4}
MOSTLY = 0.8
RARE_LEVEL = 5  # Patients; rarer levels are pooled.
SMALLEST_POOL = 3  # A smaller pool joins the commonest level.
MOST_LEVELS = 40


@dataclass(frozen=True)
class Covariate:
    """How one field becomes terms. It is learned once, and then applies to any sample."""

    name: str
    kind: Literal["number", "stage", "category"]
    levels: dict[str, list[str]]  # A category's terms, with the values that each stands for.

    @property
    def terms(self) -> list[str]:
        if self.kind == "category":
            return [f"{self.name}={level}" for level in self.levels]
        return [self.name]

    def encode(self, values: pd.Series) -> pd.DataFrame:
        """Samples by terms. A value that is unknown, or not of the field's kind, is missing."""
        values = known_values(values)
        if self.kind == "stage":
            return values.map(stage_number).to_frame(self.name)
        if self.kind == "number":
            numbers = values.where(values.map(is_number), "")
            return parse_column(numbers, f"The covariate '{self.name}'").to_frame(self.name)
        columns = [values.isin(members) for members in self.levels.values()]
        table = pd.DataFrame(dict(zip(self.terms, columns, strict=True)), values.index, dtype=float)
        return table.mask(values == "")


def known_values(values: pd.Series) -> pd.Series:
    """In one letter case, with '' for every way of saying that a value is not known."""
    folded = values.map(fold)
    return folded.mask(folded.map(is_missing) | folded.isin(UNKNOWN), "")


def stage_number(value: str) -> float:
    """The main stage, from 0 to 4, of `stage iib`, `2b` or `iiia`."""
    found = STAGE.fullmatch(value)
    return STAGE_NUMBERS[found[1]] if found else np.nan


def learn_covariate(name: str, values: pd.Series, patients: pd.Series) -> Covariate:
    values = known_values(values)
    given = values[values != ""]
    are_numbers = given.map(is_number).astype(bool).mean() > MOSTLY
    if given.map(stage_number).notna().mean() > MOSTLY and (
        "stage" in fold(name) or not are_numbers
    ):
        return Covariate(name, "stage", {})
    if are_numbers:
        return Covariate(name, "number", {})
    return Covariate(name, "category", _levels(name, given, patients[given.index]))


def _levels(name: str, values: pd.Series, patients: pd.Series) -> dict[str, list[str]]:
    """The commonest level is the reference, and has no term."""
    sizes = patients.groupby(values).nunique().sort_values(ascending=False, kind="stable")[1:]
    levels = {level: [level] for level in sorted(sizes.index[sizes >= RARE_LEVEL])}
    if len(levels) > MOST_LEVELS:
        raise InputError(
            f"The covariate '{name}' has over {MOST_LEVELS} levels. Group them, or make it the "
            "study's `batch`."
        )
    rare = sizes[sizes < RARE_LEVEL]
    if rare.sum() >= SMALLEST_POOL:
        levels[rare.index[0] if len(rare) == 1 else "(rare)"] = sorted(rare.index)
        if len(rare) > 1:
            note(f"Covariate {name}: the rare levels {listing(rare.index)} count as one.")
    elif len(rare):
        note(f"Covariate {name}: the rare {listing(rare.index)} joined the commonest level.")
    return levels
