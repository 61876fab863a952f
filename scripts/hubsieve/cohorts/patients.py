"""Which samples come from one patient."""

import re

import pandas as pd

from hubsieve.cohorts import barcodes
from hubsieve.cohorts.matching import PATIENT_COLUMNS
from hubsieve.files.numbers import is_missing
from hubsieve.files.tables import find_column, require_column
from hubsieve.messages import InputError, note
from hubsieve.settings.cohorts import PatientRule

TELLING_FIELDS = ("title", "source_name", "description", "sample")
# Where titles usually name the patient. Of patterns that pair as many samples, the first wins.
PATTERNS = (
    r"(?i)(?:patient|subject|donor|case|pt)[ _#:-]*(\d+)",
    r"(\d+)\D*$",
    r"^\D*(\d+)",
    r"^([^ _,-]+)",
    r"([^ _,-]+)$",
    r"(\d+[-_]\d+)",
    r"^(?P<word>[A-Za-z]+)[ _,-]\D*(?P<number>\d+)",
)
MOST_SAMPLES_PER_PATIENT = 4


def named_patients(cohort: str, fields: pd.DataFrame, rule: PatientRule | None) -> pd.Series:
    """By the rule, a barcode or a patient column; else each sample is its own."""
    default = pd.Series(fields.index.map(barcodes.patient_of), fields.index)
    if rule:
        where, mend = f"Cohort {cohort}", "Correct its patient.field."
        fields = fields if find_column(fields, "sample") else fields.assign(sample=fields.index)
        named = _extract(fields[require_column(fields, [rule.field], where, mend)], rule.pattern)
        if not named.any():
            raise InputError(f"{where}: patient.pattern matches no value of '{rule.field}'.")
    elif column := find_column(fields, *PATIENT_COLUMNS):
        # GDC's sample sheet repeats the case for each aliquot that was pooled.
        named = fields[column].str.replace(r"^([^,]+)(, \1)+$", r"\1", regex=True)
        named = named.mask(default.map(barcodes.as_barcode).notna(), default)
    else:
        return default
    named = named.mask(named.map(is_missing), default)
    return named.sort_values().groupby(named.str.casefold()).transform("first")[named.index]


def join_pairs(cohort: str, named: pd.Series, tissue: pd.Series) -> pd.Series:
    """Ids such as 212A and 212B are one patient if they are exactly one tumour and one normal."""
    stems = named.str.replace(r"(?<=\d)[-_ ]?[A-Za-z]$", "", regex=True)
    kinds = pd.DataFrame({"tumor": tissue == "tumor", "normal": tissue == "normal", "any": True})
    pairs = (kinds.groupby(stems).transform("sum") == [1, 1, 2]).all(axis=1)
    joined = pairs & (stems != named) & ~named.duplicated(keep=False)
    if joined.any():
        note(
            f"Cohort {cohort}: {stems[joined].nunique()} tumour and normal pairs whose patient ids "
            "differ only in a last letter count as one patient each."
        )
    return named.mask(joined, stems)


def names_patients(fields: pd.DataFrame) -> bool:
    barcoded = any(map(barcodes.as_barcode, map(str, fields.index)))
    return barcoded or find_column(fields, *PATIENT_COLUMNS) is not None


def propose_rule(fields: pd.DataFrame) -> str:
    """Words and YAML for the pattern that puts most samples into small groups; '' if none does."""
    best, most = "", 1
    for field in filter(None, (find_column(fields, name) for name in TELLING_FIELDS)):
        for pattern in PATTERNS:
            named = _extract(fields[field], pattern)
            sizes = named[named != ""].value_counts()
            shared = sizes[sizes > 1]
            plausible = 2 * shared.sum() >= len(fields) and sizes.max() <= MOST_SAMPLES_PER_PATIENT
            if plausible and len(shared) > most:
                example = fields.loc[named == min(shared.index), field]
                most = len(shared)
                best = (
                    f"If {' and '.join(map(repr, example))} come from one patient, add this to the "
                    f"cohort; it finds {len(sizes):,} patients: "
                    f"patient: {{field: {field}, pattern: '{pattern}'}}"
                )
    return best


def _extract(cells: pd.Series, pattern: str) -> pd.Series:
    """The pattern's named groups joined; else its last group; else all that it matches."""
    compiled = re.compile(pattern)

    def part(cell: str) -> str:
        match = compiled.search(cell)
        if match is None:
            return ""
        named = filter(None, match.groupdict().values())
        return "-".join(named) or match[compiled.groups] or ""

    return cells.map(part)
