"""Genes pooled over the cohorts of a series, which are disjoint draws of a source's patients."""

from functools import partial

import numpy as np
import pandas as pd

from benchmarks.calibration.check import Check, Verdicts, p_and_fdr
from benchmarks.calibration.designs import PLANTED
from benchmarks.calibration.sources import Source
from hubsieve.evidence.differential import GeneTests
from hubsieve.prognosis.genes import gene_tests
from hubsieve.series.effects import class_effects, hazard_effects, pooled_genes
from hubsieve.studies.dataset import Dataset

EFFECT = 0.6  # Of a planted gene, in its standard deviations for one of the outcome's.
BETWEEN = 0.3  # With heterogeneity, every gene's effect varies this much about its mean.
EVENT_SHARE = 0.6
# Each cohort's patients, and how many of them are cases. Without cases, it is of survival.
SERIES: dict[str, list[tuple[int, int]]] = {
    "3 cohorts of classes": [(100, 50), (60, 30), (20, 10)],
    "8 cohorts with few normals": [(60, 60 - few) for few in (3, 3, 4, 5, 5, 8, 12, 20)],
    "16 small cohorts of classes": [(8, 4), (40, 20)] * 8,
    "7 cohorts of survival": [(size, 0) for size in (40, 40, 50, 60, 70, 90, 130)],
}


def pooled(
    series: str, between: float, source: Source, planted: bool, rng: np.random.Generator
) -> Verdicts:
    """With heterogeneity the null is a mean effect of 0, which the common test does not ask."""
    genes, order = source.values.index, rng.permutation(source.values.shape[1])
    chosen = genes.isin(rng.choice(genes, PLANTED, replace=False)) & planted
    spread, found = source.values.std(axis=1).to_numpy(), []
    for number, (size, cases) in enumerate(SERIES[series]):
        own, order = order[:size], order[size:]
        effects = spread * (EFFECT * chosen + rng.normal(0, between, len(genes)))
        found.append(_cohort(source.values.iloc[:, own], cases, effects, rng).assign(cohort=number))
    table = pooled_genes(pd.concat(found))
    true = table["gene"].isin(genes[chosen]) if planted else None
    verdicts = dict(p_and_fdr("Pooled", table, true))
    if not between:
        common = table.assign(p=table["common_p"], fdr=table["common_fdr"])
        verdicts |= p_and_fdr("Common effect", common, true)
    return verdicts


def _cohort(
    values: pd.DataFrame, cases: int, effects: np.ndarray, rng: np.random.Generator
) -> pd.DataFrame:
    size = values.shape[1]
    if cases:
        is_case = np.arange(size) < cases
        design = pd.DataFrame({"label": np.where(is_case, "tumor", "normal")})
        data = Dataset.of(values + np.outer(effects, is_case), design)
        return class_effects(GeneTests(data).of_class("tumor"), data, "tumor")
    risk = rng.normal(size=size)
    design = pd.DataFrame({"time": rng.exponential(np.exp(-risk))})
    design["event"] = rng.random(size) < EVENT_SHARE
    data = Dataset.of(values + np.outer(effects, risk), design)
    return hazard_effects(gene_tests(data.values, data.genes, data.design), data)


CHECKS = [
    Check(f"{series}, {words}", partial(pooled, series, between), 60)
    for series in SERIES
    for words, between in (("alike", 0.0), ("heterogeneous", BETWEEN))
]
