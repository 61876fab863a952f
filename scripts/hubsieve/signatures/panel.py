"""A small gene panel: forward selection among the top HSSG genes, with a logistic classifier."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from hubsieve.messages import describe
from hubsieve.settings.steps import PanelSettings
from hubsieve.signatures.classifier import Classifier
from hubsieve.signatures.lesson import Lesson, Material
from hubsieve.signatures.logistic import RIDGE, balance, fit_logistic
from hubsieve.stats.anova import scatter_ratio
from hubsieve.stats.linear import one_hot, z_scores
from hubsieve.studies.dataset import Dataset, generator
from hubsieve.studies.folds import assign_folds

INNER_FOLDS = 5
REDUNDANT = 0.95  # A candidate this correlated with a chosen gene is passed over.


def learn(material: Material, variant: str) -> Lesson:
    settings = material.settings.panel
    panel = fit_panel(material.data, settings, material.seed)
    size = "fixed in advance" if settings.genes else "chosen by five-fold cross-validation"
    describe(
        "Prediction",
        f"A panel of {len(panel.genes)} genes was grown by forward selection among the top "
        f"{settings.pool(len(panel.classes))} HSSG genes with ridge logistic regression, its size "
        f"{size}.",
    )
    return Lesson({"panel": panel.genes}, {"panel/classifier": panel.to_table()})


def fit_panel(data: Dataset, settings: PanelSettings, seed: int) -> Classifier:
    """Only `data` has a say in the size."""
    size = settings.genes or _choose_size(data, settings, seed)
    return list(_grow(data, settings.pool(len(data.classes)), size))[-1]


def _choose_size(data: Dataset, settings: PanelSettings, seed: int) -> int:
    """The smallest size within one standard error of the best cross-validated log loss."""
    largest = settings.cap(len(data.classes))
    smallest = min(settings.min_genes, largest)
    data = replace(data, counts=None)
    folds = assign_folds(data.design.patients, data.codes, INNER_FOLDS, generator(seed, "panel"))
    losses = []
    for fold in np.unique(folds):
        inner, held = data.subset(folds != fold), folds == fold
        if len(np.unique(inner.codes)) < len(data.classes):
            continue
        models = list(_grow(inner, settings.pool(len(data.classes)), largest))
        models += models[-1:] * (largest - len(models))
        chances = np.array([m.probabilities(data.rows(m.genes)[:, held]) for m in models])
        right = chances[:, data.codes[held], np.arange(held.sum())]
        losses.append(-np.log(right.clip(min=1e-6)) * balance(data.codes)[held])
    if not losses:
        return smallest
    loss = np.hstack(losses)[smallest - 1 :]
    best = loss[loss.mean(axis=1).argmin()]
    enough = best.mean() + best.std() / np.sqrt(len(best))
    return smallest + int(np.argmax(loss.mean(axis=1) <= enough))


def _grow(data: Dataset, candidates: int, largest: int) -> Iterator[Classifier]:
    """Classifiers on 1, 2, ... genes, each adding the gene of largest score statistic."""
    top = np.argsort(-scatter_ratio(data.values, data.codes), kind="stable")[:candidates]
    data = data.only(top)
    pool, truth, evenly = z_scores(data.values), one_hot(data.codes).T, balance(data.codes)
    chances = np.full(truth.shape, 1 / len(truth))
    chosen: list[int] = []
    allowed = np.ones(len(pool), dtype=bool)
    while len(chosen) < largest and allowed.any():
        weights = evenly * (chances * (1 - chances)).mean(axis=0)
        gain = _score_statistic(pool, chosen, (truth - chances) * evenly, weights)
        chosen.append(int(np.where(allowed, gain, -1).argmax()))
        allowed &= np.abs(pool @ pool[chosen[-1]]) < REDUNDANT * pool.shape[1]
        allowed[chosen] = False
        model = fit_logistic(data, data.genes[chosen].tolist())
        chances = model.probabilities(data.values[chosen])
        yield model


def _score_statistic(
    pool: np.ndarray, chosen: list[int], residual: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """About how much each candidate would lower the penalised loss, given the chosen genes."""
    known = np.vstack([np.ones(pool.shape[1]), pool[chosen]])
    shared = (known * weights) @ pool.T
    explained = np.linalg.solve((known * weights) @ known.T + RIDGE * np.eye(len(known)), shared)
    information = pool**2 @ weights - (shared * explained).sum(axis=0) + RIDGE
    return ((pool @ residual.T) ** 2).sum(axis=1) / information
