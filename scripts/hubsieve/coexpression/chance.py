"""What a search among independent genes could find by luck.

Independent genes point in random directions of a space of `freedom` dimensions. If a direction
explains a share s of m of them, -m (freedom - 1) log(1 - s) is about chi-squared on `freedom`
degrees. Its tail is multiplied by the number of groups that a search could have tried, so the
verdict holds however the group was found.
"""

import math

import numpy as np
from scipy import special

LEVEL = 0.01


def critical_correlation(p: float, freedom: int) -> float:
    """The correlation that two independent genes exceed with probability p."""
    t = -special.stdtrit(freedom - 1, p)
    return float(t / math.sqrt(t**2 + freedom - 1))


def is_coherent(module: np.ndarray, candidates: int, freedom: int) -> bool:
    """Are these profiles tighter than the tightest as many among independent candidates?"""
    mean = module.mean(axis=0, dtype=float)
    return _beats_search(float(mean @ mean), len(module), candidates, len(module), freedom)


def are_distinct(first: np.ndarray, second: np.ndarray, freedom: int) -> bool:
    """Do two modules differ by more than the best cut through one programme and its noise?"""
    both = np.vstack([first, second])
    common = both.sum(axis=0)
    common /= np.linalg.norm(common)
    both -= np.outer(both @ common, common)
    gap = both[: len(first)].mean(axis=0) - both[len(first) :].mean(axis=0)
    between = float(gap @ gap) * len(first) * len(second) / len(both)
    share = between / max(float(np.vdot(both, both)), 1e-6)
    return _beats_search(share, len(both), len(both), len(first), freedom - 1)


def _beats_search(share: float, genes: int, pool: int, picked: int, freedom: int) -> bool:
    statistic = -genes * (freedom - 1) * math.log(max(1 - share, 1e-12))
    if statistic <= freedom:
        return False
    # Chernoff's bound on the chi-squared tail; the tail itself is too small for a float.
    log_tail = (freedom * math.log(statistic / freedom) + freedom - statistic) / 2
    log_tries = math.lgamma(pool + 1) - math.lgamma(picked + 1) - math.lgamma(pool - picked + 1)
    return log_tail + log_tries < math.log(LEVEL)
