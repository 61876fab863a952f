"""A cohort's survival data: time in days and event, by sample and endpoint."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from hubsieve.cohorts.endpoints import Endpoint, find_endpoints, is_doubtful
from hubsieve.cohorts.outcome_values import as_events, in_days, unit_in
from hubsieve.cohorts.records import stacked
from hubsieve.files.store import stack
from hubsieve.messages import InputError, caution, listing, note
from hubsieve.settings.cohorts import SurvivalTable

COLUMNS = ["sample", "endpoint", "time", "event"]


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
    records: Mapping[Path, pd.DataFrame], samples: pd.Index, settings: SurvivalTable
) -> pd.DataFrame:
    """An endpoint that cannot be read gets one row with its `fault`, unless none can be read."""
    rows, where = stacked(records), listing(path.name for path in records)
    endpoints = find_endpoints(list(rows), settings, where)
    doubtful = "OS" in endpoints and is_doubtful(endpoints["OS"].statuses[0])
    reader = _Reader(rows, settings, where, doubtful or settings.status is not None)
    parts, faults = [], {}
    for name, endpoint in endpoints.items():
        try:
            part = reader.outcomes(name, endpoint).rename_axis("sample").reset_index()
        except InputError as error:
            faults[name] = str(error)
            continue
        if lacking := len(samples) - len(part):
            say = caution if name == "OS" and part.empty else note
            say(f"{where}: {lacking:,} samples have a missing or negative {name} entry.")
        parts.append(part.assign(endpoint=name)[COLUMNS])
    if faults and not any(map(len, parts)):
        raise InputError(next(iter(faults.values())))
    for name, fault in faults.items():
        (caution if name == "OS" else note)(f"No study can use {name}. {fault}")
    unread = pd.DataFrame({"endpoint": list(faults), "fault": list(faults.values())})
    return stack([*parts, unread], COLUMNS)


@dataclass(frozen=True)
class _Reader:
    records: pd.DataFrame  # Indexed by sample and line.
    settings: SurvivalTable
    where: str
    os_is_apart: bool

    def outcomes(self, name: str, endpoint: Endpoint) -> pd.DataFrame:
        events = pd.concat([self._events(column, name) for column in endpoint.statuses], axis=1)
        event, time = events.max(axis=1), self._times(endpoint.times, name)
        status = event.groupby("sample").max().dropna()
        in_one_row = (event.notna() & time.notna()).any()
        if endpoint.deaths:
            seen, happened = time, self._times(endpoint.deaths, name)
        elif in_one_row and len(endpoint.times) == 1:
            seen, happened = time[event == 0], time[event == 1]
        else:
            seen, happened = time, time.groupby("sample").transform("max")
        last_seen, first, last = (
            times.groupby("sample").agg(how).reindex(status.index)
            for times, how in ((seen, "max"), (happened, "min"), (happened, "max"))
        )
        table = pd.DataFrame({"time": first.where(status == 1, last_seen), "event": status})
        self._require_both_kinds(table, name, endpoint)
        if name in ("OS", "DSS"):  # A relapse may recur, and be outlived.
            twice = (status == 1) & (first < last)
            # TCGA often notes a last contact some days after the death.
            unnoted = (status == 0) & first.notna()
            odd = unnoted if endpoint.deaths else (status == 1) & (last_seen > first)
            table = self._without(table, twice | odd, name)
        return table.query("0 <= time < inf").astype({"event": int})

    def _cells(self, column: str) -> pd.Series:
        return self.records[column].droplevel("sample").fillna("")

    def _times(self, columns: list[str], endpoint: str) -> pd.Series:
        """Each row's latest."""
        days = {}
        for column in columns:
            named, stated = unit_in(column), self.settings.unit
            unit = (
                (stated or named) if endpoint == "OS" and len(columns) == 1 else (named or stated)
            )
            days[column] = in_days(self._cells(column), unit, self.where).to_numpy()
        return pd.DataFrame(days, self.records.index).max(axis=1)

    def _events(self, column: str, endpoint: str) -> pd.Series:
        """Meanings given for OS serve another endpoint too, unless OS's column is a case apart."""
        cells = self._cells(column)
        if endpoint != "OS" and self.os_is_apart:
            with suppress(InputError):
                usual = as_events(cells, endpoint, None, self.where)
                if usual.min() == 0:  # Else it may be coded 1/2, with no event.
                    return usual.set_axis(self.records.index)
        return as_events(cells, endpoint, self.settings, self.where).set_axis(self.records.index)

    def _require_both_kinds(self, table: pd.DataFrame, name: str, endpoint: Endpoint) -> None:
        """Times that are missing for one kind of patient would bias every curve."""
        timed = table["time"].notna().groupby(table["event"]).agg(["mean", "size"])
        if len(timed) < 2 or timed["mean"].max() - timed["mean"].min() <= 0.5:
            return
        code = timed["mean"].idxmin()
        share, size = timed.loc[code]
        kind = f"{size:.0f} samples {'with' if code else 'without'} an event"
        text = (
            f"{self.where}: {1 - share:.0%} of the {kind} have no time in "
            f"{listing([*endpoint.deaths, *endpoint.times])}, which would bias {name}. Add the "
            "table that has their times, such as GDC's follow_up.tsv, to the list in `survival`."
        )
        if share == 0 and size > 1:
            raise InputError(text)
        caution(text)

    def _without(self, table: pd.DataFrame, contradictory: pd.Series, name: str) -> pd.DataFrame:
        if contradictory.any():
            caution(
                f"{self.where}: the rows of {listing(table.index[contradictory])} contradict each "
                f"other on a death, so they have no {name}."
            )
        return table[~contradictory]
