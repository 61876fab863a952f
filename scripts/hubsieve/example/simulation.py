"""Simulated cohorts with planted truths. Nothing here comes from a patient.

SIMHUB genes and the first SIMMARK genes differ between two subtypes; SIMTUM genes differ between
tumour and normal. The hubs form a clique of proteins, and their common level raises the hazard.
"""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

HUBS = [f"SIMHUB{n:02}" for n in range(1, 11)]
MARKERS = [f"SIMMARK{n:02}" for n in range(1, 51)]
TUMOUR_GENES = [f"SIMTUM{n:02}" for n in range(1, 41)]
OTHERS = [f"SIMGENE{n:03}" for n in range(1, 401)]
GENES = [*HUBS, *MARKERS, *TUMOUR_GENES, *OTHERS]
MIRNAS = [f"sim-mir-{n:02}" for n in range(1, 61)]
MIRNA_MARKERS = MIRNAS[:10]
SUBTYPES = np.array(["alpha", "beta"])


@dataclass(frozen=True)
class SimulatedCohort:
    log2: pd.DataFrame
    counts: pd.DataFrame
    mirna: pd.DataFrame
    samples: pd.DataFrame
    survival: pd.DataFrame


def simulate_cohort(name: str, seed: int, tumours: int = 60, normals: int = 15) -> SimulatedCohort:
    """Cohorts share their biology and differ in patients and in a batch offset for every gene."""
    biology, rng = np.random.default_rng(0), np.random.default_rng([1, seed])
    count = tumours + normals
    is_tumour = np.arange(count) < tumours
    beta = is_tumour & (rng.random(count) < 0.5)
    patients = [f"{name}-P{number % tumours + 1:03}" for number in range(count)]
    ids = [f"{patient}-{'T' if t else 'N'}" for patient, t in zip(patients, is_tumour, strict=True)]

    def background(features: list[str]) -> pd.DataFrame:
        level = biology.uniform(5, 10, (len(features), 1)) + rng.normal(0, 0.7, (len(features), 1))
        return pd.DataFrame(level + rng.normal(0, 0.7, (len(features), count)), features, ids)

    def effects(features: list[str], low: float, high: float) -> np.ndarray:
        return biology.uniform(low, high, len(features)) * np.resize([1, 1, -1], len(features))

    log2, mirna = background(GENES), background(MIRNAS)
    activity = 2 * beta + is_tumour * (1 + rng.normal(0, 0.8, count))
    log2.loc[HUBS] += activity
    programmes = beta + rng.normal(0, 0.35, (2, count))  # Each drives half of the markers.
    drive = programmes[np.arange(len(MARKERS)) % 2]
    log2.loc[MARKERS] += effects(MARKERS, 1.6, 2.4)[:, None] * drive
    log2.loc[TUMOUR_GENES] += np.outer(effects(TUMOUR_GENES, 1.5, 2.5), is_tumour)
    log2.loc[OTHERS[:45]] += rng.normal(0, 0.6, count)  # Co-expressed, but unrelated to any label.
    mirna.loc[MIRNA_MARKERS] += np.outer(effects(MIRNA_MARKERS, 1.2, 2), beta)
    samples = pd.DataFrame({"sample": ids, "patient": patients}).assign(
        tissue=np.where(is_tumour, "tumor", "normal"),
        subtype=np.where(is_tumour, SUBTYPES[beta.astype(int)], ""),
        age=np.resize(rng.integers(40, 85, tumours), count),
    )
    death = rng.exponential(30_000 * np.exp(-1.5 * activity[:tumours]))
    last_seen = rng.uniform(500, 3500, tumours)
    survival = pd.DataFrame({"patient": patients[:tumours], "OS": (death < last_seen).astype(int)})
    survival["OS.time"] = np.ceil(np.minimum(death, last_seen)).astype(int)
    counts = pd.DataFrame(rng.poisson(2**log2 * rng.uniform(0.7, 1.4, count)), GENES, ids)
    return SimulatedCohort(log2.round(3), counts, (2**mirna).round(2), samples, survival)


def simulate_interactions() -> pd.DataFrame:
    rng = np.random.default_rng(2)
    planted = [*combinations(HUBS, 2), *combinations(TUMOUR_GENES[:5], 2)]
    planted += [(hub, str(marker)) for hub in HUBS for marker in rng.choice(MARKERS, 3)]
    pools = ((MARKERS, 60), (TUMOUR_GENES, 50), (GENES, 900))
    chance = [tuple(rng.choice(pool, 2, replace=False)) for pool, n in pools for _ in range(n)]
    edges = pd.DataFrame(planted + chance, columns=["gene1", "gene2"])
    return edges.assign(score=rng.integers(700, 1000, len(edges)))


def simulate_gene_sets() -> dict[str, list[str]]:
    rng = np.random.default_rng(3)
    planted = {
        "simulated hub process": [*HUBS, *MARKERS[0:30:3], *MARKERS[1:30:3]],
        "simulated process lower in beta": [*MARKERS[2::3], *OTHERS[50:54]],
        "simulated tumour process": [*HUBS, *TUMOUR_GENES[0::3], *TUMOUR_GENES[1::3]],
    }
    return planted | {
        f"simulated random set {number}": rng.choice(GENES, rng.integers(10, 40), False).tolist()
        for number in range(1, 41)
    }
