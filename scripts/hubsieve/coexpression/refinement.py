"""From a graph's communities to modules: whole, free of strays, beyond chance, and stable."""

import numpy as np

from hubsieve.coexpression import chance
from hubsieve.coexpression.profiles import (
    affinities,
    module_sums,
    to_unit_length,
    unit_within_batches,
)

MIN_GENES = 10
MIN_AFFINITY = 0.35
STRAY_SHARE = 0.05  # Of a module's genes, the share that may have joined by chance.
ADOPTION = 0.1  # The quantile of the members that an outsider must reach.
MIN_LIKENESS = 0.5  # Modules that correlate less are never joined.
SAME_LIKENESS = 0.85  # Those that correlate more always are.
PLACED_SHARE, PLACED_FREELY = 0.6, 2000
SPECIFIC_AFFINITY = 0.5
SPLITS = 5
AFFINITY_IN_HALF = 0.3


def refine(unit: np.ndarray, communities: np.ndarray, freedom: int) -> np.ndarray:
    """Each gene's module, or 0."""
    labels = _drop_strays(unit, by_size(communities), freedom)
    labels = _join_shards(unit, labels, freedom)
    for module in range(1, labels.max() + 1):
        if not chance.is_coherent(unit[labels == module], len(unit), freedom):
            labels[labels == module] = 0
    return _drop_strays(unit, _adopt(unit, by_size(labels)), freedom)


def trim(spots: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Where modules hold most of a large network, the genes least specific to them leave.

    In tissue nearly every gene follows some module a little, through purity and the like. `spots`
    has those broad components damped, so there such a gene lies far from its module.
    """
    placed = np.flatnonzero(labels)
    room = max(PLACED_FREELY, int(PLACED_SHARE * len(labels)))
    if len(placed) <= room:
        return labels
    affinity = affinities(spots, labels)[placed, labels[placed] - 1]
    bar = min(SPECIFIC_AFFINITY, np.sort(affinity)[-room])
    trimmed = labels.copy()
    trimmed[placed[affinity < bar]] = 0
    return by_size(trimmed)


def by_size(labels: np.ndarray) -> np.ndarray:
    """Modules numbered from 1, largest first. Those that are too small become 0."""
    sizes = np.bincount(labels)
    sizes[0] = 0
    kept = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes >= MIN_GENES)]
    numbers = np.zeros(len(sizes), int)
    numbers[kept] = np.arange(1, len(kept) + 1)
    return numbers[labels]


def stability(
    unit: np.ndarray,
    labels: np.ndarray,
    patients: np.ndarray,
    batches: np.ndarray,
    rng: np.random.Generator,
) -> np.ndarray:
    """The share of each module's genes that return to it in the worse half of the patients.

    A gene returns if, in that half alone, it follows its own module and no other more closely.
    Taking the worse half exposes a module that rests on a single patient.
    """
    names, patient = np.unique(patients, return_inverse=True)

    def returning(half: np.ndarray) -> np.ndarray:
        own = unit_within_batches(unit.compress(half, axis=1), batches[half])
        affinity = affinities(own, labels)
        nearest = affinity.argmax(axis=1) + 1
        returns = (nearest == labels) & (affinity.max(axis=1) >= AFFINITY_IN_HALF)
        return np.bincount(labels, returns)[1:] / np.bincount(labels)[1:]

    halves = [rng.permutation(len(names))[patient] < len(names) // 2 for _ in range(SPLITS)]
    return np.mean([np.minimum(returning(half), returning(~half)) for half in halves], axis=0)


def _drop_strays(unit: np.ndarray, labels: np.ndarray, freedom: int) -> np.ndarray:
    """Genes that follow their module weakly, or no more than chance allows, leave it."""
    affinity, kept = affinities(unit, labels), np.zeros_like(labels)
    for module in range(1, labels.max() + 1):
        members = np.flatnonzero(labels == module)
        by_chance = chance.critical_correlation(STRAY_SHARE * len(members) / len(unit), freedom)
        kept[members[affinity[members, module - 1] >= max(MIN_AFFINITY, by_chance)]] = module
    return by_size(kept)


def _adopt(unit: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """A gene that the graph left out joins the nearest module, if it fits as the members do."""
    if not labels.any():
        return labels
    affinity = affinities(unit, labels)
    bars = [np.quantile(own[labels == n], ADOPTION) for n, own in enumerate(affinity.T, 1)]
    nearest = affinity.argmax(axis=1)
    fits = affinity.max(axis=1) >= np.array(bars)[nearest]
    return np.where((labels == 0) & fits, nearest + 1, labels)


def _join_shards(unit: np.ndarray, labels: np.ndarray, freedom: int) -> np.ndarray:
    """Modularity cuts even one programme into pieces if it is large. Put them together again."""
    while labels.max() > 1:
        centres = to_unit_length(module_sums(unit, labels))
        alike = centres @ centres.T
        np.fill_diagonal(alike, -np.inf)
        joined: set[int] = set()
        for row in np.argsort(-alike.max(axis=1), kind="stable"):
            one, other = row + 1, alike[row].argmax() + 1
            if alike[row].max() < MIN_LIKENESS or joined & {one, other}:
                continue
            same = alike[row].max() >= SAME_LIKENESS
            if same or not chance.are_distinct(unit[labels == one], unit[labels == other], freedom):
                labels = np.where(labels == other, one, labels)
                joined |= {one, other}
        if not joined:
            break
        labels = by_size(labels)
    return labels
