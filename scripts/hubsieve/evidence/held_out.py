"""One fold: everything from batch offsets to classifiers is learned on the training part alone."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from hubsieve.evidence.predictions import predict_all
from hubsieve.models.fit import fit_model
from hubsieve.rankings.ranking import top_genes
from hubsieve.signatures.learning import Learned, learn_all
from hubsieve.signatures.protein_chain import ProteinChain
from hubsieve.signatures.registry import Recipe
from hubsieve.studies.batches import without_batches
from hubsieve.studies.dataset import Dataset
from hubsieve.studies.folds import split

STABILITY_TOP = 100


@dataclass(frozen=True)
class Fold:
    predictions: pd.DataFrame  # Class codes, as from `predict_all`.
    scores: pd.DataFrame  # Signature and class, by samples.
    genes: pd.DataFrame  # method and gene


def evaluate_fold(
    data: Dataset, held: np.ndarray, recipe: Recipe, proteins: ProteinChain | None, threads: int
) -> Fold:
    """`data` is uncorrected."""
    train, test = split(data, held)
    train, offsets = without_batches(train)
    learned = learn_all(train, recipe, proteins, threads)
    model = fit_model(train, offsets, learned.signatures, recipe)
    scores = {
        name: pd.DataFrame(
            model.scores(name, test.frame(), test.design.batches), data.classes, test.design.samples
        )
        for name in model.classifiers
    }
    return Fold(
        predict_all(train, test, learned, model, recipe.seed, threads),
        pd.concat(scores, names=["signature", "class"]),
        chosen_genes(learned),
    )


def chosen_genes(learned: Learned) -> pd.DataFrame:
    """method and gene: each signature, and the top of each ranking."""
    tops = {name: top_genes(table, STABILITY_TOP) for name, table in learned.rankings.items()}
    tops.pop("random", None)  # Its one draw is the same in every fold.
    lists = {**tops, **learned.signatures}
    pairs = [(name, gene) for name, genes in lists.items() for gene in genes]
    return pd.DataFrame(pairs, columns=["method", "gene"])
