"""Find classes in samples without labels, or say that there are none.

Consensus clustering splits any data, and stably so along any long axis. So a k counts only if its
clusters are tighter than k-means can make them in one Gaussian cloud with the very same covariance,
and if there are gaps between them. Among those, the least ambiguous consensus wins (Senbabaoglu et
al. 2014).
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import special

from hubsieve.clustering.consensus import consensus_clusters, consensus_matrices, in_tree_order
from hubsieve.clustering.kmeans import SampleSpace, kmeans
from hubsieve.clustering.trees import condensed
from hubsieve.messages import InputError, caution, describe
from hubsieve.parallel import thread_map
from hubsieve.settings.steps import DiscoverySettings
from hubsieve.stats.linear import centre, group_means, most_variable, sample_axes
from hubsieve.studies.dataset import generator
from hubsieve.studies.gaps import gap_p
from hubsieve.studies.selection import MIN_CLASS

NULL_CLOUDS = 50
LEVEL = 0.01
MAX_AMBIGUITY = 0.5  # Most sample pairs must be reliably together or reliably apart.
SAME_AMBIGUITY = 0.01
MIN_SAMPLES = 12


@dataclass(frozen=True)
class Discovery:
    evidence: pd.DataFrame  # A row per k.
    consensus: pd.DataFrame  # At the chosen k, or at k = 2 if there is no structure.
    labels: pd.Series  # Empty if there is no structure.


def discover(
    expression: pd.DataFrame,
    units: np.ndarray,
    settings: DiscoverySettings,
    seed: int,
    threads: int,
) -> Discovery:
    """Samples with one name in `units`, such as a patient's tumours, are clustered as one."""
    _, first, unit_of = np.unique(units, return_index=True, return_inverse=True)
    samples = expression.columns[first]
    if len(samples) < MIN_SAMPLES:
        raise InputError(f"Discovery needs {MIN_SAMPLES} patients; the study has {len(samples)}.")
    values = centre(most_variable(group_means(expression.to_numpy(), unit_of), settings.genes))
    ks = range(2, min(settings.max_k, len(samples) // MIN_CLASS) + 1)
    describe(
        "Samples",
        "Classes were sought by consensus clustering (Monti et al. 2003) of the "
        f"{len(values):,} most variable genes, for k = 2 to {ks[-1]}. A k counted only if its "
        f"clusters were tighter than in {NULL_CLOUDS} Gaussian clouds of the same covariance, "
        "and had gaps between them.",
    )
    matrices = consensus_matrices(values, ks, generator(seed, "discovery"), threads)
    clusters = {k: consensus_clusters(matrices[k], k) for k in ks}
    evidence = pd.DataFrame([_stability(matrices[k], clusters[k]) for k in ks])
    evidence.insert(0, "k", ks)
    null = _null_shares(values, ks, seed, threads)
    evidence["explained"] = _shares(values, ks, generator(seed, "observed"))
    evidence["null_explained"] = null.mean(axis=0)
    spread = null.std(axis=0, ddof=1) * np.sqrt(1 + 1 / NULL_CLOUDS)
    t = (evidence["explained"] - evidence["null_explained"]) / spread
    evidence["p"] = (special.stdtr(NULL_CLOUDS - 1, -t) * len(ks)).clip(upper=1)
    evidence["gap_p"] = [gap_p(values, clusters[k]) for k in ks]
    real = evidence.query("p < @LEVEL and gap_p < @LEVEL and smallest_cluster >= @MIN_CLASS")
    real = real[real["ambiguity"] < MAX_AMBIGUITY]
    clearest = real[real["ambiguity"] <= real["ambiguity"].min() + SAME_AMBIGUITY]
    evidence["chosen"] = evidence["k"] == clearest["k"].max()
    k = int(clearest["k"].max()) if len(clearest) else 2
    by_size = np.argsort(np.argsort(-np.bincount(clusters[k]), kind="stable"))
    labels = pd.Series(
        [f"cluster_{n + 1}" for n in by_size[clusters[k][unit_of]]], expression.columns
    )
    consensus = in_tree_order(matrices[k], samples)
    return Discovery(evidence, consensus, labels if len(clearest) else labels[:0])


def is_continuum(evidence: pd.DataFrame) -> bool:
    """The samples are no Gaussian cloud, and yet have no gap."""
    departing = evidence[evidence["p"] < LEVEL]
    return bool(len(departing) and (departing["gap_p"] >= LEVEL).all())


def warn_of_cohorts(labels: pd.Series, cohorts: pd.Series) -> None:
    table = pd.crosstab(labels, cohorts)
    if min(table.shape) > 1 and (share := table.max(axis=1).sum() / len(labels)) > 0.9:
        caution(
            f"The discovered clusters follow the cohorts ({share:.0%} of samples). If the cohorts "
            "differ in technique and not in biology, set `batch: cohort`."
        )


def _stability(consensus: np.ndarray, clusters: np.ndarray) -> dict[str, float]:
    pairs = condensed(consensus)
    return {
        "ambiguity": ((pairs > 0.1) & (pairs < 0.9)).mean(),
        "cdf_area": 1 - pairs.mean(),
        "smallest_cluster": np.bincount(clusters).min(),
    }


def _shares(values: np.ndarray, ks: range, rng: np.random.Generator) -> list[float]:
    """By k, the share of scatter that k-means explains. Data and null must get the same search."""
    space = SampleSpace(values)
    return [1 - kmeans(space, k, rng)[1] / space.norms.sum() for k in ks]


def _null_shares(values: np.ndarray, ks: range, seed: int, threads: int) -> np.ndarray:
    """Clouds by k. A random rotation of the samples keeps the covariance and dissolves clusters."""
    singular = sample_axes(values, min(len(values), values.shape[1] - 1))[0]

    def rotated(rng: np.random.Generator) -> list[float]:
        axes = np.linalg.qr(centre(rng.normal(size=(len(singular), values.shape[1]))).T).Q
        return _shares((axes * singular).T, ks, rng)

    return np.array(thread_map(rotated, generator(seed, "null").spawn(NULL_CLOUDS), threads))
