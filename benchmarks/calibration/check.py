"""One experiment, drawn many times."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from benchmarks.calibration.sources import Source, source
from hubsieve.studies.dataset import generator

LEVEL = 0.05
LIMIT = 0.075
Verdicts = Mapping[str, float]  # By statistic: the share of this draw's tests that reject.


@dataclass(frozen=True)
class Check:
    design: str
    experiment: Callable[[Source, bool, np.random.Generator], Verdicts]  # Planted if true.
    draws: int

    def run(self, source_name: str, null_draws: int, planted_draws: int) -> pd.DataFrame:
        """By statistic: false_positives with its standard error, power, and whether it holds."""
        null, planted = (
            pd.DataFrame(
                self.experiment(source(source_name), effect, generator(n, self.design, effect))
                for n in range(draws)
            ).astype(float)
            for effect, draws in ((False, null_draws), (True, planted_draws))
        )
        table = pd.DataFrame(
            {"false_positives": null.mean(), "error": null.sem(), "power": planted.mean()}
        ).reindex(null.columns)
        table["holds"] = table["false_positives"] - 2 * table["error"] <= LIMIT
        table = table.rename_axis("statistic").reset_index()
        return table.assign(design=self.design, source=source_name, draws=null_draws)


def rejected(p: pd.Series | np.ndarray) -> float:
    p = np.asarray(p, dtype=float)
    return float(np.mean(p[np.isfinite(p)] < LEVEL)) if np.isfinite(p).any() else np.nan


def p_and_fdr(name: str, table: pd.DataFrame, planted: pd.Series | None) -> Verdicts:
    """Under the null, any discovery at all is a false one. Power is over the planted rows."""
    if planted is None:
        return {f"{name} p": rejected(table["p"]), f"{name} FDR": (table["fdr"] < LEVEL).any()}
    own = table[planted]
    return {f"{name} p": rejected(own["p"]), f"{name} FDR": rejected(own["fdr"])}
