"""Genes as unit vectors over the samples, with all that a batch explains taken out."""

import numpy as np
import pandas as pd
from scipy import sparse, special, stats

from hubsieve.parallel import cache_blocks
from hubsieve.stats.linear import centre, unit_rows

WEIGHING_ROUNDS = 3
SMALLEST_SHARE = 0.25  # A patient alone in a batch has none at all.


def places_by_group(groups: np.ndarray) -> list[np.ndarray]:
    return [np.flatnonzero(groups == group) for group in np.unique(groups)]


def variation_within_batches(values: np.ndarray, batches: np.ndarray) -> np.ndarray:
    """Each gene's sum of squares about its batch means; exactly zero if it is constant in each."""
    squares, members = np.zeros(len(values)), places_by_group(batches)
    for rows in cache_blocks(*values.shape):
        for samples in members:
            own = values[rows].take(samples, axis=1)
            squares[rows] += len(samples) * (own - own[:, :1]).var(axis=1)
    return squares


def unit_within_batches(values: np.ndarray, batches: np.ndarray) -> np.ndarray:
    """Rows whose dot products are the batches' own correlations, averaged by degrees of freedom."""
    unit, members = np.empty(values.shape, np.float32), places_by_group(batches)
    for rows in cache_blocks(*values.shape):
        for samples in members:
            own = unit_rows(values[rows].take(samples, axis=1))
            unit[rows, samples] = own * (len(samples) - 1) ** 0.5
    return to_unit_length(unit)


def robust_profiles(unit: np.ndarray, patients: np.ndarray, batches: np.ndarray) -> np.ndarray:
    """Normal scores within each batch, with every patient given the same weight.

    So genes that share a wild value make no module, and neither a noisy sample nor a patient with
    many samples steers the correlations.
    """
    robust, members = np.empty_like(unit), places_by_group(batches)
    for samples in members:
        # Tied ranks may end in a half, so twice the rank picks the score.
        scores = special.ndtri(np.arange(2 * len(samples) + 1) / (2 * len(samples) + 2))
        for rows in cache_blocks(len(unit), len(samples)):
            ranks = stats.rankdata(unit[rows].take(samples, axis=1), axis=1)
            robust[rows, samples] = centre(scores[(2 * ranks).astype(int)])
    scales = np.ones(unit.shape[1], np.float32)
    # Rescaling the genes shifts the patients' shares again, so it takes a few rounds.
    for _ in range(WEIGHING_ROUNDS):
        to_unit_length(robust)
        squares = pd.Series(np.einsum("gs,gs->s", robust, robust))
        shares = squares.groupby(patients).transform("sum").to_numpy()
        step = np.maximum(shares / shares.mean(), SMALLEST_SHARE) ** -0.5
        robust *= step
        scales *= step
        for samples in members:
            level = scales[samples] / np.linalg.norm(scales[samples])  # A batch's offset, scaled.
            for rows in cache_blocks(len(unit), len(samples)):
                own = robust[rows].take(samples, axis=1)
                robust[rows, samples] = own - np.outer(own @ level, level)
    return to_unit_length(robust)


def degrees_of_freedom(patients: np.ndarray, batches: np.ndarray) -> int:
    """A patient counts once, and each batch of several patients costs one."""
    patients_by_batch = pd.Series(patients).groupby(batches).nunique()
    among_patients = len(set(patients)) - max(1, int((patients_by_batch > 1).sum()))
    return min(among_patients, len(patients) - len(patients_by_batch))


def to_unit_length(rows: np.ndarray) -> np.ndarray:
    """In place. A row of zeros stays one."""
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    rows /= np.where(lengths > 0, lengths, 1)[:, None]
    return rows


def module_sums(unit: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The sum of the profiles of modules 1, 2 and so on."""
    genes = np.arange(len(labels))
    belongs = sparse.csr_array((np.ones(len(labels), unit.dtype), (labels, genes)))
    return (belongs @ unit)[1:]


def affinities(unit: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Genes by modules: the correlation with the module's mean, the gene itself left out."""
    sums = module_sums(unit, labels)
    products = unit @ sums.T
    squares = np.tile(np.einsum("ms,ms->m", sums, sums), (len(unit), 1))
    members = np.flatnonzero(labels)
    own = members, labels[members] - 1
    squares[own] += 1 - 2 * products[own]
    products[own] -= 1
    return products / np.sqrt(squares.clip(min=1e-6))


def coherence(unit: np.ndarray) -> float:
    """The mean correlation of all pairs of rows."""
    total, count = unit.sum(axis=0, dtype=float), len(unit)
    return float(total @ total - count) / (count * (count - 1))
