"""Walktrap communities (Pons and Latapy 2005), as igraph defines them.

Walktrap is Ward clustering of the rows of P^t D^(-1/2) that merges only adjacent communities.
igraph follows the edges one by one, which suits sparse graphs; dense ones go faster as matrices.
"""

import numpy as np
from scipy import sparse

from hubsieve.clustering.kmeans import number_by_first_member
from hubsieve.stats.linear import one_hot

DENSE = 0.1  # Share of node pairs that are joined.


def walktrap(weights: np.ndarray, steps: int = 7) -> np.ndarray:
    """Each node's community at the cut of best modularity. Weight 0 means no edge."""
    linked = np.flatnonzero(weights.any(axis=1))
    communities = np.arange(len(weights)) + len(weights)
    if len(linked):
        core = weights if len(linked) == len(weights) else weights[np.ix_(linked, linked)]
        find = _by_matrices if density(core) >= DENSE else _by_igraph
        communities[linked] = find(core, steps)
    return number_by_first_member(communities)


def density(weights: np.ndarray) -> float:
    return np.count_nonzero(weights) / max(1, len(weights) * (len(weights) - 1))


def modularity(weights: np.ndarray, communities: np.ndarray) -> float:
    if not weights.any():
        return 0.0
    members = sparse.csr_array(one_hot(communities).T)
    between = members @ (members @ weights).T / weights.sum()
    return float(np.trace(between) - (between.sum(axis=0) ** 2).sum())


def _by_igraph(weights: np.ndarray, steps: int) -> np.ndarray:
    import igraph  # Takes most of a second, which dense graphs need not pay.

    edges = np.argwhere(np.triu(weights))
    graph = igraph.Graph(len(weights), edges)
    tree = graph.community_walktrap(weights[tuple(edges.T)].tolist(), steps)
    return np.array(tree.as_clustering().membership)


def _by_matrices(weights: np.ndarray, steps: int) -> np.ndarray:
    merges, gains = _merge_adjacent(_walk_distances(weights, steps), weights / weights.sum())
    communities = np.arange(len(weights))
    for kept, absorbed in reversed(merges[: np.argmax(np.r_[0, np.cumsum(gains)])]):
        communities[absorbed] = communities[kept]
    return communities


def _walk_distances(weights: np.ndarray, steps: int) -> np.ndarray:
    """Squared distances between where walks from two nodes end."""
    loops = weights.sum(axis=1) / np.count_nonzero(weights, axis=1)
    strength = weights.sum(axis=1) + loops
    root = np.sqrt(strength)
    step = weights / np.outer(root, root)
    np.fill_diagonal(step, loops / strength)
    # Walks in a dense graph all end near the stationary law. Removing it first keeps the digits.
    for members in _components(weights):
        stationary = root * members / np.sqrt(strength[members].sum())
        step -= np.outer(stationary, stationary)
    gram = _symmetric_power(step, 2 * steps)
    gram /= np.outer(root, root)
    norms = np.diag(gram).copy()
    gram *= -2
    gram += norms[:, None] + norms
    return gram


def _components(weights: np.ndarray) -> list[np.ndarray]:
    joined, unseen, found = weights > 0, np.ones(len(weights), dtype=bool), []
    while unseen.any():
        before, frontier = unseen.copy(), np.arange(len(weights)) == unseen.argmax()
        while frontier.any():
            unseen &= ~frontier
            frontier = joined[frontier].any(axis=0) & unseen
        found.append(before & ~unseen)
    return found


def _symmetric_power(matrix: np.ndarray, exponent: int) -> np.ndarray:
    if exponent == 1:
        return matrix
    half = _symmetric_power(matrix, exponent // 2)
    square = half @ half.T  # NumPy does half the work for a product with the own transpose.
    return square @ matrix if exponent % 2 else square


def _merge_adjacent(
    cost: np.ndarray, links: np.ndarray
) -> tuple[list[tuple[int, int]], list[float]]:
    """Ward's merges among adjacent communities, and the modularity that each one gains.

    Each row keeps its cheapest partner. After a merge that figure may be too low, so it is
    checked only when it comes up as the cheapest of all.
    """
    sizes, strength = np.ones(len(cost)), links.sum(axis=1)
    barred = np.zeros(len(cost))  # Infinite once a community has been absorbed.

    def offers(row: int) -> np.ndarray:
        return np.where(links[row] > 0, cost[row], np.inf) + barred

    cheapest = np.array([offers(row).min() for row in range(len(cost))])
    merges, gains = [], []
    while np.isfinite(cheapest[kept := int(cheapest.argmin())]):
        current = offers(kept)
        absorbed = int(current.argmin())
        if current[absorbed] > cheapest[kept]:
            cheapest[kept] = current[absorbed]
            continue
        merges.append((kept, absorbed))
        gains.append(2 * (links[kept, absorbed] - strength[kept] * strength[absorbed]))
        cost[kept] = cost[:, kept] = (
            (sizes + sizes[kept]) * cost[kept]
            + (sizes + sizes[absorbed]) * cost[absorbed]
            - sizes * cost[kept, absorbed]
        ) / (sizes + sizes[kept] + sizes[absorbed])
        links[kept] = links[:, kept] = links[kept] + links[absorbed]
        links[kept, kept] = 0
        sizes[kept] += sizes[absorbed]
        strength[kept] += strength[absorbed]
        barred[absorbed] = cheapest[absorbed] = np.inf
        current = offers(kept)
        np.minimum(cheapest, current, out=cheapest)
        cheapest[kept] = current.min()
    return merges, gains
