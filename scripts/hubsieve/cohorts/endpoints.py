"""Which columns of a clinical table hold each endpoint's time and status."""

import re
from dataclasses import dataclass

from hubsieve.files.tables import field_name, find_column, require_column
from hubsieve.settings.cohorts import SurvivalTable

# Each endpoint's names, once the words for time and status are taken away.
STEMS = {
    "OS": "os|overall",
    "DSS": "dss|diseasespecific",
    "PFI": "pfi|progressionfreeinterval",
    "DFI": "dfi|diseasefreeinterval",
    "PFS": "pfs|progress(ion)?free",
    "DFS": "dfs|diseasefree",
    "RFS": "rfs|(relapse|recurrence)free",
}
UNIT = "days?|weeks?|months?|years?|mos?|yrs?"
TIME = rf"(time(in)?({UNIT})?|(in)?({UNIT})|[dmy])"
STATUS = r"(status|event|ind|indicator|censor\w*)"
ANY_TIME = re.compile(rf"(survival|surv|followup|fu|time){TIME}|{UNIT}|timetoevent|survival")
ANY_STATUS = ("vitalstatus", "status", "event", "fustat", "survivalstatus", "death", "dead", "died")
DOUBTFUL_STATUS = re.compile(r"censor|^cens$|^cnsr$|alive|living|survived")
# GDC and TCGA give the dead a time of death, and the living a time of last contact.
SPAN = "(days|months|years|time)"
DEATH = re.compile(rf"{SPAN}todeath({UNIT})?|death{SPAN}(to)?")
CONTACT = re.compile(
    rf"{SPAN}(to)?last(followup|contact|knownalive)({UNIT})?|daystofollowup"
    rf"|last(followup|contact){SPAN}(to)?"
)
MEND = "Name the columns in the cohort: survival: {file: ..., time: ..., status: ...}."


@dataclass(frozen=True)
class Endpoint:
    statuses: list[str]
    times: list[str]  # Of the event or of last contact; if there are `deaths`, only of contact.
    deaths: list[str]


def find_endpoints(columns: list[str], settings: SurvivalTable, where: str) -> dict[str, Endpoint]:
    """Columns that the config names count as OS."""
    names = {column: field_name(column) for column in sorted(columns, key=field_name)}
    named = {endpoint: _named_pair(names, stem) for endpoint, stem in STEMS.items()}
    found = {endpoint: pair for endpoint, pair in named.items() if pair}
    if "OS" in found and not (settings.time or settings.status):
        return found
    time, status = _overall_columns(names, found.get("OS"))
    if settings.time or settings.status or not found or (time and status):
        time = require_column(columns, [settings.time or time or "OS.time"], where, MEND)
        status = require_column(columns, [settings.status or status or "OS"], where, MEND)
        found = {"OS": _with_related(names, time, status)} | {
            endpoint: pair for endpoint, pair in found.items() if endpoint != "OS"
        }
    return found


def is_doubtful(status_column: str) -> bool:
    """Whether 1 may mean that there was no event."""
    return DOUBTFUL_STATUS.search(field_name(status_column)) is not None


def _fitting(names: dict[str, str], pattern: str | re.Pattern) -> list[str]:
    return [column for column, name in names.items() if re.fullmatch(pattern, name)]


def _named_pair(names: dict[str, str], stem: str) -> Endpoint | None:
    stem = f"({stem})(survival)?"
    times = _fitting(names, f"{stem}time") + _fitting(names, rf"{stem}(status)?{TIME}")
    times += _fitting(names, f"({UNIT})of{stem}")
    bare = _fitting(names, stem)
    statuses = _fitting(names, f"{stem}(status|event)") + _fitting(names, stem + STATUS)
    # A bare OS is the status beside OS.time, and the time beside OS.status.
    times, statuses = (times, bare + statuses) if times else (bare, statuses)
    if len(bare) == 1 and len(statuses) > 1 and statuses[0] == bare[0]:
        statuses = statuses[1:]
    return Endpoint(statuses[:1], times[:1], []) if times and statuses else None


def _overall_columns(
    names: dict[str, str], named: Endpoint | None
) -> tuple[str | None, str | None]:
    if named:
        return named.times[0], named.statuses[0]
    stem = f"({STEMS['OS']})(survival)?"
    split = (DEATH,) if _fitting(names, CONTACT) else ()
    kinds = (stem + TIME, "time", *split, ANY_TIME, DEATH, CONTACT, "overallsurvival")
    times = [column for kind in kinds for column in _fitting(names, kind)]
    statuses = [find_column(names, name) for name in ("OS", "OS.status", *ANY_STATUS)]
    statuses += [column for column, name in names.items() if DOUBTFUL_STATUS.match(name)]
    return next(iter(times), None), next(filter(None, statuses), None)


def _with_related(names: dict[str, str], time: str, status: str) -> Endpoint:
    """Whichever of the columns of death and of last contact is named, all of them count."""
    statuses = [column for column in names if names[column] == names[status]]
    deaths, contacts = _fitting(names, DEATH), _fitting(names, CONTACT)
    if contacts and time in (*deaths, *contacts):
        return Endpoint(statuses, contacts, deaths)
    return Endpoint(statuses, [time], [])
