"""Hazard ratios of risk scores: risk groups, the multivariable model, and pooling over cohorts."""

import numpy as np
import pandas as pd

from hubsieve.prognosis.predictions import KEYS, Trial, follow_up_of
from hubsieve.stats.cox import Effects, cox_fit, proportional_hazards_p
from hubsieve.stats.kaplan_meier import kaplan_meier
from hubsieve.stats.linear import z_scores
from hubsieve.stats.pooling import pool_effects

SCORE_TERM = "risk score"
POOLED = "pooled"


def risk_group_tables(trials: list[Trial]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The curves of the high- and low-risk groups, and the hazard ratio of those two curves.

    The cut is the training part's. It does not carry over to another platform, where the cohort's
    median risk stands in. Neither cut has seen the outcomes that judge it.
    """
    curves, tests = [], []
    for trial in trials:
        patients = trial.by_patient()
        carried_over = trial.rows["risk_group"].isin(["high", "low"]).all()
        high = patients["score"] > (0 if carried_over else patients["score"].median())
        for group, own in patients.groupby(np.where(high, "high", "low")):
            curves.append(kaplan_meier(follow_up_of(own)).assign(**trial.key, group=group))
        cut = "training median" if carried_over else "cohort median"
        sizes = {"cut": cut, "n_high": high.sum(), "n_low": (~high).sum()}
        tests.append(_ratio(trial, patients, high.to_numpy(float)).assign(**sizes))
    return pd.concat(curves, ignore_index=True), pd.concat(tests, ignore_index=True)


def score_hazards_table(trials: list[Trial]) -> pd.DataFrame:
    """Each score's hazard ratio per standard deviation in each cohort, then pooled over them."""
    parts = []
    for trial in trials:
        patients = trial.by_patient()
        ratio = _ratio(trial, patients, _standard_score(patients))
        parts.append(ratio.assign(patients=len(patients), events=patients["event"].sum()))
    cohorts = pd.concat(parts, ignore_index=True).assign(heterogeneity=np.nan)
    fitted = cohorts.dropna(subset="hazard_ratio").groupby("model", sort=False)
    pooled = [_pooled(own) for _, own in fitted if len(own) > 1]
    return pd.concat([cohorts, *pooled], ignore_index=True)


def multivariable_table(trials: list[Trial], covariates: pd.DataFrame) -> pd.DataFrame:
    """For each score, one model of it, per standard deviation, and the covariates (by patient)."""
    parts = []
    for trial in trials:
        patients = trial.by_patient()
        clinical = covariates.loc[patients.index].to_numpy(float).T
        terms = np.vstack([clinical, _standard_score(patients)])
        model = (terms, follow_up_of(patients), patients["batch"].to_numpy(str))
        fit = cox_fit(*model)
        errors = np.r_[fit.errors[:-1], fit.errors[-1] * trial.widening]
        table = pd.DataFrame(
            {
                **trial.key,
                "term": [*covariates.columns, SCORE_TERM],
                **Effects(fit.coefficients, errors).columns(),
                "proportional_hazards_p": proportional_hazards_p(*model),
            }
        )
        parts.append(table)
    return pd.concat(parts, ignore_index=True)


def _standard_score(patients: pd.DataFrame) -> np.ndarray:
    return z_scores(patients["score"].to_numpy(float)[None])[0]


def _ratio(trial: Trial, patients: pd.DataFrame, term: np.ndarray) -> pd.DataFrame:
    fit = cox_fit(term[None], follow_up_of(patients), patients["batch"].to_numpy(str))
    widened = Effects(fit.coefficients, fit.errors * trial.widening)
    return pd.DataFrame({**trial.key, **widened.columns()})


def _pooled(cohorts: pd.DataFrame) -> pd.DataFrame:
    """Two rows: what these cohorts share, and what another may be expected to show."""
    effects, errors = np.log(cohorts["hazard_ratio"]), cohorts["standard_error"]
    found = pool_effects(effects.to_numpy()[None], errors.to_numpy()[None]).iloc[0]
    both = Effects(
        found[["common_effect", "effect"]].to_numpy(),
        found[["common_error", "standard_error"]].to_numpy(),
    )
    names = (cohorts["model"].iloc[0], POOLED, ["common effect", "random effects"])
    table = pd.DataFrame({**dict(zip(KEYS, names, strict=True)), **both.columns()})
    table.loc[1, ["low", "high", "p"]] = np.exp(found["low"]), np.exp(found["high"]), found["p"]
    totals = cohorts[["patients", "events"]].sum()
    return table.assign(**totals, heterogeneity=found["heterogeneity"])
