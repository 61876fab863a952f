"""Maximal clique centrality (Chin et al. 2014): the sum of (size - 1)! over a node's cliques.

Cliques are counted by size during a Bron-Kerbosch search with Tomita's pivot, and never stored.
"""

import math

import numpy as np
from numba import njit

from hubsieve.messages import InputError
from hubsieve.stats.bits import ONE, bit_count, lowest_bit

MAX_STEPS = 1_000_000_000


def clique_centrality(adjacent: np.ndarray, max_steps: int = MAX_STEPS) -> list[int]:
    """Exact integers. A node without neighbours scores 0."""
    nodes = len(adjacent)
    degrees = adjacent.sum(axis=1)
    counts = np.zeros((nodes, degrees.max(initial=0) + 2), dtype=np.int64)
    place = np.argsort(np.argsort(degrees, kind="stable"))
    for node in np.flatnonzero(degrees):
        # Each clique is found once, from its member of least degree, among that one's neighbours.
        around = np.flatnonzero(adjacent[node])
        around = around[np.argsort(-place[around])]
        later = place[around] > place[node]
        local = np.zeros((len(around) + 1, later.sum() + 2), dtype=np.int64)
        neighbours = _bit_sets(adjacent[np.ix_(around, around)])
        max_steps -= _count(neighbours, _bit_sets(np.array([later, ~later])), local, max_steps)
        if max_steps < 0:
            raise InputError(
                f"The protein network of {nodes:,} genes and {degrees.sum() // 2:,} edges has too "
                f"many cliques to count (the limit is {MAX_STEPS:,} search steps). Raise "
                "references.ppi.min_score, or lower the study's ppi.top."
            )
        counts[np.r_[around, node], : local.shape[1]] += local
    return [
        sum(int(row[size]) * math.factorial(size - 1) for size in np.flatnonzero(row))
        for row in counts
    ]


def _bit_sets(rows: np.ndarray) -> np.ndarray:
    padded = np.zeros((len(rows), -(-rows.shape[1] // 64) * 64), dtype=bool)
    padded[:, : rows.shape[1]] = rows
    return np.packbits(padded, axis=1, bitorder="little").view("<u8")


@njit(cache=True, nogil=True)
def _count(neighbours: np.ndarray, start: np.ndarray, counts: np.ndarray, max_steps: int) -> int:
    """Add each maximal clique to counts[member, size], the last row being the centre node's."""
    shape = (counts.shape[1], neighbours.shape[1])
    open_, closed = np.zeros(shape, np.uint64), np.zeros(shape, np.uint64)
    branches, members = np.zeros(shape, np.uint64), np.empty(shape[0], np.int64)
    for word in range(shape[1]):
        open_[0, word], closed[0, word] = start[0, word], start[1, word]
    members[0], depth, steps, entering = len(neighbours), 0, 0, True
    while depth >= 0 and steps <= max_steps:
        if entering:
            steps += 1
            pivot = _pivot(neighbours, open_, closed, depth)
            if pivot < 0:
                for level in range(depth + 1):
                    counts[members[level], depth + 1] += 1
                depth, entering = depth - 1, False
                continue
            for word in range(shape[1]):
                branches[depth, word] = open_[depth, word] & ~neighbours[pivot, word]
        word = 0
        while word < shape[1] and not branches[depth, word]:
            word += 1
        entering = word < shape[1]
        if not entering:
            depth -= 1
            continue
        bit = branches[depth, word] & ~(branches[depth, word] - ONE)
        node = 64 * word + bit_count(bit - ONE)
        for other in range(shape[1]):
            open_[depth + 1, other] = open_[depth, other] & neighbours[node, other]
            closed[depth + 1, other] = closed[depth, other] & neighbours[node, other]
        branches[depth, word] ^= bit
        open_[depth, word] ^= bit
        closed[depth, word] |= bit
        depth += 1
        members[depth] = node
    return steps


@njit(inline="always")
def _pivot(neighbours: np.ndarray, open_: np.ndarray, closed: np.ndarray, depth: int) -> int:
    """The node with most open neighbours, or -1 if none is left and the clique is maximal."""
    best, most = -1, -1
    for word in range(neighbours.shape[1]):
        rest = open_[depth, word] | closed[depth, word]
        while rest:
            node = 64 * word + lowest_bit(rest)
            rest &= rest - ONE
            shared = 0
            for other in range(neighbours.shape[1]):
                shared += bit_count(open_[depth, other] & neighbours[node, other])
            if shared > most:
                best, most = node, shared
    return best
