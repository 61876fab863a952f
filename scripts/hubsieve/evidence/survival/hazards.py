"""Cox and log-rank tests on a table of patients with `time`, `event` and `stratum`."""

import numpy as np
import pandas as pd

from hubsieve.stats.cox import Effects, cox_each
from hubsieve.stats.follow_up import FollowUp
from hubsieve.stats.kaplan_meier import kaplan_meier
from hubsieve.stats.logrank import Outcomes

FIELDS = {
    "hazard_ratio": "hazard_ratio",
    "low": "hazard_ratio_low",
    "high": "hazard_ratio_high",
    "p": "p",
}


def follow_up_of(patients: pd.DataFrame) -> FollowUp:
    return FollowUp(patients["time"].to_numpy(float), patients["event"].to_numpy(int))


def outcomes_of(patients: pd.DataFrame) -> Outcomes:
    return Outcomes(*(patients[column].to_numpy() for column in ("time", "event", "stratum")))


def curves_of(patients: pd.DataFrame, groups: pd.Series) -> pd.DataFrame:
    """Kaplan-Meier curves of the patients who have a group."""
    by_group = patients.loc[groups.index].groupby(groups)
    return pd.concat(kaplan_meier(follow_up_of(own)).assign(group=name) for name, own in by_group)


def hazard_ratios(
    patients: pd.DataFrame,
    markers: np.ndarray,
    covariates: pd.DataFrame | None = None,
    inflation: float = 1,
) -> pd.DataFrame:
    """For each row of markers, per unit and within strata. Missing where a fit has no peak."""
    terms = None if covariates is None else covariates.to_numpy(float).T
    strata = patients["stratum"].to_numpy(str)
    found = cox_each(np.atleast_2d(markers), follow_up_of(patients), strata, terms)
    widened = Effects(found.coefficients, found.errors * np.sqrt(inflation))
    return pd.DataFrame(widened.columns())[list(FIELDS)].rename(columns=FIELDS)
