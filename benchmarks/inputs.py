"""The benchmarks' inputs: the real lung tumours if HUBSIEVE_DATA is set, else simulated ones."""

import os
from pathlib import Path

import numpy as np
import pandas as pd

from hubsieve.cohorts.layer import Layer, read_layer
from hubsieve.rankings.ranking import rank_genes
from hubsieve.settings.cohorts import LocalCohort
from hubsieve.studies.dataset import Dataset


def simulated(
    genes: int, samples: int, seed: int = 0, programmes_only: bool = False
) -> pd.DataFrame:
    """log2 values with twelve co-expressed programmes; the first tells odd from even samples."""
    biology, rng = np.random.default_rng(0), np.random.default_rng([1, seed])
    factors = rng.normal(size=(12, samples))
    if not programmes_only:
        factors[0] = 0.6 * factors[0] + 2.5 * (np.arange(samples) % 2)
    loadings = biology.normal(0, 0.7, (genes, 1))
    values = rng.normal(size=(genes, samples)) * biology.lognormal(-0.4, 0.4, (genes, 1))
    values += loadings * factors[np.arange(genes) % 12] + biology.uniform(4, 11, (genes, 1))
    return pd.DataFrame(values.round(4)).add_prefix("G", axis=0).add_prefix(f"S{seed}_")


def tcga(folder: Path, project: str) -> Layer:
    path = folder / f"tcga/{project}.counts.tsv.gz"
    settings = LocalCohort(source="local", expression=str(path), scale="counts")
    return read_layer({"expression": path}, settings, [], pd.DataFrame())


def tumours() -> Dataset:
    """About 19,500 genes by 1,014 samples in two classes, best HSSG score first."""
    if folder := os.environ.get("HUBSIEVE_DATA"):
        parts = [tcga(Path(folder), c).expression.filter(regex="-01$") for c in ("LUAD", "LUSC")]
        expression, labels = (
            pd.concat(parts, axis=1),
            np.repeat([0, 1], [p.shape[1] for p in parts]),
        )
    else:
        expression, labels = simulated(19_500, 1014), np.arange(1014) % 2
    expression = expression[expression.std(axis=1) > 0]
    samples = pd.DataFrame({"label": labels})
    order = rank_genes("hssg", Dataset.of(expression, samples), seed=1)["gene"]
    return Dataset.of(expression.loc[order], samples)


def gene_sets(genes: pd.Index) -> pd.DataFrame:
    """12,000 simulated sets with about GO's spread of sizes."""
    rng = np.random.default_rng(0)
    sizes = rng.lognormal(1.5, 1.3, 12_000).clip(1, min(1500, len(genes))).astype(int)
    members = np.concatenate([rng.choice(len(genes), size, replace=False) for size in sizes])
    terms = np.repeat([f"T{number}" for number in range(len(sizes))], sizes)
    return pd.DataFrame({"term": terms, "gene": genes[members]}).astype("category")
