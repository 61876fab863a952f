"""Learn from one set of samples and predict another, for every ranking and signature.

In-sample and held-out figures differ only in whether the two sets are the same.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from hubsieve.clustering.kmeans import SampleSpace
from hubsieve.parallel import thread_map
from hubsieve.signatures.classifier import Classifier, nearest_centroid
from hubsieve.signatures.curves import cluster_classes, grid, prefix_clusters, smallest_best
from hubsieve.studies.dataset import Dataset, generator

RANDOM_DRAWS = 50
MATCHED_SIZES = ("hssg_hubs", "hssg_modules", "hssg_top")
KEYS = ["method", "size", "draw", "n_genes"]
Key = tuple[str, str, int, int]


@dataclass(frozen=True)
class Learned:
    rankings: Mapping[str, pd.DataFrame]
    signatures: Mapping[str, list[str]]
    panel: Classifier | None = None


def predict_all(
    train: Dataset, target: Dataset, learned: Learned, seed: int, threads: int
) -> pd.DataFrame:
    """A row of predicted class codes per (method, size, draw, n_genes). No target label is read.

    `size` is a number on the curve, "best" by equation 4, the name of the HSSG signature whose
    size is matched, or "own" for a signature.
    """
    matched = {n: len(g) for n in MATCHED_SIZES if (g := learned.signatures.get(n))}
    orders = [
        (method, 0, train.genes.get_indexer(ranking["gene"]))
        for method, ranking in learned.rankings.items()
        if len(ranking) and method != "random"
    ]
    if "random" in learned.rankings:
        rng = generator(seed, "draws")
        orders += [("random", n, rng.permutation(len(train.genes))) for n in range(RANDOM_DRAWS)]

    def along_ranking(order: tuple[str, int, np.ndarray]) -> dict[Key, np.ndarray]:
        method, draw, rows = order
        curve = grid(len(rows))
        sizes = {str(size): size for size in curve}
        sizes |= {name: min(size, len(rows)) for name, size in matched.items()}
        clusters = prefix_clusters(train, rows, sizes.values(), seed)
        sizes["best"] = smallest_best({size: clusters[size] for size in curve}, train.codes)
        if target is not train:
            clusters = _carry_over(train, target, rows, clusters)
        return {(method, name, draw, size): clusters[size] for name, size in sizes.items()}

    found = {k: v for part in thread_map(along_ranking, orders, threads) for k, v in part.items()}
    for name, genes in learned.signatures.items():
        if genes:
            model = learned.panel if name == "panel" else None
            model = model or centroid_classifier(train, genes, seed)
            found[name, "own", 0, len(genes)] = model.predict(target.rows(genes))
    index = pd.MultiIndex.from_tuples(list(found), names=KEYS)
    return pd.DataFrame(np.array(list(found.values()), dtype=np.int8), index)


def centroid_classifier(train: Dataset, genes: list[str], seed: int) -> Classifier:
    values = train.rows(genes)
    clusters = cluster_classes(SampleSpace(values), train, seed)
    return nearest_centroid(genes, train.classes, values, clusters)


def _carry_over(
    train: Dataset, target: Dataset, rows: np.ndarray, clusters: dict[int, np.ndarray]
) -> dict[int, np.ndarray]:
    rows = rows[: max(clusters)]
    known, new, genes = train.values[rows], target.values[rows], train.genes[rows].tolist()
    return {
        size: nearest_centroid(genes[:size], train.classes, known[:size], found).predict(new[:size])
        for size, found in clusters.items()
    }
