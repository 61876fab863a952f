"""Consensus clustering (Monti et al. 2003), with the settings of MOVICS."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import leaves_list

from hubsieve.clustering.trees import condensed, cut, ward_d
from hubsieve.parallel import thread_map
from hubsieve.stats.linear import one_hot

REPEATS = 500
SHARE = 0.8


def consensus_matrices(
    values: np.ndarray,
    ks: Sequence[int],
    rng: np.random.Generator,
    threads: int = 1,
    repeats: int = REPEATS,
) -> dict[int, np.ndarray]:
    """For each k, how often two samples share a cluster when both are drawn.

    Each repeat draws 80% of the samples and of the features and cuts a ward.D tree of
    1 - Pearson correlation.
    """
    features, count = values.shape
    centred = values - values.mean(axis=0)
    gram, sums = centred.T @ centred, centred.sum(axis=0)
    single = centred.astype(np.float32)
    kept = max(2, int(SHARE * features))

    def cluster_a_draw(generator: np.random.Generator) -> np.ndarray:
        drawn = np.sort(generator.choice(count, max(*ks, int(SHARE * count)), replace=False))
        # Taking the fifth that is left out from the whole costs a quarter of summing the rest.
        left_out = single[np.sort(generator.choice(features, features - kept, replace=False))]
        left_out = left_out.take(drawn, axis=1)
        totals = sums[drawn] - left_out.sum(axis=0, dtype=float)
        covariance = gram[drawn].take(drawn, axis=1) - left_out.T @ left_out
        covariance -= np.outer(totals, totals / kept)
        scale = 1 / np.sqrt(np.diag(covariance).clip(min=1e-12))
        covariance *= np.outer(scale, scale)
        tree = ward_d(condensed(1 - covariance))
        clusters = np.full((len(ks), count), -1)
        clusters[:, drawn] = [cut(tree, k) for k in ks]
        return clusters

    draws = np.stack(thread_map(cluster_a_draw, rng.spawn(repeats), threads), axis=1)
    present = (draws[0] >= 0).astype(np.float32)
    drawn_together = np.maximum(present.T @ present, 1)
    return {k: _together(runs) / drawn_together for k, runs in zip(ks, draws, strict=True)}


def consensus_clusters(consensus: np.ndarray, k: int) -> np.ndarray:
    return cut(ward_d(condensed(1 - consensus)), k)


def in_tree_order(consensus: np.ndarray, samples: pd.Index) -> pd.DataFrame:
    order = leaves_list(ward_d(condensed(1 - consensus)))
    return pd.DataFrame(consensus[np.ix_(order, order)].round(3), samples[order], samples[order])


def _together(runs: np.ndarray) -> np.ndarray:
    members = np.hstack([one_hot(run)[:, int(run.min() < 0) :] for run in runs], dtype=np.float32)
    return (members @ members.T).astype(float)
