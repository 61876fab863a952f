"""The one fit: of a whole study, and of a fold's training part."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from hubsieve.clustering.kmeans import SampleSpace
from hubsieve.models.model import Model
from hubsieve.prognosis.risk_model import RiskModel
from hubsieve.signatures.classifier import Classifier, nearest_centroid
from hubsieve.signatures.curves import cluster_classes
from hubsieve.signatures.registry import Recipe, signatures_of
from hubsieve.studies.dataset import Dataset, generator
from hubsieve.studies.design import Classes

Signatures = Mapping[str, list[str]]


def fit_model(
    train: Dataset, offsets: pd.DataFrame, signatures: Signatures, recipe: Recipe
) -> Model:
    """`train` has had the offsets removed."""
    if isinstance(train.design.outcome, Classes):
        return Model(offsets, _classifiers(train, signatures, recipe), {})
    return Model(offsets, {}, _risk_models(train, signatures, recipe))


def _weights(recipe: Recipe, name: str) -> list[float] | None:
    given = recipe.lists.get(name)
    return None if given is None or given.isna().all() else given.tolist()


def _classifiers(train: Dataset, signatures: Signatures, recipe: Recipe) -> dict[str, Classifier]:
    """A signature with no gene gets none. Each outcome imports only its own slow libraries."""
    from hubsieve.signatures.logistic import fit_logistic, fit_score

    steps, classifiers = signatures_of(recipe), {}
    for name, genes in signatures.items():
        if not genes:
            continue
        if (weights := _weights(recipe, name)) is not None:
            classifiers[name] = fit_score(train, genes, np.array(weights))
        elif steps[name].kind.predictor == "logistic":
            classifiers[name] = fit_logistic(train, genes)
        else:
            values = train.rows(genes)
            clusters = cluster_classes(SampleSpace(values), train, recipe.seed)
            classifiers[name] = nearest_centroid(genes, train.classes, values, clusters)
    return classifiers


def _risk_models(train: Dataset, signatures: Signatures, recipe: Recipe) -> dict[str, RiskModel]:
    """The panel's weights come from the model of all genes, and not from its genes alone."""
    from hubsieve.prognosis.learning import GeneList, fit_models
    from hubsieve.prognosis.training import Training

    training = Training(train.values, train.genes, train.design, train.expressed)
    lists = {
        name: GeneList(genes, _weights(recipe, name))
        for name, genes in signatures.items()
        if name != "panel"
    }
    return fit_models(training, lists, generator(recipe.seed, "inner folds"))
