"""Which genes are expressed enough to test, by the rule of edgeR's filterByExpr."""

import numpy as np

from hubsieve.studies.design import Classes, Design

MIN_READS = 10  # In a library of the median size.
LARGE_CLASS = 10
SHARE_OF_LARGE_CLASS = 0.7
SHARE_WITHOUT_CLASSES = 0.2
ZEROS_OF_SEQUENCING = 0.01


def detected_in_counts(counts: np.ndarray) -> np.ndarray:
    """Genes by samples."""
    libraries = counts.sum(axis=0)
    return counts >= MIN_READS * libraries / np.median(libraries)


def detected_in_values(values: np.ndarray) -> np.ndarray:
    """Sequencing values, known by their zeros, must reach 1 before the log. Arrays all pass."""
    if values.min() == 0 and np.mean(values == 0) > ZEROS_OF_SEQUENCING:
        return values >= 1
    return np.ones(values.shape, dtype=bool)


def expressed_genes(detected: np.ndarray, design: Design) -> np.ndarray:
    """Those detected in about as many samples as the smallest class has, whichever they are."""
    needed = SHARE_WITHOUT_CLASSES * len(design.patients)
    if isinstance(design.outcome, Classes) and len(design.outcome.names) > 1:
        needed = int(np.bincount(design.groups).min())
    if needed > LARGE_CLASS:
        needed = LARGE_CLASS + SHARE_OF_LARGE_CLASS * (needed - LARGE_CLASS)
    return detected.sum(axis=1) >= needed
