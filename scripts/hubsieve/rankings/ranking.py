"""Turn a method's scores into a ranking."""

from importlib import import_module

import numpy as np
import pandas as pd

from hubsieve.rankings.registry import RANKINGS
from hubsieve.studies.dataset import Dataset, generator


def rank_genes(method: str, data: Dataset, seed: int, threads: int = 1) -> pd.DataFrame:
    scores = import_module(RANKINGS[method].module).score(data, generator(seed, method), threads)
    return as_ranking(data.genes, scores)


def as_ranking(genes: pd.Index, scores: np.ndarray) -> pd.DataFrame:
    """gene, score and rank, best first. Genes with no score are left out."""
    table = pd.DataFrame({"gene": genes, "score": scores}).dropna()
    table = table.sort_values(["score", "gene"], ascending=[False, True], ignore_index=True)
    return table.assign(rank=np.arange(1, len(table) + 1))


def top_genes(ranking: pd.DataFrame, count: int) -> list[str]:
    """At most `count` of the genes that the method chose."""
    return ranking.loc[ranking["score"] > 0, "gene"].head(count).tolist()
