"""Whether predicted survival comes true: calibration and the Brier score."""

import numpy as np
import pandas as pd

from hubsieve.prognosis.discrimination import judged_years
from hubsieve.prognosis.predictions import KEYS, Trial, follow_up_of
from hubsieve.stats.concordance import brier_score
from hubsieve.stats.follow_up import FollowUp
from hubsieve.stats.kaplan_meier import kaplan_meier

MOST_BINS = 5
PATIENTS_PER_BIN = 40


def calibration_table(trials: list[Trial]) -> pd.DataFrame:
    """Patients binned by predicted survival, with each bin's Kaplan-Meier estimate."""
    rows = []
    for trial in trials:
        for years in judged_years(trial):
            column = f"survival_{years}y"
            patients = trial.by_patient().dropna(subset=column)
            count = np.clip(len(patients) // PATIENTS_PER_BIN, 2, MOST_BINS)
            bins = np.ceil(patients[column].rank(pct=True) * count)
            for _, own in patients.groupby(bins):
                observed = _observed(follow_up_of(own), years)
                rows.append((*trial.key.values(), years, len(own), own[column].mean(), *observed))
    columns = ["years", "patients", "predicted", "observed", "low", "high"]
    return pd.DataFrame(rows, columns=[*KEYS, *columns])


def brier_table(trials: list[Trial]) -> pd.DataFrame:
    """`skill` is the share of error saved against giving all the cohort's own survival."""
    rows = []
    for trial in trials:
        for years in judged_years(trial):
            known = trial.rows.dropna(subset=f"survival_{years}y")
            if known.empty:
                continue
            follow_up = follow_up_of(known)
            brier = brier_score(known[f"survival_{years}y"].to_numpy(), follow_up, years)
            overall, _, _ = _observed(follow_up, years)
            reference = overall * (1 - overall)
            rows.append((*trial.key.values(), years, brier, reference, 1 - brier / reference))
    return pd.DataFrame(rows, columns=[*KEYS, "years", "brier", "reference_brier", "skill"])


def _observed(follow_up: FollowUp, years: float) -> np.ndarray:
    """Survival and its limits; missing if the last patient was lost before that time."""
    curve = kaplan_meier(follow_up)
    reached = curve.loc[curve["time"] <= years, ["survival", "low", "high"]].to_numpy()[-1]
    return reached if follow_up.time.max() >= years or reached[0] == 0 else np.full(3, np.nan)
