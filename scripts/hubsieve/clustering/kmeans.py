"""k-means for many nested gene lists: all starts run together, on inner products."""

import math
from copy import deepcopy
from typing import Self

import numpy as np
from numba import njit

from hubsieve.stats.linear import centre

STARTS = 10
MAX_ROUNDS = 300
FEW_SAMPLES = 3000  # Beyond this, all products between samples cost more than they save.


class SampleSpace:
    """Samples as points in a space that grows as features are added.

    k-means needs only inner products between samples. `rows` has a row for each sample: its
    features while those are few, and its products with every sample once that is cheaper.
    """

    def __init__(self, values: np.ndarray):
        self.rows, self.is_gram = np.empty((values.shape[1], 0)), False
        self.norms = np.zeros(values.shape[1])
        self.add(values)

    def add(self, values: np.ndarray) -> None:
        added = centre(values)
        self.norms += np.einsum("ij,ij->j", added, added)
        if self.is_gram:
            self.rows += added.T @ added
            return
        self.rows = np.ascontiguousarray(np.hstack([self.rows, added.T]))
        samples, features = self.rows.shape
        if features > (samples / 4 if samples <= FEW_SAMPLES else samples):
            self.rows, self.is_gram = self.rows @ self.rows.T, True

    def extended(self, values: np.ndarray) -> Self:
        larger = deepcopy(self)
        larger.add(values)
        return larger

    def products(self, totals: np.ndarray) -> np.ndarray:
        """Inner products of sums of `rows` with every sample."""
        return totals if self.is_gram else totals @ self.rows.T

    def squared_distances(self, samples: np.ndarray) -> np.ndarray:
        """From each of the given samples to every sample."""
        products = self.products(self.rows[samples])
        return np.maximum(self.norms[samples, None] + self.norms - 2 * products, 0)


def kmeans(
    space: SampleSpace, k: int, rng: np.random.Generator, starts: int = STARTS
) -> tuple[np.ndarray, float]:
    """The best partition over all starts, and its within-cluster sum of squares."""
    clusters, width = _seed(space, k, rng, starts), space.rows.shape[1]
    members = (clusters[:, None] == np.arange(k)[:, None]).reshape(starts * k, -1)
    totals = (members.astype(float) @ space.rows).reshape(starts, k, width)
    running, explained = np.arange(starts), np.empty(starts)
    for _ in range(MAX_ROUNDS):
        sums = space.products(totals[running].reshape(len(running) * k, width))
        running = _reassign(space.rows, sums, running, clusters, totals, explained)
        if not len(running):
            break
    best = np.argmax(explained >= explained.max() * (1 - 1e-12))
    return number_by_first_member(clusters[best]), float(space.norms.sum() - explained[best])


def number_by_first_member(clusters: np.ndarray) -> np.ndarray:
    """Cluster numbers from 0 in order of appearance, so equal partitions are equal arrays."""
    _, first, inverse = np.unique(clusters, return_index=True, return_inverse=True)
    return first.argsort().argsort()[inverse]


def _seed(space: SampleSpace, k: int, rng: np.random.Generator, starts: int) -> np.ndarray:
    """Greedy k-means++ (Arthur and Vassilvitskii 2007): each start's first assignment."""
    count, trials = len(space.norms), 2 + int(math.log(k))
    closest = space.squared_distances(rng.integers(count, size=starts))
    clusters = np.zeros((starts, count), dtype=np.int64)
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


@njit(cache=True, nogil=True)
def _reassign(
    rows: np.ndarray,
    sums: np.ndarray,
    running: np.ndarray,
    clusters: np.ndarray,
    totals: np.ndarray,
    explained: np.ndarray,
) -> np.ndarray:
    """One round of Lloyd's algorithm, in place. Gives the starts in which a sample moved.

    `sums` has a row for each cluster of each running start: its total's product with each sample.
    """
    k, moved = totals.shape[1], np.zeros(len(running), np.bool_)
    for place, start in enumerate(running):
        nearest, explained[start] = _nearest(sums[place * k : (place + 1) * k], clusters[start])
        for sample in range(len(rows)):
            old, new = clusters[start, sample], nearest[sample]
            if old != new:
                clusters[start, sample], moved[place] = new, True
                left, joined, row = totals[start, old], totals[start, new], rows[sample]
                for column in range(len(row)):
                    left[column] -= row[column]
                for column in range(len(row)):
                    joined[column] += row[column]
    return running[moved]


@njit(cache=True, nogil=True)
def _nearest(sums: np.ndarray, clusters: np.ndarray) -> tuple[np.ndarray, float]:
    """Each sample's nearest centre, and the scatter that the present clusters explain."""
    sizes, squares = np.zeros(len(sums)), np.zeros(len(sums))
    for sample, cluster in enumerate(clusters):
        sizes[cluster] += 1
        squares[cluster] += sums[cluster, sample]
    nearest, lowest, explained = clusters.copy(), np.full(len(clusters), np.inf), 0.0
    for cluster, size in enumerate(sizes):
        if size:
            explained += squares[cluster] / size
            norm, slope = squares[cluster] / size / size, 2 / size
            for sample in range(len(clusters)):
                cost = norm - sums[cluster, sample] * slope
                nearest[sample] = cluster if cost < lowest[sample] else nearest[sample]
                lowest[sample] = min(cost, lowest[sample])
    return nearest, explained
