"""The graph of each gene's nearest neighbours, and its communities."""

import random

import igraph
import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from hubsieve.coexpression.chance import critical_correlation
from hubsieve.coexpression.profiles import to_unit_length
from hubsieve.parallel import blocks, thread_map
from hubsieve.studies.dataset import sklearn_seed

COMPONENTS = 100
DAMPING = 0.5  # The power of the singular values. At 1, purity and the like drown small programmes.
NEIGHBOURS = 30
EDGE_P = 0.01
GENES_PER_RESOLUTION = 3000  # Resolution grows with the graph, so that modules keep their size.
GENE_BLOCK, EDGE_BLOCK = 128, 10_000


def embed(unit: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Each gene as a unit vector over the leading components, with the largest damped."""
    count = min(COMPONENTS, *unit.shape)
    axes, singular, _ = randomized_svd(unit, count, n_iter=3, random_state=sklearn_seed(rng))
    return to_unit_length(np.ascontiguousarray(axes * singular**DAMPING))


def neighbour_graph(
    unit: np.ndarray, spots: np.ndarray, freedom: int, threads: int
) -> pd.DataFrame:
    """Edges as two row numbers, first and second, and the share of neighbours that both have."""
    count = len(unit)
    kept = min(NEIGHBOURS + 1, count)  # A gene is its own nearest.
    weakest = critical_correlation(EDGE_P, freedom)

    def neighbours(rows: slice) -> np.ndarray:
        nearest = np.argpartition(spots[rows] @ spots.T, -kept, axis=1)[:, -kept:]
        genes = np.arange(rows.start, rows.stop)
        correlation = np.array(
            [unit[near] @ unit[gene] for gene, near in zip(genes, nearest, strict=True)]
        )
        row, place = np.nonzero(correlation > weakest)
        return np.stack([genes[row], nearest[row, place]])

    gene, neighbour = np.hstack(thread_map(neighbours, blocks(count, GENE_BLOCK), threads))
    chosen = sparse.csr_array((np.ones(len(gene)), (gene, neighbour)), shape=(count, count))
    first, second = sparse.triu(chosen + chosen.T, k=1, format="csr").nonzero()
    shared = np.empty(len(first))
    for edges in blocks(len(first), EDGE_BLOCK):
        shared[edges] = chosen[first[edges]].multiply(chosen[second[edges]]).sum(axis=1)
    sizes = chosen.sum(axis=1)
    jaccard = shared / (sizes[first] + sizes[second] - shared)
    return pd.DataFrame({"first": first, "second": second, "weight": jaccard})


def communities(edges: pd.DataFrame, count: int, rng: np.random.Generator) -> np.ndarray:
    """Leiden's communities by modularity, numbered from 1."""
    graph = igraph.Graph(count, zip(edges["first"].tolist(), edges["second"].tolist(), strict=True))
    igraph.set_random_number_generator(random.Random(sklearn_seed(rng)))
    found = graph.community_leiden(
        "modularity",
        edges["weight"].tolist(),
        resolution=max(1, count / GENES_PER_RESOLUTION),
        n_iterations=2,
    )
    return np.array(found.membership) + 1
