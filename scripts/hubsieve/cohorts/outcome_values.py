"""A column of times as days, and one of statuses as events. Doubt needs the user's word."""

import re

import pandas as pd

from hubsieve.cohorts.endpoints import is_doubtful
from hubsieve.cohorts.tissue import fold
from hubsieve.files import numbers
from hubsieve.messages import InputError, listing
from hubsieve.settings.cohorts import SurvivalTable

DAYS = {"days": 1, "weeks": 7, "months": 365.25 / 12, "years": 365.25}
UNIT_WORDS = {
    "days": r"day|\bd\b",
    "weeks": r"week|\bwks?\b",
    "months": r"month|\b(m|mos?)\b",
    "years": r"year|\b(y|yrs?)\b",
}
LONGEST_USUAL_DAYS = 40 * 365.25  # No cohort follows most of its patients for longer.
UNKNOWN = ("unknown", "unk", "not known")
CODES = {
    **dict.fromkeys(("1", "true", "yes", "y"), 1),
    **dict.fromkeys(("0", "false", "no", "n"), 0),
}
WORDS = {
    **dict.fromkeys(("dead", "deceased", "died", "death", "event", "died of disease"), 1),
    **dict.fromkeys(("alive", "living", "censored", "censor"), 0),
}
OF_DEATH = {"died of other causes": 1}
OF_RELAPSE = {
    **dict.fromkeys(("recurred/progressed", "recurred", "recurrence", "relapse", "relapsed"), 1),
    **dict.fromkeys(("progressed", "progression"), 1),
    **dict.fromkeys(("diseasefree", "disease free", "progressionfree", "progression free"), 0),
    **dict.fromkeys(("not recurred", "no recurrence", "no relapse", "no progression"), 0),
}


def unit_in(name: str) -> str | None:
    words = re.sub(r"[\W_]+", " ", name.casefold())
    units = [unit for unit, pattern in UNIT_WORDS.items() if re.search(pattern, words)]
    return units[0] if len(units) == 1 else None


def in_days(column: pd.Series, unit: str | None, where: str) -> pd.Series:
    """`column` is indexed by line."""
    column = column.mask(column.map(fold).isin(UNKNOWN), "")
    time = numbers.parse_column(column, where)
    mend = "Say which it is in the cohort, as in survival: {file: ..., unit: months}."
    if unit is None and _may_be_months(time.dropna()):
        raise InputError(
            f"{where}, column '{column.name}': the name gives no unit, and times that end at "
            f"{time.max():g} may be days, months or years. {mend}"
        )
    if unit in (None, "days"):
        numbers.require_no_thousands_points(column.unique(), f"{where}, column '{column.name}'")
    days = time * DAYS[unit or "days"]
    if 2 * (days > LONGEST_USUAL_DAYS).sum() > days.count():
        raise InputError(
            f"{where}, column '{column.name}': times up to {time.max():g} are too long to be "
            f"{unit or 'days'} of follow-up. Name the right column, and its `unit`."
        )
    return days


def _may_be_months(time: pd.Series) -> bool:
    """Some cohorts were followed for 30 years, while few end within 16 months."""
    telling = len(time) >= 20 or (time % 1 > 0).mean() > 0.5
    return bool(time.max() < 300 or (telling and time.max() < 480 and time.median() < 180))


def as_events(
    column: pd.Series, endpoint: str, stated: SurvivalTable | None, where: str
) -> pd.Series:
    """1, 0 or NaN, by the meanings that are `stated` or else by the usual ones."""
    values = column.map(fold).str.replace(r"^(\d)[.,]0+$", r"\1", regex=True)
    place = f"column '{column.name}'"
    if stated and stated.event is not None:
        kinds = ((stated.event, 1), (stated.censored or [], 0))
        events = values.map({fold(value): code for words, code in kinds for value in words})
    elif is_doubtful(str(column.name)) and values.isin(CODES).any():
        raise InputError(
            f"{where}, {place}: under this name, 1 may mean an event or none. Say which in the "
            "cohort. If 1 means censored: survival: {file: ..., event: [0], censored: [1]}."
        )
    else:
        events = values.map(lambda value: _usual_meaning(value, endpoint))
    strange = column[events.isna() & ~values.map(numbers.is_missing) & ~values.isin(UNKNOWN)]
    if len(strange):
        raise InputError(
            f"{where}, line {strange.index[0]}, {place}: the status must be 0/1 or dead/alive, but "
            f"holds {listing(sorted(strange.unique()), 4)}. Say what the values mean in the "
            "cohort, as in survival: {file: ..., event: [2], censored: [1]}."
        )
    return events.astype(float)


def _usual_meaning(value: str, endpoint: str) -> int | None:
    words = WORDS | {"OS": OF_DEATH, "DSS": {}}.get(endpoint, OF_RELAPSE)
    if match := re.fullmatch(r"([01]) ?: ?(.+)", value):  # cBioPortal's 1:DECEASED.
        code = int(match[1])
        return code if words.get(match[2], code) == code else None
    return (CODES | words).get(value)
