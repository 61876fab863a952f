"""GSEA's running sum (Subramanian et al. 2005), and its null under random sets of genes."""

import numpy as np
from numba import njit

FEW_DRAWS = 10
TAIL_SHARE = 0.1


def running(places: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The running score just before and after each hit. `places` is sorted."""
    steps = weights[places] / max(weights[places].sum(), 1e-300)
    misses = (places - np.arange(len(places))) / max(1, len(weights) - len(places))
    after = steps.cumsum() - misses
    return after - steps, after


def null_scores(
    weights: np.ndarray, sizes: np.ndarray, permutations: int, rng: np.random.Generator
) -> np.ndarray:
    """Sizes by permutations. A set's null depends only on its size; `sizes` rise."""
    draws = np.array([rng.choice(len(weights), sizes[-1], False) for _ in range(permutations)])
    return _scores_of_growing_sets(draws, weights, sizes)


def tail_share(score: float, null: np.ndarray) -> float:
    """How often the null's scores on the same side are as far out.

    Beyond the draws, the tail is that of a Brownian bridge's peak, whose square is exponential.
    """
    side = np.abs(null[null * score > 0])
    beyond = int((side >= abs(score)).sum())
    counted = (1 + beyond) / (1 + len(side))
    tail = np.sort(side)[int((1 - TAIL_SHARE) * len(side)) :] ** 2
    if beyond >= FEW_DRAWS or len(tail) <= FEW_DRAWS or tail[-1] == tail[0]:
        return counted
    fitted = len(tail) / len(side) * np.exp(-(score**2 - tail[0]) / (tail[1:] - tail[0]).mean())
    return float(max(fitted, beyond / len(side), 1e-300))


@njit(cache=True, nogil=True)
def _scores_of_growing_sets(
    draws: np.ndarray, weights: np.ndarray, sizes: np.ndarray
) -> np.ndarray:
    scores = np.empty((len(sizes), len(draws)))
    places, steps = np.empty(sizes[-1], np.int64), np.empty(sizes[-1])
    for number, draw in enumerate(draws):
        row, total = 0, 1e-300
        for size in range(1, sizes[-1] + 1):
            slot, place = size - 1, draw[size - 1]
            while slot and places[slot - 1] > place:
                places[slot], steps[slot] = places[slot - 1], steps[slot - 1]
                slot -= 1
            places[slot], steps[slot] = place, weights[place]
            total += weights[place]
            if size == sizes[row]:
                scores[row, number] = _peak(places[:size], steps, total, len(weights))
                row += 1
    return scores


@njit(cache=True, nogil=True)
def _peak(places: np.ndarray, steps: np.ndarray, total: float, genes: int) -> float:
    per_weight, per_miss = 1 / total, 1 / max(1, genes - len(places))
    climbed, high, low = 0.0, 0.0, 0.0
    for hit in range(len(places)):
        fallen = (places[hit] - hit) * per_miss
        low = min(low, climbed - fallen)
        climbed += steps[hit] * per_weight
        high = max(high, climbed - fallen)
    return high if high > -low else low
