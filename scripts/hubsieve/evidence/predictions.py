"""Learn from one set of samples and predict another, for every ranking and signature.

In-sample and held-out figures differ only in whether the two sets are the same.
"""

import numpy as np
import pandas as pd

from hubsieve.models.model import Model
from hubsieve.parallel import thread_map
from hubsieve.signatures.classifier import nearest_centroid
from hubsieve.signatures.curves import grid, prefix_clusters, smallest_best
from hubsieve.signatures.learning import Learned
from hubsieve.studies.batches import remove_offsets
from hubsieve.studies.dataset import Dataset, generator

RANDOM_DRAWS = 50
MATCHED_SIZES = ("hssg_hubs", "hssg_modules", "hssg_top")
KEYS = ["method", "size", "draw", "n_genes"]
Key = tuple[str, str, int, int]


def predict_all(
    train: Dataset, target: Dataset, learned: Learned, model: Model, seed: int, threads: int
) -> pd.DataFrame:
    """A row of predicted class codes per (method, size, draw, n_genes). No target label is read.

    `train` is without its batches, and `target` still has them. `size` is a number on the curve,
    "best" by equation 4, the name of the HSSG signature whose size is matched, or "own" for a
    signature.
    """
    in_sample = target.design.samples.equals(train.design.samples)
    corrected = train if in_sample else remove_offsets(target, model.offsets)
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
        if not in_sample:
            clusters = carry_over(train, corrected, rows, clusters)
        return {(method, name, draw, size): clusters[size] for name, size in sizes.items()}

    found = {k: v for part in thread_map(along_ranking, orders, threads) for k, v in part.items()}
    for name, classifier in model.classifiers.items():
        scores = model.scores(name, target.frame(), target.design.batches)
        found[name, "own", 0, len(classifier.genes)] = scores.argmax(axis=0)
    index = pd.MultiIndex.from_tuples(list(found), names=KEYS)
    return pd.DataFrame(np.array(list(found.values()), dtype=np.int8), index, target.design.samples)


def carry_over(
    train: Dataset, target: Dataset, rows: np.ndarray, clusters: dict[int, np.ndarray]
) -> dict[int, np.ndarray]:
    """For each size of a ranking, the target's samples by the nearest of the training centroids."""
    rows = rows[: max(clusters)]
    known, new, genes = train.values[rows], target.values[rows], train.genes[rows].tolist()
    return {
        size: nearest_centroid(genes[:size], train.classes, known[:size], found).predict(new[:size])
        for size, found in clusters.items()
    }
