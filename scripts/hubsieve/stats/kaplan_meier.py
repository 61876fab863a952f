"""Kaplan-Meier estimates of survival, and of remaining under observation."""

import numpy as np
import pandas as pd

from hubsieve.stats.follow_up import FollowUp
from hubsieve.stats.significance import Z_95


def kaplan_meier(follow_up: FollowUp) -> pd.DataFrame:
    """time, survival, low, high (95%, Greenwood on the log-log scale) and at_risk, from time 0."""
    times, events, at_risk = _life_table(follow_up)
    if not len(times) or times[0] > 0:
        times, events = np.r_[0, times], np.r_[0, events]
        at_risk = np.r_[len(follow_up.time), at_risk]
    with np.errstate(divide="ignore", invalid="ignore"):
        survival = np.cumprod(1 - events / at_risk)
        error = np.sqrt(np.cumsum(events / (at_risk * (at_risk - events)))) / -np.log(survival)
        power = np.where((survival > 0) & (survival < 1), np.exp(Z_95 * error), 1)
        low, high = survival**power, survival ** (1 / power)
    return pd.DataFrame(
        {"time": times, "survival": survival, "low": low, "high": high, "at_risk": at_risk}
    )


def survival_before(follow_up: FollowUp, moments: np.ndarray) -> np.ndarray:
    """The share without an event just before each moment."""
    times, events, at_risk = _life_table(follow_up)
    return np.r_[1, np.cumprod(1 - events / at_risk)][np.searchsorted(times, moments)]


def uncensored_before(follow_up: FollowUp, moments: np.ndarray) -> np.ndarray:
    """The chance of not being censored before each moment. At a tie, events come first."""
    times, events, at_risk = _life_table(follow_up)
    staying = np.r_[at_risk[1:], 0] / np.maximum(at_risk - events, 1)
    return np.r_[1, np.cumprod(staying)][np.searchsorted(times, moments)]


def _life_table(follow_up: FollowUp) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each distinct time, with its events and the number at risk."""
    times, slots, leaving = np.unique(follow_up.time, return_inverse=True, return_counts=True)
    events = np.bincount(slots, weights=follow_up.event, minlength=len(times))
    return times, events, leaving[::-1].cumsum()[::-1]
