"""Corrections for many tests, and intervals for proportions."""

import numpy as np

Z_95 = 1.959963984540054


def false_discovery_rate(p: np.ndarray) -> np.ndarray:
    """Benjamini-Hochberg adjusted p-values. Missing values stay missing and do not count."""
    p = np.asarray(p, dtype=float)
    # SciPy has this too, but importing scipy.stats would double the time of most jobs.
    order = np.argsort(p)[: np.isfinite(p).sum()]
    scaled = p[order] * len(order) / np.arange(1, len(order) + 1)
    adjusted = np.full(len(p), np.nan)
    adjusted[order] = np.minimum.accumulate(scaled[::-1])[::-1]
    return adjusted


def wilson_interval(share: float, count: float) -> tuple[float, float]:
    """95% interval of a proportion seen on `count` independent units."""
    pull = Z_95**2 / count
    middle = (share + pull / 2) / (1 + pull)
    half = Z_95 * np.sqrt(share * (1 - share) / count + pull / (4 * count)) / (1 + pull)
    return max(0.0, middle - half), min(1.0, middle + half)
