"""A cohort's survival data: time in days and event, by sample and endpoint."""

from pathlib import Path

import pandas as pd

from hubsieve.cohorts.matching import rows_for
from hubsieve.cohorts.tissue import fold
from hubsieve.files.numbers import is_missing, parse_column
from hubsieve.files.store import stack
from hubsieve.files.tables import find_column, require_column
from hubsieve.messages import InputError, caution, listing, note
from hubsieve.settings.cohorts import SurvivalTable

COLUMNS = ["sample", "endpoint", "time", "event"]
ENDPOINTS = ("OS", "DSS", "PFI", "DFI", "PFS", "DFS", "RFS")
UNITS = {"days": 1, "months": 365.25 / 12, "years": 365.25}
TIMES = ("time", *UNITS)
STATUS = {
    **dict.fromkeys(("1", "dead", "deceased", "died", "death", "event", "true", "yes"), 1),
    **dict.fromkeys(("0", "alive", "living", "censored", "false", "no"), 0),
    "1:deceased": 1,
    "0:living": 0,
}


def outcomes(table: pd.DataFrame, endpoint: str, cohort: str) -> pd.DataFrame:
    """One endpoint's sample, time and event from a cohort's survival table.

    An endpoint that could not be read stops a run only here, once a study asks for it.
    """
    rows = table[table["endpoint"] == endpoint]
    if len(table) and rows.empty:
        raise InputError(
            f"Cohort {cohort} has no {endpoint} data, only {listing(table['endpoint'].unique())}. "
            "Choose one of those as the study's endpoint."
        )
    if "fault" in rows and len(faults := rows["fault"].dropna()):
        raise InputError(f"Cohort {cohort}, {endpoint}: {faults.iloc[0]}")
    return rows[["sample", "time", "event"]].astype({"time": float, "event": int})


def read_follow_up(
    table: pd.DataFrame, patients: pd.Series, settings: SurvivalTable, path: Path
) -> pd.DataFrame:
    """`patients` is indexed by sample, and `settings` is the cohort's `survival` section."""
    rows = rows_for(table, patients, path).dropna()
    used = table.loc[rows.unique()]
    parts = []
    for endpoint, (time_column, status_column) in _columns(table, settings, path).items():
        time = _days(used[time_column], settings.unit, path)
        event = _events(used[status_column], settings, path)
        part = pd.DataFrame({"endpoint": endpoint, "time": time, "event": event}).loc[rows]
        part = part.assign(sample=rows.index).dropna().query("0 <= time < inf")
        if len(part) < len(patients):
            lacking = len(patients) - len(part)
            note(f"{path.name}: {lacking:,} samples have a missing or negative {endpoint} entry.")
        parts.append(part[COLUMNS].astype({"event": int}))
    return stack(parts, COLUMNS)


def _columns(
    table: pd.DataFrame, settings: SurvivalTable, path: Path
) -> dict[str, tuple[str, str]]:
    """Each endpoint's time and status columns. Those that the config names count as OS."""
    found = {}
    for name in ENDPOINTS:
        time = find_column(table, *(name + suffix for suffix in TIMES))
        status = find_column(table, name, f"{name}status", f"{name}event")
        if time and status:
            found[name] = (time, status)
    if not found or settings.time or settings.status:
        mend = "Name the columns in the cohort: survival: {file: ..., time: ..., status: ...}."
        stems = ("OS.", "", "survival", "time", "followup")
        times = [stem + suffix for stem in stems for suffix in TIMES] + ["futime"]
        statuses = ["OS", "OS.status", "status", "event", "vital_status", "fustat"]
        time, status = (
            require_column(table, [given] if given else names, path, mend)
            for given, names in ((settings.time, times), (settings.status, statuses))
        )
        found["OS"] = (time, status)
    return found


def _days(column: pd.Series, unit: str | None, path: Path) -> pd.Series:
    time = parse_column(column, path)
    unit = unit or next((name for name in UNITS if name[:-1] in fold(column.name)), None)
    if unit is None and time.max() < 300:
        caution(
            f"{path.name}: '{column.name}' was read as days, but ends at {time.max():g}. If it is "
            "in months or years, set the cohort's survival.unit. No test depends on the unit."
        )
    return time * UNITS[unit or "days"]


def _events(column: pd.Series, settings: SurvivalTable, path: Path) -> pd.Series:
    meaning = STATUS
    if settings.event is not None:
        kinds = ((settings.event, 1), (settings.censored or [], 0))
        meaning = {fold(value): code for values, code in kinds for value in values}
    values = column.map(fold).str.replace(r"^(\d)[.,]0+$", r"\1", regex=True)
    events = values.map(meaning)
    strange = column[events.isna() & ~values.map(is_missing)]
    if len(strange):
        raise InputError(
            f"{path}, line {strange.index[0]}, column '{column.name}': the status must be 0/1 or "
            f"dead/alive, but holds {listing(sorted(strange.unique()), 4)}. Say what the values "
            "mean in the cohort, as in survival: {file: ..., event: [2], censored: [1]}."
        )
    return events
