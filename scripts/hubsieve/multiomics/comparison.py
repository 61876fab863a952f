"""Table 6 of the HSSG paper: one method on all features, and on those that HSSG selects."""

import time
from collections.abc import Mapping, Sequence
from importlib import import_module

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from hubsieve.clustering.agreement import confusion, matched, rand_indices
from hubsieve.evidence.baselines import headline_weights
from hubsieve.multiomics.registry import module_of
from hubsieve.stats.linear import group_means, one_hot
from hubsieve.studies.batches import corrected, remove_offsets, without_batches
from hubsieve.studies.dataset import Dataset, generator
from hubsieve.studies.folds import split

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
        if (found := _cluster(method, matrices, len(classes), seed)) is None:
            continue
        seconds, found = round(time.perf_counter() - start, 2), matched(codes, found)
        size, agreement = sum(map(len, matrices)), rand_indices(confusion(codes, found))[1]
        rows.append((method, name, np.mean(found == codes), size, agreement, seconds))
        clusters[name] = classes[found]
    table, pooled = pd.DataFrame(rows, columns=COLUMNS), np.empty_like(codes)
    for fold in np.unique(folds):
        pooled[folds == fold] = _held_out(
            method, layers, folds == fold, selected_by_fold[fold], seed
        )
    table.insert(3, "held_out_accuracy", np.nan)
    if pooled.min() >= 0:
        clusters["held_out"] = classes[pooled]
        accuracy = (pooled == codes) @ headline_weights(layers[0].design)
        table.loc[table["features"] == "selected", "held_out_accuracy"] = accuracy
    return table, clusters


def matrices_of(layers: Sequence[Dataset], features: Features) -> list[np.ndarray]:
    """A layer of which nothing was selected drops out."""
    return [layer.rows(genes) for layer, genes in zip(layers, features, strict=True) if genes]


def _held_out(
    method: str, layers: Sequence[Dataset], held: np.ndarray, features: Features, seed: int
) -> np.ndarray:
    """The held-out samples' clusters, each named after the nearest class of the training part.

    They are -1 throughout if there is too little to cluster.
    """
    trains, tests = [], []
    for layer in layers:
        train, test = split(layer, held)
        train, offsets = without_batches(train)
        trains.append(train)
        tests.append(remove_offsets(test, offsets))
    matrices = matrices_of(tests, features)
    if (clusters := _cluster(method, matrices, len(layers[0].classes), seed)) is None:
        return np.full(held.sum(), -1)
    class_means = group_means(np.vstack(matrices_of(trains, features)), trains[0].codes)
    distances = cdist(np.vstack(matrices).T, class_means.T, "sqeuclidean")
    return (one_hot(clusters).T @ distances).argmin(axis=1)[np.unique_inverse(clusters)[1]]


def _cluster(method: str, matrices: list[np.ndarray], k: int, seed: int) -> np.ndarray | None:
    if sum(map(len, matrices)) < MIN_FEATURES or matrices[0].shape[1] <= k:
        return None
    return import_module(module_of(method)).cluster(matrices, k, generator(seed, method))
