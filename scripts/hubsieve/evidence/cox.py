"""Cox models and Kaplan-Meier curves, through lifelines."""

import warnings

import numpy as np
import pandas as pd
from lifelines import CoxPHFitter, KaplanMeierFitter
from lifelines.exceptions import ConvergenceError, ConvergenceWarning

FIELDS = ("hazard_ratio", "hazard_ratio_low", "hazard_ratio_high", "p")
# A log hazard ratio this uncertain, per standard deviation, means the likelihood has no peak.
RUNAWAY_ERROR = 10


def cox(
    patients: pd.DataFrame, marker: np.ndarray, covariates: pd.DataFrame | None = None
) -> dict[str, float]:
    """The marker's hazard ratio per unit, within strata. Missing where the fit has no answer."""
    frame = patients[["time", "event", "stratum"]].assign(marker=marker)
    if covariates is not None:
        frame = frame.join(covariates.add_prefix("covariate "), how="inner")
    no_answer = dict.fromkeys(FIELDS, np.nan)
    if not frame["event"].any() or frame["marker"].nunique() < 2:
        return no_answer
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", (ConvergenceWarning, RuntimeWarning))
        try:
            fit = CoxPHFitter().fit(frame, "time", "event", strata=["stratum"])
        except ConvergenceError:
            return no_answer
        row = fit.summary.loc["marker"]
    if not row["se(coef)"] * frame["marker"].std() < RUNAWAY_ERROR:
        return no_answer
    names = ["exp(coef)", "exp(coef) lower 95%", "exp(coef) upper 95%", "p"]
    return dict(zip(FIELDS, row[names], strict=True))


def kaplan_meier(patients: pd.DataFrame, groups: np.ndarray) -> pd.DataFrame:
    """group, time, survival, its 95% interval, and the number at risk."""
    parts = []
    for group, own in patients.groupby(groups):
        fit = KaplanMeierFitter().fit(own["time"], own["event"])
        curve = pd.concat([fit.survival_function_, fit.confidence_interval_], axis=1)
        curve = curve.set_axis(["survival", "low", "high"], axis=1).rename_axis("time")
        parts.append(curve.assign(at_risk=fit.event_table["at_risk"], group=group).reset_index())
    return pd.concat(parts, ignore_index=True)
