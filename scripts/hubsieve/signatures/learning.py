"""Learn rankings and signatures: one step at a time for the rules, and all at once for a fold."""

from collections.abc import Mapping
from dataclasses import dataclass
from pkgutil import resolve_name

import pandas as pd

from hubsieve.rankings.ranking import rank_genes
from hubsieve.signatures.lesson import Lesson, Material
from hubsieve.signatures.protein_chain import ProteinChain
from hubsieve.signatures.registry import Recipe, Step, steps_of
from hubsieve.studies.dataset import Dataset


@dataclass(frozen=True)
class Learned:
    rankings: Mapping[str, pd.DataFrame]
    signatures: Mapping[str, list[str]]


def learn_step(step: Step, material: Material) -> Lesson:
    return resolve_name(step.kind.function)(material, step.variant)


def learn_all(
    train: Dataset, recipe: Recipe, proteins: ProteinChain | None, threads: int
) -> Learned:
    rankings = {
        method: rank_genes(method, train, recipe.seed, threads) for method in recipe.methods
    }
    signatures: dict[str, list[str]] = {}
    material = Material(
        lambda: train,
        recipe.settings,
        rankings,
        signatures,
        recipe.lists,
        proteins,
        recipe.seed,
        threads,
        with_tables=False,
    )
    for step in steps_of(recipe):
        signatures |= learn_step(step, material).signatures
    return Learned(rankings, signatures)
