"""k-means accuracy as genes are added in ranking order (HSSG equation 4)."""

from collections.abc import Iterable

import numpy as np

from hubsieve.clustering.agreement import matched
from hubsieve.clustering.kmeans import SampleSpace, kmeans
from hubsieve.studies.dataset import Dataset, generator

GRID = (
    *(1, 2, 3, 5, 7, 10, 15, 20, 30, 40, 50, 70, 100, 150, 200, 300, 400, 500, 700),
    *(1000, 1500, 2000, 2500, 3000),
)


def grid(available: int, *extra: int) -> list[int]:
    """The usual sizes and the extra ones, none past the number of genes available."""
    return sorted({min(size, available) for size in (*GRID, *extra)} - {0})


def cluster_classes(space: SampleSpace, data: Dataset, seed: int) -> np.ndarray:
    """Each sample's k-means cluster, named after the class that it is matched with.

    Every call starts from the same draws, so one gene list gets one answer wherever it is scored.
    """
    return matched(data.codes, kmeans(space, len(data.classes), generator(seed, "kmeans"))[0])


def prefix_clusters(
    data: Dataset, rows: np.ndarray, sizes: Iterable[int], seed: int
) -> dict[int, np.ndarray]:
    """`cluster_classes` on the first genes of a ranking, given as row numbers, for each size."""
    space, used, found = SampleSpace(data.values[:0]), 0, {}
    for size in sorted(set(sizes)):
        space.add(data.values[rows[used:size]])
        used, found[size] = size, cluster_classes(space, data, seed)
    return found


def smallest_best(clusters: dict[int, np.ndarray], codes: np.ndarray) -> int:
    return max(clusters, key=lambda size: ((clusters[size] == codes).sum(), -size))
