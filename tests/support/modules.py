"""Simulated genes with planted modules."""

import numpy as np
import pandas as pd

from hubsieve.coexpression.modules import find_modules


def planted_modules(sizes, genes=300, samples=60, correlation=0.6, seed=0):
    """The values, and each gene's true module. The first genes are the planted ones."""
    rng = np.random.default_rng(seed)
    truth = np.repeat([*range(1, len(sizes) + 1), 0], [*sizes, genes - sum(sizes)])
    programmes = np.vstack([np.zeros(samples), rng.normal(size=(len(sizes), samples))])
    strength = np.sqrt(correlation / (1 - correlation)) * rng.uniform(0.8, 1.2, (genes, 1))
    return 8 + strength * programmes[truth] + rng.normal(size=(genes, samples)), truth


def gene_names(values):
    return pd.Index([f"G{number:04}" for number in range(len(values))])


def modules_of(values, patients=None, batches=None, genes=None, **options):
    count = values.shape[1]
    return find_modules(
        values,
        gene_names(values) if genes is None else pd.Index(genes),
        np.arange(count) if patients is None else patients,
        np.full(count, "") if batches is None else batches,
        **options,
    )


def labels_of(found):
    return found.genes.sort_values("gene")["module"].to_numpy()
