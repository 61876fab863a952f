"""A risk model as a nomogram: each tick of each scale, with the points at which it stands."""

from collections import defaultdict

import numpy as np
import pandas as pd

from hubsieve.prognosis.risk_model import YEARS, RiskModel

GENE_SCALE, TOTAL_SCALE = "Gene risk", "Total points"
SURVIVALS = np.array([0.99, 0.95, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0.05])
TICKS = 6
COLUMNS = ["kind", "scale", "label", "points"]


def nomogram_table(
    model: RiskModel, gene_risk: np.ndarray, covariates: pd.DataFrame
) -> pd.DataFrame:
    """The scales span the given patients, and the longest is 100 points.

    `kind` is term, total or survival. The last two are placed by the sum of a patient's points.
    """
    scales = {GENE_SCALE: _numeric_scale(gene_risk, 1.0)} | _clinical_scales(model, covariates)
    longest = max(np.ptp(risks) for risks in scales.values())
    if longest == 0:
        return pd.DataFrame(columns=COLUMNS)
    per_risk, rows = 100 / longest, []
    for name, risks in scales.items():
        rows += [("term", name, *tick) for tick in ((risks - risks.min()) * per_risk).items()]
    most = per_risk * sum(np.ptp(risks) for risks in scales.values())
    totals = _round_ticks(0, most)
    rows += [("total", TOTAL_SCALE, f"{total:g}", total) for total in totals]
    lowest_risk = sum(risks.min() for risks in scales.values())
    lowest_risk -= model.covariate_weights @ model.covariate_centres
    for years, baseline in zip(YEARS, model.baseline, strict=True):
        if not 0 < baseline < 1:
            continue
        places = (np.log(np.log(SURVIVALS) / np.log(baseline)) - lowest_risk) * per_risk
        for survival, place in zip(SURVIVALS, places, strict=True):
            if 0 <= place <= totals[-1]:
                rows.append(("survival", f"{years}-year", f"{survival:.0%}", place))
    return pd.DataFrame(rows, columns=COLUMNS)


def _clinical_scales(model: RiskModel, covariates: pd.DataFrame) -> dict[str, pd.Series]:
    """Each covariate's risk at each tick. Terms named `field=level` share one scale."""
    numeric = {}
    levels: dict[str, dict[str, float]] = defaultdict(lambda: {"reference": 0.0})
    for term, weight in zip(model.covariates, model.covariate_weights, strict=True):
        field, is_level, level = term.partition("=")
        if is_level:
            levels[field][level] = weight
        else:
            numeric[term] = _numeric_scale(covariates[term].to_numpy(float), weight)
    return numeric | {field: pd.Series(risks) for field, risks in levels.items()}


def _numeric_scale(values: np.ndarray, weight: float) -> pd.Series:
    ticks = np.unique(values)
    if len(ticks) > TICKS:
        ticks = _round_ticks(ticks[0], ticks[-1])
    return pd.Series(ticks * weight, [f"{tick + 0.0:g}" for tick in ticks])


def _round_ticks(low: float, high: float) -> np.ndarray:
    """Multiples of 1, 2 or 5 times a power of ten, from below `low` to above `high`."""
    rough = (high - low) / (TICKS + 2)
    steps = np.array([1, 2, 5, 10]) * 10 ** np.floor(np.log10(rough))
    step = steps[steps >= rough][0]
    return step * np.arange(np.floor(low / step), np.ceil(high / step) + 1)
