"""Table 6 of the HSSG paper: one method on all features, and on those that HSSG selects."""

import time
from collections.abc import Mapping, Sequence
from importlib import import_module

import numpy as np
import pandas as pd

from hubsieve.clustering.agreement import confusion, matched, rand_indices
from hubsieve.multiomics.registry import module_of
from hubsieve.studies.batches import corrected, split_corrected
from hubsieve.studies.dataset import Dataset, generator

Features = Sequence[list[str]]  # A list for each layer.
COLUMNS = ["method", "features", "accuracy", "n_features", "adjusted_rand", "seconds"]
MIN_FEATURES = 3


def compare_features(
    method: str,
    layers: Sequence[Dataset],
    selected: Features,
    folds: np.ndarray,
    selected_by_fold: Mapping[int, Features],
    seed: int,
) -> tuple[pd.DataFrame, dict[str, np.ndarray]]:
    """Accuracy, and the class matched with each sample's cluster. The layers are uncorrected."""
    codes, classes = layers[0].codes, np.array(layers[0].classes)
    whole, rows, clusters = [corrected(layer) for layer in layers], [], {}
    choices = {"all": [layer.values for layer in whole], "selected": matrices_of(whole, selected)}
    for name, matrices in choices.items():
        start = time.perf_counter()
        if (found := _run(method, matrices, codes, len(classes), seed)).min() >= 0:
            seconds, clusters[name] = round(time.perf_counter() - start, 2), classes[found]
            size, agreement = sum(map(len, matrices)), rand_indices(confusion(codes, found))[1]
            rows.append((method, name, np.mean(found == codes), size, agreement, seconds))
    table, pooled = pd.DataFrame(rows, columns=COLUMNS), np.empty_like(codes)
    for fold in np.unique(folds):
        held = folds == fold
        parts = [split_corrected(layer, held)[1] for layer in layers]
        matrices = matrices_of(parts, selected_by_fold[fold])
        pooled[held] = _run(method, matrices, codes[held], len(classes), seed)
    table.insert(3, "held_out_accuracy", np.nan)
    if pooled.min() >= 0:
        clusters["held_out"] = classes[pooled]
        table.loc[table["features"] == "selected", "held_out_accuracy"] = np.mean(pooled == codes)
    return table, clusters


def matrices_of(layers: Sequence[Dataset], features: Features) -> list[np.ndarray]:
    """A layer of which nothing was selected drops out."""
    return [layer.rows(genes) for layer, genes in zip(layers, features, strict=True) if genes]


def _run(
    method: str, matrices: list[np.ndarray], truth: np.ndarray, k: int, seed: int
) -> np.ndarray:
    """Class codes, or -1 throughout if there is too little to cluster."""
    if sum(map(len, matrices)) < MIN_FEATURES or len(truth) <= k:
        return np.full(len(truth), -1)
    return matched(
        truth, import_module(module_of(method)).cluster(matrices, k, generator(seed, method))
    )
