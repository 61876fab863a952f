"""Signatures against random gene sets of their size.

In many cancers most genes follow a few prognostic programmes, so almost any list predicts survival
(Venet et al. 2011). A signature is special only if it beats such lists on held-out patients.
"""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from hubsieve.prognosis.risk_model import RiskModel
from hubsieve.prognosis.training import Training
from hubsieve.stats.concordance import harrell_c
from hubsieve.studies.dataset import generator
from hubsieve.studies.design import Design

DRAWS = 99
OWN = 0  # The number of the draw that is the signature itself.


def random_set_scores(
    training: Training,
    models: Mapping[str, RiskModel],
    values: np.ndarray,
    design: Design,
    seed: int,
    draws: int = DRAWS,
) -> pd.DataFrame:
    """One fold's C for each model and its random sets; `values` and `design` are the held-out part.

    The sets are weighted as any gene list is. All folds must get one seed, so that a draw holds
    the same genes in each: sets that changed between folds would average out their luck.
    """
    sizes = {len(model.genes) for model in models.values() if model.genes}
    batches = np.unique_inverse(design.batches)[1]
    clipped = values.clip(training.lower[:, None], training.upper[:, None])
    standardised = (clipped - training.centres[:, None]) / training.spreads[:, None]
    is_candidate = np.isin(np.arange(len(values)), training.candidates)
    rng, risks = generator(seed, "random gene sets"), {}
    for draw in range(1, draws + 1):
        order = rng.permutation(len(values))
        order = order[is_candidate[order]]
        for size in sizes:
            weights, _ = training.ridge(order[:size]).fit(training.clinical[:0])
            risks[size, draw] = weights @ standardised[order[:size]]
    rows = []
    for name, model in models.items():
        if not (size := len(model.genes)):
            continue
        for draw in range(draws + 1):
            risk = model.gene_risk(values, training.genes) if draw == OWN else risks[size, draw]
            found = harrell_c(risk, design.follow_up, batches)
            rows.append((name, size, draw, found.value, found.pairs))
    return pd.DataFrame(rows, columns=["model", "n_genes", "draw", "c_index", "pairs"])


def random_draws_table(scores: pd.DataFrame) -> pd.DataFrame:
    """model, draw, n_genes and c_index, over all folds. Draw 0 is the signature."""
    draws = scores.assign(right=scores["c_index"] * scores["pairs"]).groupby(
        ["model", "draw"], sort=False
    )
    sizes = draws["n_genes"].mean().round().astype(int)
    c_index = draws["right"].sum() / draws["pairs"].sum()
    return pd.DataFrame({"n_genes": sizes, "c_index": c_index}).dropna().reset_index()


def random_sets_table(draws: pd.DataFrame) -> pd.DataFrame:
    """`p` is the share of the sets, the signature among them, that do as well as it does."""
    rows = []
    for model, own in draws.groupby("model", sort=False):
        signature, random = own[own["draw"] == OWN].iloc[0], own[own["draw"] != OWN]
        p = (own["c_index"] >= signature["c_index"]).mean()
        spread = random["c_index"].quantile([0.5, 0.05, 0.95])
        rows.append((model, signature["n_genes"], signature["c_index"], *spread, len(random), p))
    quantiles = ["random_median", "random_low", "random_high"]
    return pd.DataFrame(rows, columns=["model", "n_genes", "c_index", *quantiles, "draws", "p"])
