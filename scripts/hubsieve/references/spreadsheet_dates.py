"""Gene symbols that a spreadsheet turned into dates."""

import re

import pandas as pd

from hubsieve.messages import caution, listing

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
DATES = (
    re.compile(r"(?P<day>\d{1,2})[-./ ]+(?P<month>[a-z]{3})([-./ ]+\d{2,4})?"),
    re.compile(r"(?P<month>mar|sep|dec)-(?P<day>\d\d)"),
    re.compile(r"\d{4}[-/](?P<month>\d\d)[-/](?P<day>\d\d)([ t]00:00:00)?"),
)
# MARCH1 and MARC1 give the same date, as do MARCH2 and MARC2: those cannot be restored.
SYMBOLS = {
    **{("sep", day): f"SEPT{day}" for day in range(1, 15)},
    **{("mar", day): f"MARCH{day}" for day in range(3, 12)},
    ("sep", 15): "SEP15",
    ("dec", 1): "DEC1",
}


def restore_dates(names: pd.Index, where: str) -> pd.Index:
    """A date that only one symbol gives becomes that symbol; any other date becomes ''."""
    dates = {name: date for name in names if (date := _date_of(name.lower()))}
    restored = {name: SYMBOLS.get(date, "") for name, date in dates.items()}
    if restored:
        outcomes = (f"{name} → {symbol or 'dropped'}" for name, symbol in restored.items())
        caution(f"{where}: {len(restored)} gene symbols were saved as dates: {listing(outcomes)}.")
    return pd.Index([restored.get(name, name) for name in names], dtype=str)


def _date_of(name: str) -> tuple[str, int] | None:
    for pattern in DATES:
        if match := pattern.fullmatch(name):
            month = match["month"]
            month = MONTHS[(int(month) - 1) % 12] if month.isdigit() else month
            return (month, int(match["day"])) if month in MONTHS else None
    return None
