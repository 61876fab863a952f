"""Integrative non-negative matrix factorisation (Chalise and Fridley 2017).

Minimises the sum over layers of |X - W H|^2 for W, H >= 0 by alternating exact non-negative least
squares. With equal layer weights that is one factorisation of the joined, rescaled layers.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hubsieve.stats import nnls
from hubsieve.stats.linear import sample_axes

STARTS = 30
MAX_ROUNDS = 199
STABLE_ROUNDS = 20


@dataclass
class Start:
    memberships: np.ndarray  # W transposed: k by samples
    stable: int = 0
    gain: float = 0  # |X|^2 less the objective


def cluster(layers: Sequence[np.ndarray], k: int, rng: np.random.Generator) -> np.ndarray:
    return factorise(layers, k, rng).memberships.argmax(axis=0)


def factorise(
    layers: Sequence[np.ndarray], k: int, rng: np.random.Generator, starts: int = STARTS
) -> Start:
    scaled = [_to_unit_range(layer) for layer in layers]
    joined = np.vstack(scaled)
    first = np.hstack([_nndsvd(layer, k) for layer in scaled])
    every = [Start(nnls.solve(first @ first.T, first @ joined))]
    shape = (k, joined.shape[1])
    every += [Start(rng.uniform(joined.min(), joined.max(), shape)) for _ in range(starts - 1)]
    for _ in range(MAX_ROUNDS):
        if not (running := [start for start in every if start.stable < STABLE_ROUNDS]):
            break
        _advance(running, joined)
    return max(every, key=lambda start: start.gain)


def _advance(starts: list[Start], joined: np.ndarray) -> None:
    """One round for every start; they share the two passes over the data."""
    bases = np.array([start.memberships for start in starts])
    bases /= np.linalg.norm(bases, axis=2, keepdims=True).clip(min=1e-300)
    targets = np.split(np.vstack(list(bases)) @ joined.T, len(starts))
    profiles = [nnls.solve(b @ b.T, target) for b, target in zip(bases, targets, strict=True)]
    targets = np.split(np.vstack(profiles) @ joined, len(starts))
    for start, profile, target in zip(starts, profiles, targets, strict=True):
        gram = profile @ profile.T
        updated = nnls.solve(gram, target)
        same = (updated.argmax(axis=0) == start.memberships.argmax(axis=0)).all()
        start.memberships, start.stable = updated, start.stable + 1 if same else 0
        start.gain = float((updated * (2 * target - gram @ updated)).sum())


def _to_unit_range(layer: np.ndarray) -> np.ndarray:
    shifted = layer - min(0, layer.min())
    return shifted / (shifted.max() or 1) + np.finfo(float).eps


def _nndsvd(layer: np.ndarray, k: int) -> np.ndarray:
    """k by features: the larger signed half of each singular pair (Boutsidis and Gallopoulos)."""
    singular, axes = sample_axes(layer, k)
    profiles = np.zeros((k, len(layer)))
    for row in np.flatnonzero(singular > 1e-7 * singular[0]):
        left, right = axes[:, row], layer @ axes[:, row] / singular[row]
        halves = [((sign * left).clip(min=0), (sign * right).clip(min=0)) for sign in (1, -1)]
        sizes = [np.linalg.norm(a) * np.linalg.norm(b) for a, b in halves]
        half = halves[int(np.argmax(sizes))][1]
        profiles[row] = np.sqrt(singular[row] * max(sizes)) * half / (np.linalg.norm(half) or 1)
    return profiles
