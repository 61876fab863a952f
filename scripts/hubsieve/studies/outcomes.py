"""The patients of a survival analysis: one tumour each, with follow-up."""

from collections.abc import Mapping

import pandas as pd

from hubsieve.cohorts.follow_up import outcomes
from hubsieve.studies.selection import leave_out, taken

DAYS_PER_YEAR = 365.25


def apply_follow_up(
    samples: pd.DataFrame,
    follow_up: Mapping[str, pd.DataFrame],
    endpoint: str,
    horizon_years: float | None,
) -> None:
    """Give the samples `time` in years and `event`, and leave out those that cannot count."""
    tables = {
        cohort: outcomes(follow_up[cohort], endpoint, cohort).set_index("sample")
        for cohort in samples["cohort"].unique()
    }
    keys = pd.MultiIndex.from_frame(samples[["cohort", "cohort_sample"]])
    found = pd.concat(tables).reindex(keys).set_axis(samples.index)
    samples["time"] = found["time"].astype(float) / DAYS_PER_YEAR
    samples["event"] = found["event"].astype(float)
    if horizon_years:
        samples["event"] *= samples["time"] <= horizon_years
        samples["time"] = samples["time"].clip(upper=horizon_years)
    has_tumours = (samples["tissue"] == "tumor").groupby(samples["cohort"]).transform("any")
    stray = (samples["tissue"] == "normal") | (has_tumours & (samples["tissue"] != "tumor"))
    leave_out(samples, stray, "not a tumour")
    leave_out(samples, samples[["time", "event"]].isna().any(axis=1), f"no {endpoint} data")
    keep_one_per_patient(samples)


def keep_one_per_patient(samples: pd.DataFrame) -> None:
    further = taken(samples)["patient"].duplicated()
    leave_out(samples, further.reindex(samples.index, fill_value=False), "a patient's second")
