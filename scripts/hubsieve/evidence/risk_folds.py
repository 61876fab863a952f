"""One round of folds in a study of survival. Each learns everything on its training part."""

import numpy as np
import pandas as pd

from hubsieve.evidence.held_out import chosen_genes
from hubsieve.models.fit import fit_model
from hubsieve.prognosis.predictions import HELD_OUT, predict_all
from hubsieve.prognosis.random_sets import random_set_scores
from hubsieve.prognosis.training import Training
from hubsieve.signatures.learning import learn_all
from hubsieve.signatures.protein_chain import ProteinChain
from hubsieve.signatures.registry import Recipe, steps_of
from hubsieve.studies.batches import remove_offsets, without_batches
from hubsieve.studies.dataset import Dataset


def evaluate_folds(
    data: Dataset, folds: np.ndarray, recipe: Recipe, proteins: ProteinChain | None, threads: int
) -> dict[str, pd.DataFrame]:
    """predictions, random_sets and genes, each with its `fold`. `data` is uncorrected."""
    short = [name for step in steps_of(recipe) for name in step.short]
    tables: dict[str, list[pd.DataFrame]] = {"predictions": [], "random_sets": [], "genes": []}
    for fold in np.unique(folds):
        train, offsets = without_batches(data.subset(folds != fold))
        learned = learn_all(train, recipe, proteins, threads)
        models = fit_model(train, offsets, learned.signatures, recipe).risks
        test = remove_offsets(data.subset(folds == fold), offsets)
        training = Training(train.values, train.genes, train.design, train.expressed)
        rivalled = {name: models[name] for name in short}
        found = {
            "predictions": predict_all(models, test.values, test.genes, test.design),
            "random_sets": random_set_scores(
                training, rivalled, test.values, test.design, recipe.seed
            ),
            "genes": chosen_genes(learned),
        }
        found["predictions"]["protocol"] = HELD_OUT
        for name, table in found.items():
            tables[name].append(table.assign(fold=fold))
    return {name: pd.concat(parts, ignore_index=True) for name, parts in tables.items()}
