"""Classification trees that are grown only for what each gene's splits gain (Breiman 2001).

A split depends on the order of a gene's values alone. Genes are ranked once, and a node then
orders its samples by marking their ranks in a row of bits, with no sort. Unsigned indices spare
numba a check for negative ones.
"""

import numpy as np
from numba import njit

from hubsieve.stats.bits import ONE, lowest_bit


@njit(cache=True, nogil=True)
def tree_gains(
    ranks: np.ndarray, codes: np.ndarray, weights: np.ndarray, tried: int, rng: np.random.Generator
) -> np.ndarray:
    """Each gene's fall in weighted Gini impurity, over one tree that is grown until it is pure.

    `ranks` is genes by samples: whole numbers below the number of samples, equal where the values
    are. Each node tries `tried` random genes, and more while all of those are constant in it.
    """
    genes, samples = ranks.shape
    gains, pool = np.zeros(genes), np.arange(genes)
    marks, chains = np.zeros(samples // 64 + 1, np.uint64), np.full((2, samples), -1, np.int32)
    nodes = [np.flatnonzero(weights)]
    while nodes:
        members = nodes.pop()
        totals = np.zeros(codes.max() + 1, np.int64)
        for sample in members:
            totals[codes[sample]] += weights[sample]
        if totals.max() == totals.sum():
            continue
        best, best_gene, best_rank, left = 0.0, -1, 0, np.empty_like(totals)
        for drawn in range(genes):
            if drawn >= tried and best_gene >= 0:
                break
            place = drawn + int(rng.random() * (genes - drawn))
            pool[drawn], pool[place] = pool[place], pool[drawn]
            _mark(ranks[pool[drawn]], members, marks, chains)
            purity, rank = _best_cut(marks, chains, codes, weights, totals, left)
            if purity > best:
                best, best_gene, best_rank = purity, pool[drawn], rank
        if best_gene >= 0:
            gains[best_gene] += best - (totals**2).sum() / totals.sum()
            below = ranks[best_gene][members] < best_rank
            nodes.extend([members[below], members[~below]])
    return gains


@njit(inline="always")
def _mark(ranks: np.ndarray, members: np.ndarray, marks: np.ndarray, chains: np.ndarray) -> None:
    """`chains[0]` gives a sample of each marked rank, and `chains[1]` the next one tied with it."""
    for sample in members:
        rank = np.uint64(ranks[np.uint64(sample)])
        marks[rank >> np.uint64(6)] |= ONE << (rank & np.uint64(63))
        chains[1, np.uint64(sample)], chains[0, rank] = chains[0, rank], sample


@njit(inline="always")
def _best_cut(
    marks: np.ndarray,
    chains: np.ndarray,
    codes: np.ndarray,
    weights: np.ndarray,
    totals: np.ndarray,
    left: np.ndarray,
) -> tuple[float, int]:
    """The best purity and the first rank above its cut; 0 if there is none. Clears the marks.

    A side's purity is the sum of its classes' squared weights, over its weight.
    """
    left_size = left_squares = right_size = right_squares = 0
    for code in range(len(totals)):
        left[code] = 0
        right_size += totals[code]
        right_squares += totals[code] ** 2
    best, best_rank = 0.0, 0
    for word in range(len(marks)):
        bits, marks[word] = marks[word], 0
        while bits:
            place = 64 * word + lowest_bit(bits)
            rank = np.uint64(place)
            bits &= bits - ONE
            if left_size:
                both = left_squares * right_size + right_squares * left_size
                purity = both / (left_size * right_size)
                if purity > best:
                    best, best_rank = purity, place
            sample, chains[0, rank] = chains[0, rank], -1
            while sample >= 0:
                own, weight = np.uint64(codes[np.uint64(sample)]), weights[np.uint64(sample)]
                left_squares += weight * (2 * left[own] + weight)
                right_squares -= weight * (2 * (totals[own] - left[own]) - weight)
                left[own] += weight
                left_size += weight
                right_size -= weight
                sample = chains[1, np.uint64(sample)]
    return best, best_rank
