"""The twelve node scores of cytoHubba (Chin et al. 2014), under its names and conventions."""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse import csgraph

from hubsieve.networks.cliques import clique_centrality

SCORES = (
    *("MCC", "DMNC", "MNC", "Degree", "EPC", "BottleNeck", "EcCentricity", "Closeness"),
    *("Radiality", "Betweenness", "Stress", "ClusteringCoefficient"),
)
PERCOLATIONS = 1000
EDGE_SURVIVAL = 0.3  # cytoHubba states no rate; two of its exports each fit this one.


def hub_order(edges: pd.DataFrame) -> pd.DataFrame:
    """gene, MCC and Degree, by falling MCC, then degree. Edges join the first two columns."""
    genes, adjacent = _adjacency(edges)
    cliques = pd.Series(clique_centrality(adjacent), dtype=object)
    table = pd.DataFrame({"gene": genes, "MCC": cliques, "Degree": adjacent.sum(axis=1)})
    return table.sort_values(["MCC", "Degree", "gene"], ascending=[False, False, True])


def hub_scores(edges: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """`hub_order` with all twelve scores."""
    if edges.empty:
        return pd.DataFrame(columns=["gene", *SCORES])
    genes, adjacent = _adjacency(edges)
    graph = sparse.csr_array(adjacent, dtype=float)
    hops = csgraph.shortest_path(graph, unweighted=True)
    others = pd.DataFrame({"gene": genes}).assign(
        **_neighbourhood_scores(adjacent),
        **_distance_scores(hops),
        **_path_scores(graph, hops),
        BottleNeck=_bottleneck(graph),
        EPC=_percolation(adjacent, rng),
    )
    return hub_order(edges).merge(others, on="gene")[["gene", *SCORES]]


def _adjacency(edges: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    genes, ends = np.unique(edges.iloc[:, :2].to_numpy(str), return_inverse=True)
    adjacent = np.zeros((len(genes), len(genes)), dtype=bool)
    adjacent[ends[:, 0], ends[:, 1]] = adjacent[ends[:, 1], ends[:, 0]] = True
    np.fill_diagonal(adjacent, False)
    return genes, adjacent


def _neighbourhood_scores(adjacent: np.ndarray) -> dict[str, np.ndarray]:
    largest, inside, links = (np.zeros(len(adjacent), dtype=int) for _ in range(3))
    for node in np.flatnonzero(adjacent.any(axis=1)):
        around = adjacent[np.ix_(adjacent[node], adjacent[node])]
        piece = csgraph.connected_components(sparse.csr_array(around))[1]
        pieces = zip(np.bincount(piece), np.bincount(piece, around.sum(axis=1)) // 2, strict=True)
        largest[node], inside[node] = max(pieces)
        links[node] = around.sum()
    degree = adjacent.sum(axis=1)
    return {
        "MNC": largest,
        "DMNC": inside / largest.clip(min=1) ** 1.7,
        "ClusteringCoefficient": links / (degree * (degree - 1)).clip(min=1),
    }


def _distance_scores(hops: np.ndarray) -> dict[str, np.ndarray]:
    reached = np.isfinite(hops)
    size = reached.sum(axis=1)
    share, farthest = size / len(hops), hops.max(axis=1, where=reached, initial=0)
    diameter = (reached * farthest).max(axis=1)
    nearness = size * (diameter + 1) - hops.sum(axis=1, where=reached)
    return {
        "Closeness": (1 / np.where(hops > 0, hops, np.inf)).sum(axis=1),
        "EcCentricity": share / np.where(size > 1, farthest, np.inf),
        "Radiality": share * nearness / np.where(size > 1, size - 1, np.inf),
    }


def _path_scores(graph: sparse.csr_array, hops: np.ndarray) -> dict[str, np.ndarray]:
    """Brandes' two passes for all sources at once, a column each; ordered pairs are counted."""
    levels = range(1, int(hops[np.isfinite(hops)].max()) + 1)
    paths = np.eye(len(hops))
    for level in levels:
        paths += (hops == level) * (graph @ (paths * (hops == level - 1)))
    onward, dependence = np.zeros_like(paths), np.zeros_like(paths)
    for level in reversed(levels[1:]):
        here, above = hops == level, hops == level - 1
        onward += above * (graph @ (here * (1 + onward)))
        dependence += above * paths * (graph @ (here * (1 + dependence) / paths.clip(min=1)))
    return {"Betweenness": dependence.sum(axis=1), "Stress": (paths * onward).sum(axis=1)}


def _bottleneck(graph: sparse.csr_array) -> np.ndarray:
    """Roots whose breadth-first tree hangs more than a quarter of its nodes below the node."""
    nodes = graph.shape[0]
    scores = np.zeros(nodes, dtype=int)
    for root in range(nodes):
        order, parent = csgraph.breadth_first_order(graph, root)
        below, ancestors = np.zeros(nodes, dtype=int), order
        while len(ancestors := parent[ancestors[ancestors != root]]):
            below += np.bincount(ancestors, minlength=nodes)
        scores += below > len(order) / 4
    return scores


def _percolation(adjacent: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Mean size of a node's component when edges are removed at random."""
    first, second = np.nonzero(np.triu(adjacent))
    nodes, batch = len(adjacent), 50
    total = np.zeros(nodes)
    for _ in range(PERCOLATIONS // batch):
        copy, edge = np.nonzero(rng.random((batch, len(first))) < EDGE_SURVIVAL)
        ends = (first[edge] + copy * nodes, second[edge] + copy * nodes)
        copies = sparse.csr_array((np.ones(len(edge)), ends), shape=(batch * nodes,) * 2)
        piece = csgraph.connected_components(copies, directed=False)[1]
        total += np.bincount(piece)[piece].reshape(batch, nodes).sum(axis=0)
    return total / PERCOLATIONS
