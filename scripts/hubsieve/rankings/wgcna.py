"""WGCNA on the most highly expressed genes; the module that best follows the label is chosen.

Its genes score |correlation| with its eigengene. All others score that number less one.
"""

import numpy as np

from hubsieve.messages import caution, note
from hubsieve.networks.wgcna import GOOD_FIT, MIN_MODULE, coexpression_modules
from hubsieve.stats.anova import scatter_ratio
from hubsieve.stats.linear import sample_axes, unit_rows
from hubsieve.studies.dataset import Dataset

GENES = 3600


def score(data: Dataset, rng: np.random.Generator, threads: int) -> np.ndarray:
    expressed = np.sort(np.argsort(-data.values.mean(axis=1), kind="stable")[:GENES])
    unit = unit_rows(data.values)
    modules = np.zeros(len(data.genes), dtype=int)
    if len(expressed) >= MIN_MODULE:
        modules[expressed], fit = coexpression_modules(unit[expressed])
    if not modules.any():
        caution(f"WGCNA found no module of {MIN_MODULE} genes, so it ranks nothing.")
        return np.full(len(data.genes), np.nan)
    numbers = range(1, modules.max() + 1)
    eigengenes = np.array([sample_axes(unit[modules == n], 1)[1][:, 0] for n in numbers])
    best = scatter_ratio(eigengenes, data.codes).argmax()
    chosen = modules == best + 1
    fallback = "" if fit["r_squared"] > GOOD_FIT else ", the default, as no power fits well"
    note(
        f"WGCNA used power {fit.name}{fallback} (R² {fit['r_squared']:.2f}, slope "
        f"{fit['slope']:.2f}) and found {len(numbers)} module(s); the chosen one has "
        f"{chosen.sum():,} genes."
    )
    return np.abs(unit @ eigengenes[best]) - ~chosen
