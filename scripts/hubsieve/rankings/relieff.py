"""ReliefF (Kononenko 1994) with ten neighbours per class and Manhattan distance.

A gene gains where it differs between a sample and its nearest neighbours of other classes, and
loses where it differs from those of the sample's own class.
"""

import numpy as np
from numba import njit

from hubsieve.parallel import blocks, thread_map
from hubsieve.studies.dataset import Dataset

NEIGHBOURS = 10
TILE = 256  # Genes per pass, so that all samples' values stay in cache.


def score(data: Dataset, rng: np.random.Generator, threads: int) -> np.ndarray:
    def scaled(rows: slice) -> np.ndarray:
        shifted = data.values[rows] - data.values[rows].min(axis=1, keepdims=True)
        span = shifted.max(axis=1, keepdims=True)
        return np.ascontiguousarray((shifted / np.where(span > 0, span, 1)).T, dtype=np.float32)

    tiles = thread_map(scaled, blocks(len(data.genes), TILE), threads)
    distance = np.zeros((len(data.codes),) * 2)

    def measure(share: int) -> None:
        for tile in tiles:
            _add_distances(tile, distance, share, threads)

    thread_map(measure, range(threads), threads)
    pairs = _weighted_neighbours(distance + distance.T, data.codes)
    return np.concatenate(thread_map(lambda tile: _differences(tile, *pairs), tiles, threads))


def _weighted_neighbours(distance: np.ndarray, codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each sample's neighbours of every class, and the weight of each."""
    np.fill_diagonal(distance, np.inf)
    shares = np.bincount(codes) / len(codes)
    neighbours, weights = [], []
    for code, share in enumerate(shares):
        members = np.flatnonzero(codes == code)
        count = min(NEIGHBOURS, len(members))
        nearest = members[np.argpartition(distance[:, members], count - 1, axis=1)[:, :count]]
        other = nearest != np.arange(len(codes))[:, None]
        weight = np.where(codes == code, -1, share / (1 - shares[codes]))
        neighbours.append(nearest)
        weights.append(other * (weight / other.sum(axis=1).clip(min=1))[:, None])
    return np.hstack(neighbours), np.hstack(weights) / len(codes)


@njit(cache=True, nogil=True, fastmath=True)
def _add_distances(tile: np.ndarray, distance: np.ndarray, share: int, shares: int) -> None:
    for sample in range(share, len(tile), shares):
        for other in range(sample):
            total = np.float32(0)
            for gene in range(tile.shape[1]):
                total += abs(tile[sample, gene] - tile[other, gene])
            distance[sample, other] += total


@njit(cache=True, nogil=True, fastmath=True)
def _differences(tile: np.ndarray, neighbours: np.ndarray, weights: np.ndarray) -> np.ndarray:
    scores = np.zeros(tile.shape[1])
    for sample in range(len(tile)):
        for place in range(neighbours.shape[1]):
            other, weight = neighbours[sample, place], weights[sample, place]
            for gene in range(tile.shape[1]):
                scores[gene] += weight * abs(tile[sample, gene] - tile[other, gene])
    return scores
