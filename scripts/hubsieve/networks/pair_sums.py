"""S(x, y) for all gene pairs without visiting all sample pairs.

As |a - b| = 2 max(a, b) - a - b, all of S is matrix products except

    M(x, y) = sum over sample pairs of max(x_s, x_t) max(y_s, y_t).

Each gene's samples are sorted and cut into bins. A pair of samples then falls into one of three
cases, and the pair-by-pair loops run over a tile of genes, so they become vector instructions:

1. Same bin of x: summed pair by pair.
2. Different bins of x: the bins of y say which y is larger, so running totals per bin serve.
3. As 2, but in one bin of y: case 2 takes the y of the sample with larger x, and a pair-by-pair
   pass adds what is missing.

With bins of about N^(1/3) samples a gene pair costs O(N^(4/3)), in place of O(N^2).
"""

import numpy as np
from numba import njit

from hubsieve.parallel import blocks, thread_map

TILE = 96  # Genes handled side by side.
STRIDE = 8  # Sample pairs summed per pass over a tile.


def sorted_pair_sums(centred: np.ndarray, threads: int) -> np.ndarray:
    genes, samples = centred.shape
    bin_size = STRIDE * max(1, round(0.3 * samples ** (1 / 3)))
    padding = -samples % bin_size
    values = np.pad(centred, ((0, 0), (0, padding)))
    order = values.argsort(axis=1, kind="stable").astype(np.int32)
    ordered = np.take_along_axis(values, order, axis=1)
    ranks = np.empty_like(order)
    np.put_along_axis(ranks, order, np.arange(order.shape[1], dtype=np.int32), axis=1)
    maxima = np.zeros((genes, genes))

    def fill(tile: slice) -> None:
        """Columns of the tile: cases 1 and 2 on and above the diagonal, case 3 below it."""
        width = tile.stop - tile.start
        lanes, bins = (np.zeros((values.shape[1], TILE), dtype=kind) for kind in (float, np.int32))
        lanes[:, :width], bins[:, :width] = values[tile].T, ranks[tile].T // bin_size
        before, after = slice(tile.stop), slice(tile.start, None)
        first = _along_x(ordered[before], order[before], lanes, bins, bin_size)[:, :width]
        third = _along_y(ordered[after], order[after], lanes, bins, bin_size)[:, :width]
        maxima[before, tile] += np.triu(first, -tile.start)
        maxima[after, tile] += np.tril(third)

    thread_map(fill, blocks(genes, TILE), threads)
    maxima += maxima.T - np.diag(np.diag(maxima))
    count = values.shape[1]
    # For each sample, the sum of max(x_s, x_t) over the other samples.
    totals = np.take_along_axis(np.arange(count) * ordered - ordered.cumsum(axis=1), ranks, axis=1)
    mixed = ((count - 2) / 2 * values - 2 * totals) @ values.T
    sizes = np.abs(values)
    return 4 * maxima + (mixed + mixed.T) - padding * (sizes @ sizes.T)


@njit(cache=True, nogil=True, fastmath=True)
def _along_x(
    ordered: np.ndarray, order: np.ndarray, lanes: np.ndarray, bins: np.ndarray, bin_size: int
) -> np.ndarray:
    """Cases 1 and 2, for each sorted gene as x and each lane as y."""
    bin_count = len(lanes) // bin_size
    result = np.empty((len(ordered), TILE))
    y, y_bin = np.empty((bin_size, TILE)), np.empty((bin_size, TILE), dtype=np.uint32)
    seen, totals = np.empty((bin_count, TILE)), np.empty((bin_count, TILE))
    seen_up_to, total_above = np.empty((bin_count, TILE)), np.zeros((bin_count, TILE))
    for gene in range(len(ordered)):
        summed = np.zeros(TILE)
        seen[:], totals[:] = 0, 0
        for start in range(0, len(lanes), bin_size):
            x = ordered[gene, start : start + bin_size]
            _gather(order[gene, start : start + bin_size], lanes, bins, y, y_bin)
            _add_pairs_within_bin(x, y, summed)
            _accumulate(seen, totals, seen_up_to, total_above)
            for lane in range(TILE):
                larger = 0.0
                for t in range(bin_size):
                    place, value = y_bin[t, lane], y[t, lane]
                    larger += x[t] * (value * seen_up_to[place, lane] + total_above[place, lane])
                    seen[place, lane] += 1
                    totals[place, lane] += value
                summed[lane] += larger
        result[gene] = summed
    return result


@njit(cache=True, nogil=True, fastmath=True)
def _along_y(
    ordered: np.ndarray, order: np.ndarray, lanes: np.ndarray, bins: np.ndarray, bin_size: int
) -> np.ndarray:
    """Case 3, for each sorted gene as y and each lane as x."""
    result = np.empty((len(ordered), TILE))
    # Bins as floats, since comparing numbers as wide as the sums needs no conversion.
    x, x_bin = np.empty((bin_size, TILE)), np.empty((bin_size, TILE))
    for gene in range(len(ordered)):
        summed = np.zeros(TILE)
        for start in range(0, len(lanes), bin_size):
            y = ordered[gene, start : start + bin_size]
            _gather(order[gene, start : start + bin_size], lanes, bins, x, x_bin)
            for t in range(bin_size - 1):
                for first in range((t + 1) // STRIDE * STRIDE, bin_size, STRIDE):
                    for lane in range(TILE):
                        missing = 0.0
                        for step in range(STRIDE):
                            s = np.uint64(first + step)
                            gap = max(y[s] - y[t], 0.0)
                            missing += gap if x_bin[t, lane] > x_bin[s, lane] else 0.0
                        summed[lane] += x[t, lane] * missing
        result[gene] = summed
    return result


@njit(inline="always")
def _gather(
    samples: np.ndarray, lanes: np.ndarray, bins: np.ndarray, values: np.ndarray, places: np.ndarray
) -> None:
    for t in range(len(samples)):
        sample = np.uint64(samples[t])
        for lane in range(TILE):
            values[t, lane], places[t, lane] = lanes[sample, lane], bins[sample, lane]


@njit(inline="always")
def _add_pairs_within_bin(x: np.ndarray, y: np.ndarray, summed: np.ndarray) -> None:
    for t in range(1, len(x)):
        weight = x[t]
        for first in range(0, t, STRIDE):
            # Steps that would pass t stay at t and are taken off again: a branch would cost more.
            surplus = float(max(0, first + STRIDE - t))
            for lane in range(TILE):
                larger = -surplus * y[t, lane]
                for step in range(STRIDE):
                    larger += max(y[t, lane], y[np.uint64(min(first + step, t)), lane])
                summed[lane] += weight * larger


@njit(inline="always")
def _accumulate(
    seen: np.ndarray, totals: np.ndarray, seen_up_to: np.ndarray, total_above: np.ndarray
) -> None:
    last = len(seen) - 1
    for lane in range(TILE):
        seen_up_to[0, lane] = seen[0, lane]
    for place in range(1, last + 1):
        for lane in range(TILE):
            seen_up_to[place, lane] = seen_up_to[place - 1, lane] + seen[place, lane]
    for place in range(last, 0, -1):
        for lane in range(TILE):
            total_above[place - 1, lane] = total_above[place, lane] + totals[place, lane]
