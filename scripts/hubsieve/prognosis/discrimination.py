"""How well each model orders patients: concordance, paired gains, and time-dependent ROC curves."""

import numpy as np
import pandas as pd
from scipy import special

from hubsieve.prognosis.predictions import IN_SAMPLE, KEYS, Trial, follow_up_of
from hubsieve.prognosis.training import reached_years
from hubsieve.stats.concordance import Estimate, dynamic_auc, dynamic_roc, harrell_c, uno_c
from hubsieve.stats.significance import Z_95

UNO_QUANTILE = 0.9  # Of the follow-up times. Later events would carry very large weights.
FEWEST_CASES = 5
RATES = np.linspace(0, 1, 101)
COMPARISONS = [
    ("genes+clinical", "clinical"),
    *(("genes", other) for other in ("panel", "lasso", "elastic_net", "signed_mean")),
]


def concordance_table(trials: list[Trial]) -> pd.DataFrame:
    """`p` tests C against 0.5. In-sample rows have none, as their C is high by construction."""
    rows = []
    for trial in trials:
        patients = trial.rows.drop_duplicates("patient")
        harrell = _harrell(trial)
        horizon = patients["time"].quantile(UNO_QUANTILE)
        uno = uno_c(trial.risk, trial.follow_up, horizon, trial.groups)
        p = _two_sided_p(harrell.value - 0.5, _error(harrell, trial))
        rows.append(
            trial.key
            | dict(zip(("c_index", "low", "high"), _interval(harrell, trial), strict=True))
            | {"p": np.nan if trial.protocol == IN_SAMPLE else p}
            | dict(zip(("uno_c", "uno_low", "uno_high"), _interval(uno, trial), strict=True))
            | {"uno_years": horizon, "n_genes": round(trial.rows["n_genes"].mean())}
            | {"patients": len(patients), "events": patients["event"].sum()}
        )
    return pd.DataFrame(rows)


def gains_table(trials: list[Trial]) -> pd.DataFrame:
    """The difference in C between two models, on the same pairs of patients."""
    found = {(trial.model, trial.protocol, trial.cohort): trial for trial in trials}
    rows = []
    for model, baseline in COMPARISONS:
        for trial in trials:
            other = found.get((baseline, trial.protocol, trial.cohort))
            if trial.model != model or other is None or trial.protocol == IN_SAMPLE:
                continue
            gain = _harrell(trial) - _harrell(other)
            error = _error(gain, trial)
            limits = (gain.value - Z_95 * error, gain.value + Z_95 * error)
            p = _two_sided_p(gain.value, error)
            rows.append((*trial.key.values(), baseline, gain.value, *limits, p))
    return pd.DataFrame(rows, columns=[*KEYS, "baseline", "gain", "low", "high", "p"])


def auc_table(trials: list[Trial]) -> pd.DataFrame:
    rows = []
    for trial in trials:
        for years in judged_years(trial):
            auc = dynamic_auc(trial.risk, trial.follow_up, years, trial.groups)
            rows.append((*trial.key.values(), years, *_interval(auc, trial)))
    return pd.DataFrame(rows, columns=[*KEYS, "years", "auc", "low", "high"])


def roc_table(trials: list[Trial]) -> pd.DataFrame:
    rows = []
    for trial in trials:
        for years in judged_years(trial):
            curve = dynamic_roc(trial.risk, trial.follow_up, years, trial.groups, RATES)
            rows += [(*trial.key.values(), years, *xy) for xy in zip(RATES, curve, strict=True)]
    return pd.DataFrame(rows, columns=[*KEYS, "years", "false_positive_rate", "sensitivity"])


def judged_years(trial: Trial) -> list[int]:
    """The times with enough events before them and enough patients after."""
    follow_up = follow_up_of(trial.rows.drop_duplicates("patient"))
    return [
        years
        for years in reached_years(follow_up)
        if follow_up.event[follow_up.time <= years].sum() >= FEWEST_CASES
    ]


def _harrell(trial: Trial) -> Estimate:
    return harrell_c(trial.risk, trial.follow_up, trial.groups)


def _error(estimate: Estimate, trial: Trial) -> float:
    return trial.widening * estimate.error(trial.rows["patient"].factorize()[0])


def _interval(share: Estimate, trial: Trial) -> tuple[float, float, float]:
    """The share and its 95% limits, found on the logit scale so that they stay within 0 and 1."""
    if not 0 < share.value < 1:
        return share.value, np.nan, np.nan
    margin = Z_95 * _error(share, trial) / (share.value * (1 - share.value))
    middle = special.logit(share.value)
    return share.value, special.expit(middle - margin), special.expit(middle + margin)


def _two_sided_p(excess: float, error: float) -> float:
    return 2 * special.ndtr(-abs(excess) / error) if error > 0 else np.nan
