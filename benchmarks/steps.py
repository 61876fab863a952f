"""Each heavy step, its peer, and what it means for their answers to agree."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score

from benchmarks import inputs
from benchmarks.measure import in_r
from hubsieve.clustering.consensus import consensus_matrices
from hubsieve.clustering.kmeans import SampleSpace, kmeans
from hubsieve.evidence.differential import GeneTests
from hubsieve.networks.cliques import clique_centrality
from hubsieve.networks.distances import distances_from, gene_distances
from hubsieve.networks.gene_network import edge_weights
from hubsieve.networks.walktrap import walktrap
from hubsieve.networks.wgcna import coexpression_modules
from hubsieve.rankings import hssg, kruskal, relieff
from hubsieve.signatures.curves import GRID
from hubsieve.signatures.over_representation import Collection
from hubsieve.stats.linear import centre, unit_rows
from hubsieve.stats.logrank import CutoffSearch, Outcomes
from hubsieve.studies.dataset import Dataset

THREADS = 2
RNG = np.random.default_rng
Sides = tuple[Callable[[], Any], Callable[[], Any]]  # Ours, and the peer's.


def scores(data: Dataset) -> Sides:
    from sklearn.feature_selection import f_classif

    return lambda: hssg.score(data, RNG(0), THREADS), lambda: f_classif(data.values.T, data.codes)[
        0
    ]


def blocked_syrk(values: np.ndarray) -> np.ndarray:
    """Equation 5 by float64 BLAS, a block of sample pairs at a time."""
    from scipy.linalg.blas import dsyrk

    columns, sums = np.ascontiguousarray(values.T), np.zeros((len(values),) * 2, order="F")
    block, used = np.empty((len(columns) + 2000, len(values))), 0
    for sample in range(1, len(columns)):
        gaps = block[used : used + sample]
        np.abs(np.subtract(columns[:sample], columns[sample], out=gaps), out=gaps)
        used += sample
        if used >= 2000 or sample == len(columns) - 1:
            sums, used = dsyrk(1, block[:used].T, 1, sums, overwrite_c=True), 0
    return distances_from(sums + np.triu(sums, 1).T)


def distances(data: Dataset, many_samples: bool = False) -> Sides:
    values = inputs.simulated(400, 10_000).to_numpy() if many_samples else data.values[:3000]
    gene_distances(values[:, :1000][:300])  # Loads the compiled kernel.
    return partial(gene_distances, values, THREADS), partial(blocked_syrk, values)


def modules(data: Dataset) -> Sides:
    import igraph

    weights = edge_weights(gene_distances(data.values[:3000], THREADS), 0.7)

    def peer() -> list[int]:
        edges = np.argwhere(np.triu(weights))
        tree = igraph.Graph(len(weights), edges).community_walktrap(weights[tuple(edges.T)], 7)
        return tree.as_clustering().membership

    return partial(walktrap, weights, 7), peer


def curves(data: Dataset) -> Sides:
    from sklearn.cluster import KMeans

    rng = RNG(0)
    orders = [np.arange(3000), *(rng.permutation(len(data.genes))[:3000] for _ in range(50))]

    def ours() -> list[float]:
        found = []
        for order in orders:
            space = SampleSpace(data.values[:0])
            for start, size in zip((0, *GRID), GRID, strict=False):
                space.add(data.values[order[start:size]])
                found.append(kmeans(space, 2, RNG(0))[1])
        return found

    fit = KMeans(2, n_init=10, random_state=0).fit
    return ours, lambda: [fit(data.values[o[:size]].T).inertia_ for o in orders for size in GRID]


def moderated_t(data: Dataset) -> Sides:
    return (
        lambda: GeneTests(data).of_class(data.classes[1])["t"].to_numpy(),
        partial(in_r, "limma", data.values, data.codes),
    )


def kruskal_wallis(data: Dataset) -> Sides:
    from scipy import stats

    groups = [data.values[:, data.codes == code].copy() for code in (0, 1)]
    return lambda: kruskal.score(data, RNG(0), THREADS), lambda: stats.kruskal(*groups, axis=1)[0]


def coexpression(data: Dataset) -> Sides:
    values = data.values[np.argsort(-data.values.mean(axis=1))[:3600]]
    return lambda: coexpression_modules(unit_rows(values))[0], partial(
        in_r, "WGCNA", values, data.codes
    )


def consensus(data: Dataset) -> Sides:
    values, codes = centre(data.values[:1000, ::3]), data.codes[::3]
    return (
        lambda: consensus_matrices(values, [2, 3], RNG(0), THREADS)[2].ravel(),
        partial(in_r, "ConsensusClusterPlus", values, codes),
    )


def relief(data: Dataset) -> Sides:
    from fast_select import ReliefF

    data = Dataset.of(inputs.simulated(20_000, 400), pd.DataFrame({"label": np.arange(400) % 2}))
    rows = data.values.T.copy()
    peer = ReliefF(n_neighbors=10, backend="cpu", discrete_limit=0, n_jobs=THREADS)
    peer.fit(rows[:30, :30], data.codes[:30])  # Compiles it.
    return lambda: relieff.score(
        data, RNG(0), THREADS
    ), lambda: peer.fit(rows, data.codes).feature_importances_


def cliques(data: Dataset) -> Sides:
    import igraph

    upper = np.triu(RNG(0).random((145, 145)) < 0.66, 1)
    clique_centrality(np.ones((2, 2), dtype=bool) ^ np.eye(2, dtype=bool))  # Loads the kernel.

    def peer() -> list[int]:
        found, totals = igraph.Graph(145, np.argwhere(upper)).maximal_cliques(), [0] * 145
        for clique in found:
            weight = math.factorial(len(clique) - 1)
            for node in clique:
                totals[node] += weight
        return totals

    return partial(clique_centrality, upper | upper.T), peer


def over_representation(data: Dataset) -> Sides:
    import gseapy

    table, sizes = inputs.gene_sets(data.genes), [5, 2500, 60, 2400, 1000, 60, *[10] * 10]
    lists = [list(data.genes[7 * n : 7 * n + size]) for n, size in enumerate(sizes)]
    sets, background = (
        table.astype(str).groupby("term")["gene"].agg(list).to_dict(),
        list(data.genes),
    )

    def ours() -> np.ndarray:
        # As in the workflow, where each signature has its own job, the sets are prepared each time.
        return np.concatenate([Collection(table, data.genes).test(genes)["p"] for genes in lists])

    def peer() -> np.ndarray:
        found = (
            gseapy.enrich(genes, sets, background=background, no_plot=True).res2d for genes in lists
        )
        return np.concatenate([np.sort(table["P-value"].to_numpy(float)) for table in found])

    return ours, peer


def best_cutoff(data: Dataset) -> Sides:
    rng, markers = RNG(0), data.values[:10]
    time, event = (
        rng.exponential(900, len(data.codes)).round(),
        1 * (rng.random(len(data.codes)) < 0.4),
    )

    def ours() -> list[float]:
        search = CutoffSearch(Outcomes(time, event), RNG(0))
        return [search.best(marker).corrected_p for marker in markers]

    return ours, partial(in_r, "maxstat", np.vstack([time, markers]), event)


def close(tolerance: float) -> Callable[[Any, Any], tuple[bool, str]]:
    def check(ours: Any, theirs: Any) -> tuple[bool, str]:
        error = np.max(np.abs(np.subtract(ours, theirs)) / np.maximum(1, np.abs(theirs)))
        return error <= tolerance, f"within {error:.0e}" if error else "equal"

    return check


def same_partition(ours: Any, theirs: Any) -> tuple[bool, str]:
    agreement = adjusted_rand_score(ours, theirs)
    return agreement == 1, f"adjusted Rand {agreement:.3f}"


def no_worse(ours: Any, theirs: Any) -> tuple[bool, str]:
    ratio = np.divide(ours, theirs)
    counts = f"lower in {(ratio < 1 - 1e-9).sum()}, higher in {(ratio > 1 + 1e-9).sum()}"
    return (
        ratio.mean() <= 1,
        f"objective {ratio.mean():.6f} of the peer's; {counts} of {len(ratio):,}",
    )


def correlated(ours: Any, theirs: Any) -> tuple[bool, str]:
    r = np.corrcoef(ours, theirs)[0, 1]
    return r > 0.995, f"r = {r:.4f}"


@dataclass(frozen=True)
class Step:
    title: str
    peer: str
    sides: Callable[[Dataset], Sides]
    agree: Callable[[Any, Any], tuple[bool, str]]


STEPS = {
    "scores": Step("HSSG and Fisher, 19,500 x 1,014", "scikit-learn", scores, close(1e-8)),
    "distances": Step(
        "Gene distances, 3,000 x 1,014", "our own blocked syrk", distances, close(1e-9)
    ),
    "distances_10k": Step(
        "Gene distances, 400 x 10,000",
        "our own blocked syrk",
        partial(distances, many_samples=True),
        close(1e-9),
    ),
    "walktrap": Step("Walktrap, 3,000 dense nodes", "igraph", modules, same_partition),
    "curves": Step("Accuracy curve and 50 random draws", "scikit-learn", curves, no_worse),
    "limma": Step("limma, 19,500 x 1,014", "R limma", moderated_t, close(1e-8)),
    "kruskal": Step("Kruskal-Wallis, 19,500 x 1,014", "SciPy", kruskal_wallis, close(1e-8)),
    "wgcna": Step("WGCNA, 3,600 x 1,014", "R WGCNA", coexpression, same_partition),
    "consensus": Step(
        "Consensus clustering, 1,000 x 338", "ConsensusClusterPlus", consensus, correlated
    ),
    "relieff": Step("ReliefF, 20,000 x 400", "fast-select", relief, close(1e-4)),
    "cliques": Step(
        "Clique centrality, 1.9 million cliques", "igraph's list, summed", cliques, close(0)
    ),
    "enrichment": Step(
        "Over-representation, 16 signatures", "gseapy", over_representation, close(1e-8)
    ),
    "cutoff": Step(
        "Best cut-off and corrected p, 10 genes",
        "R maxstat",
        best_cutoff,
        close(0.04),  # Both sides draw 9,999 permutations of their own.
    ),
}
