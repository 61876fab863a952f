"""Hierarchical clustering of the samples on a gene list (Figure 6 of the HSSG paper)."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import leaves_list, linkage

from hubsieve.clustering.agreement import confusion, matched
from hubsieve.clustering.trees import cut, euclidean
from hubsieve.signatures.classifier import nearest_centroid
from hubsieve.stats.linear import z_scores
from hubsieve.studies.dataset import Dataset

HEATMAP_GENES = 30
# A tree takes the square of its samples. Beyond this, an even spread of them makes it, and every
# sample joins the nearest of its clusters.
MOST_SAMPLES = 2000


def cluster_hierarchically(
    data: Dataset, gene_lists: Mapping[str, list[str]]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each list's Ward clusters against the classes, and its first genes' z-scores for a heatmap.

    In the heatmaps, the row with no gene holds each sample's place in the tree.
    """
    tests, heatmaps = [], {}
    in_tree = np.arange(len(data.codes))[:: -(-len(data.codes) // MOST_SAMPLES)]
    for name, genes in gene_lists.items():
        if not genes:
            continue
        every = data.rows(genes)
        values = every[:, in_tree]
        tree = linkage(euclidean(values), "ward")
        clusters = cut(tree, len(data.classes))
        if len(in_tree) < len(data.codes):
            clusters = nearest_centroid(genes, data.classes, values, clusters).predict(every)
        table = confusion(data.codes, matched(data.codes, clusters))
        tests.append((name, len(genes), np.trace(table) / table.sum()))
        shown = z_scores(values[:HEATMAP_GENES])
        order = leaves_list(linkage(shown, "ward")) if len(shown) > 1 else [0]
        rows = np.vstack([np.argsort(leaves_list(tree)), shown[order].round(2)])
        heatmaps[name] = pd.DataFrame(
            rows, ["", *(genes[row] for row in order)], data.design.samples[in_tree]
        )
    return (
        pd.DataFrame(tests, columns=["method", "n_genes", "accuracy"]),
        pd.concat(heatmaps, names=["method", "gene"]),
    )
