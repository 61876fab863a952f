"""k-means for many nested gene lists: all starts run together, on inner products."""

from copy import deepcopy
from typing import Self

import numpy as np

from hubsieve.stats.linear import centre

STARTS = 10
MAX_ROUNDS = 300


class SampleSpace:
    """Samples as points in a space that grows as features are added.

    k-means needs only inner products between samples. They come from the features while those
    are few, and from the Gram matrix once that is smaller.
    """

    def __init__(self, values: np.ndarray):
        self.features = np.empty((0, values.shape[1]))
        self.gram: np.ndarray | None = None
        self.norms = np.zeros(values.shape[1])
        self.add(values)

    def add(self, values: np.ndarray) -> None:
        added = centre(values)
        self.norms += np.einsum("ij,ij->j", added, added)
        if self.gram is not None:
            self.gram += added.T @ added
            return
        self.features = np.vstack([self.features, added])
        if 2 * len(self.features) > len(self.norms):
            self.gram = self.features.T @ self.features

    def extended(self, values: np.ndarray) -> Self:
        larger = deepcopy(self)
        larger.add(values)
        return larger

    def products(self, weights: np.ndarray, samples: np.ndarray) -> np.ndarray:
        """Inner products of every sample with weighted sums of the given samples."""
        chosen = slice(None) if len(samples) == len(self.norms) else samples
        if self.gram is not None:
            return weights @ self.gram[chosen]
        return (weights @ self.features[:, chosen].T) @ self.features

    def squared_distances(self, samples: np.ndarray) -> np.ndarray:
        """From each of the given samples to every sample."""
        if self.gram is not None:
            products = self.gram[samples]
        else:
            products = self.features[:, samples].T @ self.features
        return (self.norms[samples, None] + self.norms - 2 * products).clip(min=0)


def kmeans(
    space: SampleSpace, k: int, rng: np.random.Generator, starts: int = STARTS
) -> tuple[np.ndarray, float]:
    """The best partition over all starts, and its within-cluster sum of squares."""
    count = len(space.norms)
    clusters = _seed(space, k, rng, starts)
    members = np.zeros((starts, k, count))
    sums = np.zeros((starts, k, count))  # Each sample's product with each cluster's total.
    best = (np.inf, clusters[0])
    for remaining in range(MAX_ROUNDS, -1, -1):
        change = (clusters[:, None] == np.arange(k)[:, None]) - members
        members += change
        moved = np.flatnonzero(change.any(axis=(0, 1)))
        sums += space.products(change.reshape(-1, count)[:, moved], moved).reshape(sums.shape)
        sizes = members.sum(axis=2)
        divisor = np.maximum(sizes, 1)
        explained = np.vecdot(members, sums) / divisor
        centre_norms = np.where(sizes > 0, explained / divisor, np.inf)
        nearest = _first_minimum(centre_norms[..., None] - sums * (2 / divisor[..., None]))
        settled = (nearest == clusters).all(axis=1) | (remaining == 0)
        if settled.any():
            scatter = space.norms.sum() - explained[settled].sum(axis=1)
            if scatter.min() < best[0] * (1 - 1e-12):
                best = (scatter.min(), clusters[settled][scatter.argmin()])
            if settled.all():
                break
            members, sums, nearest = members[~settled], sums[~settled], nearest[~settled]
        clusters = nearest
    return number_by_first_member(best[1]), float(best[0])


def number_by_first_member(clusters: np.ndarray) -> np.ndarray:
    """Cluster numbers from 0 in order of appearance, so equal partitions are equal arrays."""
    _, first, inverse = np.unique(clusters, return_index=True, return_inverse=True)
    return np.argsort(np.argsort(first))[inverse]


def _first_minimum(costs: np.ndarray) -> np.ndarray:
    """argmin over axis 1, which NumPy does slowly when that axis is short."""
    lowest, choice = costs[:, 0], np.zeros(costs[:, 0].shape, dtype=np.int8)
    for cluster in range(1, costs.shape[1]):
        choice += (costs[:, cluster] < lowest) * (cluster - choice)
        lowest = np.minimum(lowest, costs[:, cluster])
    return choice


def _seed(space: SampleSpace, k: int, rng: np.random.Generator, starts: int) -> np.ndarray:
    """Greedy k-means++ (Arthur and Vassilvitskii 2007): each start's first assignment."""
    count, trials = len(space.norms), 2 + int(np.log(k))
    closest = space.squared_distances(rng.integers(count, size=starts))
    clusters = np.zeros((starts, count), dtype=np.int8)
    for cluster in range(1, k):
        mass = closest.cumsum(axis=1)
        draws = rng.random((starts, trials, 1)) * mass[:, None, -1:]
        candidates = (mass[:, None] < draws).sum(axis=2)
        distances = space.squared_distances(candidates.ravel()).reshape(starts, trials, count)
        reduced = np.minimum(distances, closest[:, None])
        chosen = reduced[np.arange(starts), reduced.sum(axis=2).argmin(axis=1)]
        clusters[chosen < closest] = cluster
        closest = chosen
    return clusters
