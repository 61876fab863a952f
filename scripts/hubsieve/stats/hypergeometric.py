"""The one-sided Fisher test for many gene sets at once."""

import math

import numpy as np


def upper_tail(hits: np.ndarray, sizes: np.ndarray, drawn: int, total: int) -> np.ndarray:
    """P(X >= hits) when `drawn` of `total` genes are drawn and `sizes` of them are in the set."""
    p = np.ones(len(hits))
    uncertain = hits > np.maximum(0, drawn + sizes - total)
    if not uncertain.any():
        return p
    log_factorial = np.fromiter(map(math.lgamma, range(1, total + 2)), float)

    def log_choose(n: np.ndarray | int, k: np.ndarray | int) -> np.ndarray:
        return log_factorial[n] - log_factorial[k] - log_factorial[n - k]

    # Thousands of sets share a few hundred (size, hits) pairs; each tail is summed once.
    pairs, pair_of = np.unique((sizes * (drawn + 1) + hits)[uncertain], return_inverse=True)
    size, first = np.divmod(pairs, drawn + 1)
    terms = np.minimum(size, drawn) - first + 1
    starts = np.cumsum(terms) - terms
    x = np.arange(terms.sum()) + np.repeat(first - starts, terms)
    size = np.repeat(size, terms)
    log_mass = log_choose(size, x) + log_choose(total - size, drawn - x) - log_choose(total, drawn)
    p[uncertain] = np.add.reduceat(np.exp(log_mass), starts).clip(max=1)[pair_of]
    return p
