"""Small simulated data sets, and R's stored answers."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from hubsieve.signatures.registry import Recipe
from hubsieve.studies.dataset import Dataset
from hubsieve.workflow.configuration import resolve


def oracle(name):
    return pd.read_csv(Path(__file__).parents[1] / f"oracles/{name}.tsv", sep="\t", index_col=0)


def frame(values):
    genes = [f"G{n:04}" for n in range(len(values))]
    return pd.DataFrame(values, genes, [f"S{n:04}" for n in range(values.shape[1])])


def dataset(values, labels, **columns):
    return Dataset.of(frame(values), pd.DataFrame({"label": labels, **columns}))


def planted(seed=0, classes=2, genes=200, samples=60, markers=20, effect=2.0):
    """The first genes are markers: each is raised in one class."""
    rng = np.random.default_rng(seed)
    codes = np.arange(samples) % classes
    values = rng.normal(8, 1, (genes, samples))
    values[:markers] += effect * (np.arange(markers)[:, None] % classes == codes)
    return dataset(values, [f"class{code}" for code in codes])


def with_design(data, **changes):
    return replace(data, design=replace(data.design, **changes))


def recipe(methods=("hssg", "fisher"), has_proteins=False, **study):
    return Recipe(study_settings(**study), list(methods), has_proteins, seed=1)


def cohort_settings(**cohort):
    return resolve({"cohorts": {"C": cohort}, "references": {}}).cohorts["C"]


def study_settings(**study):
    cohorts = {"C": {"source": "local", "expression": "x", "scale": "log2"}}
    study = study if "discover" in study else {"label": "label", **study}
    return resolve({"cohorts": cohorts, "studies": {"s": {"cohorts": ["C"], **study}}}).studies["s"]
