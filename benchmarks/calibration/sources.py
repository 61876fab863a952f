"""Expression with no outcome in it: real lung adenocarcinomas, or simulated correlated genes."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks import inputs
from hubsieve.references.gene_sets import read_gene_sets

GENES = 2000
SIMULATED, REAL = "simulated", "real"


@dataclass(frozen=True)
class Source:
    values: pd.DataFrame  # log2, genes by independent patients
    gene_sets: pd.DataFrame  # term and gene; a set's genes are correlated


def available() -> list[str]:
    return [SIMULATED, REAL] if os.environ.get("HUBSIEVE_DATA") else [SIMULATED]


@cache
def source(name: str) -> Source:
    if name == SIMULATED:
        values = inputs.simulated(GENES, 600, programmes_only=True)
        rising = values.index[values.corrwith(values.iloc[0], axis=1) > 0.2]
        sets = {f"programme {n}": values.index[n::12][:60] for n in range(12)} | {"rising": rising}
        sets |= {f"scattered {n}": values.index[n * 50 : n * 50 + 50] for n in range(30)}
        pairs = [(term, gene) for term, genes in sets.items() for gene in genes]
        return Source(values, pd.DataFrame(pairs, columns=["term", "gene"]))
    folder = Path(os.environ["HUBSIEVE_DATA"])
    hallmark = read_gene_sets(folder / "genesets/h.all.v6.2.symbols.gmt", pd.DataFrame())
    values = inputs.tcga(folder, "LUAD").expression.filter(regex="-01$")
    # Half are Hallmark's genes, so that its sets keep a fair size.
    rng, listed = np.random.default_rng(0), values.index.isin(hallmark["gene"])
    genes = [
        rng.choice(values.index[side], GENES // 2, replace=False) for side in (listed, ~listed)
    ]
    return Source(values.loc[np.sort(np.concatenate(genes))], hallmark)
