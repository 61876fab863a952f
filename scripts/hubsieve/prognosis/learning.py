"""Every risk model, learned from one training part."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from hubsieve.messages import InputError, listing
from hubsieve.prognosis.risk_model import MODEL_TITLES, RiskModel
from hubsieve.prognosis.training import Training
from hubsieve.stats.partial_likelihood import expectation
from hubsieve.stats.ridge_cox import clinical_weights
from hubsieve.stats.sparse_cox import cross_validated_weights
from hubsieve.studies.folds import assign_folds

PANEL_GENES = 20
SIGNED_GENES = 20
INNER_FOLDS = 10
MIXING = {"lasso": 1.0, "elastic_net": 0.5}
SMALLEST_SLOPE = 0.001  # A given direction is kept even where the training patients contradict it.


@dataclass(frozen=True)
class GeneList:
    """Weights apply to log2 values; signs, which are all 1 or -1, to standardised values."""

    genes: list[str]
    weights: list[float] | None = None


def fit_models(
    training: Training, signatures: Mapping[str, GeneList], rng: np.random.Generator
) -> dict[str, RiskModel]:
    """The main models, their rivals, and a model for each signature."""
    if taken := set(signatures) & set(MODEL_TITLES):
        raise InputError(f"A risk model is named {listing(sorted(taken))}. Rename the signature.")
    lists = signature_models(training, signatures)
    return main_models(training) | rival_models(training, rng) | lists


def main_models(training: Training) -> dict[str, RiskModel]:
    """`genes` and `panel`; with covariates, also `clinical` and `genes+clinical`."""
    rows = training.candidates
    ridge = training.ridge(rows)
    dense, _ = ridge.fit(training.clinical[:0])
    chosen, weights = _imitate(ridge.genes, dense @ ridge.genes)
    models = {"genes": training.model(rows, dense), "panel": training.model(rows[chosen], weights)}
    if len(training.clinical):
        alone = clinical_weights(training.clinical, training.sets)
        models["clinical"] = training.model(rows[:0], dense[:0], alone)
        models["genes+clinical"] = training.model(rows, *ridge.fit(training.clinical))
    return models


def rival_models(training: Training, rng: np.random.Generator) -> dict[str, RiskModel]:
    """`lasso`, `elastic_net` and `signed_mean`, from the same values as the main models."""
    rows, design = training.candidates, training.design
    values, follow_up = training.values[rows], design.follow_up
    folds = assign_folds(design.patients, follow_up.event, INNER_FOLDS, rng)
    models = {}
    for name, mixing in MIXING.items():
        weights = cross_validated_weights(values, follow_up, design.batches, mixing, folds)
        models[name] = training.model(rows, weights)
    _, expected = expectation(np.zeros(len(folds)), training.sets)
    scores = values @ (follow_up.event - expected).astype(np.float32)
    top = np.argsort(-np.abs(scores), kind="stable")[:SIGNED_GENES]
    return models | {"signed_mean": _fixed_direction(training, rows[top], np.sign(scores[top]))}


def signature_models(
    training: Training, signatures: Mapping[str, GeneList]
) -> dict[str, RiskModel]:
    """A list with no measured gene gives a model with no gene, whose risk is always 0."""
    return {name: _signature_model(training, own) for name, own in signatures.items()}


def _signature_model(training: Training, signature: GeneList) -> RiskModel:
    rows = training.genes.get_indexer(signature.genes)
    usable = (rows >= 0) & training.varies[rows]
    rows = rows[usable]
    if not len(rows):
        return training.model(rows, np.empty(0))
    if signature.weights is None:
        weights, _ = training.ridge(rows).fit(training.clinical[:0])
        return training.model(rows, weights)
    given = np.array(signature.weights, dtype=float)
    scale = 1 if (np.abs(given) == 1).all() else training.spreads[rows]
    return _fixed_direction(training, rows, given[usable] * scale)


def _fixed_direction(training: Training, rows: np.ndarray, weights: np.ndarray) -> RiskModel:
    """Only one slope is learned, which turns the weighted sum into a log hazard."""
    score = weights.astype(float) @ training.values[rows]
    spread = score.std() or 1.0
    slope = clinical_weights(score[None] / spread, training.sets)[0]
    return training.model(rows, weights * max(slope, SMALLEST_SLOPE) / spread)


def _imitate(values: np.ndarray, risk: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The few rows that best reproduce the dense risk, by orthogonal matching pursuit.

    That risk is far less noisy than survival itself, so the choice overfits less.
    """
    chosen: list[int] = []
    weights, unexplained = np.empty(0), risk
    while len(chosen) < min(PANEL_GENES, len(values)) and unexplained.std() > 1e-3 * risk.std():
        chosen.append(int(np.abs(values @ unexplained).argmax()))
        weights = np.linalg.lstsq(values[chosen].T, risk)[0]
        unexplained = risk - weights @ values[chosen]
    return np.array(chosen, dtype=int), weights
