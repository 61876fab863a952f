"""Classes discovered along gradients that have none."""

from collections.abc import Callable
from functools import partial

import numpy as np

from benchmarks.calibration.check import Check, Verdicts
from benchmarks.calibration.sources import Source
from hubsieve.settings.steps import DiscoverySettings
from hubsieve.studies.discovery import discover

SAMPLES, GENES = 60, 500
GRADIENTS: dict[str, Callable[[np.random.Generator], np.ndarray]] = {
    "an even gradient": lambda rng: rng.uniform(0, 4, SAMPLES),
    "a skewed gradient": lambda rng: rng.exponential(1.2, SAMPLES),
}


def classes(gradient: str, source: Source, planted: bool, rng: np.random.Generator) -> Verdicts:
    """Planted, the samples lie at the two ends only."""
    positions = 2.0 * (np.arange(SAMPLES) % 2) if planted else GRADIENTS[gradient](rng)
    values = source.values.sample(GENES, random_state=rng).sample(SAMPLES, axis=1, random_state=rng)
    values += np.outer(values.std(axis=1) * rng.normal(size=GENES), positions)
    found = discover(values, np.arange(SAMPLES), DiscoverySettings(max_k=4), 1, 1)
    return {"Discovered classes": not found.labels.empty}


CHECKS = [Check(name, partial(classes, name), 20) for name in GRADIENTS]
