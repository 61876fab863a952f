"""Study designs as researchers have them, filled with a source's patients at random."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from benchmarks.calibration.sources import Source
from hubsieve.cohorts.scale import log2_of_counts
from hubsieve.settings.studies import StudySettings
from hubsieve.studies.assembly import Study, assemble
from hubsieve.studies.question import pose

EFFECT = 1.0  # Of a planted gene, in standard deviations between patients.
PLANTED = 100
WITHIN_PATIENT = 0.5


@dataclass(frozen=True)
class Draw:
    study: Study
    planted: pd.Index  # Empty under the null.
    term: str  # The gene set that the planted genes include.


def _table(labels: np.ndarray, **columns: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame({"label": labels, "patient": np.arange(len(labels)), **columns})


def _confounded() -> pd.DataFrame:
    place, batch = np.arange(100) % 50, np.arange(100) // 50
    return _table(np.where((place < 43) == (batch == 0), 0, 1), centre=batch)


LAYOUTS: dict[str, Callable[[], pd.DataFrame]] = {
    "30 against 30": lambda: _table(np.arange(60) % 2),
    "5 against 5": lambda: _table(np.arange(10) % 2),
    "3 against 3": lambda: _table(np.arange(6) % 2),
    "8 against 100": lambda: _table(1 * (np.arange(108) < 8)),
    "four classes": lambda: _table(np.arange(60) % 4),
    "batches of 86:14 and 14:86": _confounded,
    "four samples a patient": lambda: _table(np.arange(96) // 48, patient=np.arange(96) // 4),
    "unnamed repeats": lambda: _table(np.arange(80) // 40, tissue_of=np.arange(80) // 2),
    "14 pairs": lambda: _table(np.arange(28) % 2, patient=np.arange(28) // 2),
    "10 pairs, 40 singles": lambda: _table(1 * (np.arange(60) >= 14), patient=np.r_[0:14, 4:50]),
    "a covariate that goes with the class": lambda: _table(
        np.arange(60) % 2, age=50 + np.arange(60) % 2 * 10 + np.arange(60) // 3
    ),
}


def draw(layout: str, source: Source, planted: bool, rng: np.random.Generator) -> Draw:
    """As counts of uneven depth, through the same assembly as any study."""
    table = LAYOUTS[layout]()
    values = _values(table, source, rng)
    term = str(rng.choice(source.gene_sets["term"].unique()))
    genes = source.values.index[:0]
    if planted:
        members = source.gene_sets.loc[source.gene_sets["term"] == term, "gene"]
        genes = source.values.index.intersection(members)[:PLANTED]
        spread = source.values.loc[genes].std(axis=1).to_numpy()[:, None]
        share = table["label"].to_numpy() / table["label"].max()
        values[source.values.index.get_indexer(genes)] += EFFECT * spread * share
    counts = rng.poisson((2**values - 1).clip(min=0) * rng.uniform(1, 6, len(table)))
    names = pd.Index([f"S{number:03}" for number in table.index])
    matrix = pd.DataFrame(counts, source.values.index, names, dtype=float)
    samples = table.astype(str).set_axis(names).assign(sample=names, cohort="C", tissue="tumor")
    settings = StudySettings.model_validate(
        {
            "cohorts": "C",
            "label": "label",
            "batch": "centre" if "centre" in table else "none",
            "covariates": ["age"] if "age" in table else [],
        }
    )
    study = assemble(pose({"C": samples}, settings), {"C": log2_of_counts(matrix)}, {"C": matrix})
    return Draw(study, genes, term)


def _values(table: pd.DataFrame, source: Source, rng: np.random.Generator) -> np.ndarray:
    pool = source.values.to_numpy()[:, rng.permutation(source.values.shape[1])]
    values, spread = pool[:, table.get("tissue_of", table["patient"])], pool.std(axis=1)[:, None]
    if not table["patient"].is_unique:  # Other patients lend their deviations to the samples.
        values = values + WITHIN_PATIENT * (pool[:, -len(table) :] - pool.mean(axis=1)[:, None])
    if "tissue_of" in table:
        values = values + 0.2 * spread * rng.normal(size=values.shape)
    if "centre" in table:
        values = values + (spread * rng.normal(0, 0.7, (len(values), 2)))[:, table["centre"]]
    if "age" in table:
        ages = (table["age"] - table["age"].mean()).to_numpy()
        values = values + spread * rng.normal(0, 0.05, (len(values), 1)) * ages
    return values
