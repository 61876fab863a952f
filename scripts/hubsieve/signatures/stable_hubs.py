"""The protein hubs that hold when the method changes, and when the patients do."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from hubsieve.messages import caution, describe
from hubsieve.rankings.ranking import as_ranking
from hubsieve.signatures.lesson import Lesson, Material
from hubsieve.signatures.protein_chain import ProteinChain
from hubsieve.stats.anova import scatter_ratio
from hubsieve.studies.dataset import Dataset, generator
from hubsieve.studies.differences import against_rest, fit_design
from hubsieve.studies.folds import half_of_patients

HALVES = 10
HOLDS = 0.5
COLUMNS = ["gene", "stability", "over_patients", "over_methods", "holds", "methods"]


def learn(material: Material, variant: str) -> Lesson:
    chain = material.protein_chain
    by_method = {
        name.removesuffix("_ppi_hubs"): genes
        for name, genes in material.signatures.items()
        if name.endswith("_ppi_hubs")
    }
    table = hub_stability(material.data, by_method, chain, generator(material.seed, "halves"))
    leading = table.head(chain.settings.hubs)
    if material.with_tables and len(table) and not leading["holds"].any():
        caution(
            "No protein hub comes back in half of the resamples of the patients. Read the hubs as "
            "examples from their process, and not as a finding."
        )
    describe(
        "Networks",
        "A hub's stability is the mean of the share of rankings that find it, and the share "
        f"of {HALVES} random halves of the patients in which the Fisher score or the fold "
        "change does.",
    )
    return Lesson({"stable_hubs": leading["gene"].tolist()}, {"ppi/stability": table})


def hub_stability(
    data: Dataset, by_method: Mapping[str, list[str]], chain: ProteinChain, rng: np.random.Generator
) -> pd.DataFrame:
    """Every method's hubs, the most stable first. `stability` is the mean of the two shares."""
    if not any(by_method.values()):
        return pd.DataFrame(columns=COLUMNS)
    data, again = replace(data, counts=None).only(data.expressed), Counter[str]()
    for _ in range(HALVES):
        half = data.subset(half_of_patients(data.design, rng))
        again.update({hub for ranking in _quick_rankings(half) for hub in chain.hubs_of(ranking)})
    rows = []
    for gene in sorted({gene for hubs in by_method.values() for gene in hubs}):
        methods = [method for method, hubs in by_method.items() if gene in hubs]
        over_patients, over_methods = again[gene] / HALVES, len(methods) / len(by_method)
        stability, holds = (over_patients + over_methods) / 2, over_patients >= HOLDS
        rows.append((gene, stability, over_patients, over_methods, holds, ";".join(methods)))
    table = pd.DataFrame(rows, columns=COLUMNS)
    return table.sort_values(["holds", "stability"], ascending=False, kind="stable")


def _quick_rankings(data: Dataset) -> list[pd.DataFrame]:
    """By separation, as the Fisher score ranks, and by the size of the change under the design."""
    fit, classes = fit_design(data.values, data.design), data.design.classes
    changes = [fit.contrast(against_rest(classes, name)).effect for name in classes.names]
    scores = (scatter_ratio(data.values, data.codes), np.ptp(changes, axis=0))
    return [as_ranking(data.genes, score) for score in scores]
