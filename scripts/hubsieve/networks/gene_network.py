"""The HSSG gene network and its modules."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from hubsieve.networks.distances import gene_distances
from hubsieve.networks.walktrap import density, modularity, walktrap


@dataclass(frozen=True)
class GeneNetwork:
    genes: pd.DataFrame  # gene, degree, module, score; modules count from 1 by falling mean score
    weights: np.ndarray

    def summary(self) -> dict[str, float]:
        return {
            "genes": len(self.genes),
            "edges": int(self.genes["degree"].sum() // 2),
            "density": density(self.weights),
            "modules": int(self.genes["module"].max()),
            "modularity": modularity(self.weights, self.genes["module"].to_numpy()),
        }

    def strongest_edges(self, per_gene: int) -> pd.DataFrame:
        """Each gene's closest neighbours: all that a drawing of a dense network can show."""
        count = min(per_gene, len(self.weights))
        nearest = np.argpartition(-self.weights, count - 1, axis=1)[:, :count]
        pairs = np.c_[np.arange(len(nearest)).repeat(count), nearest.ravel()]
        first, second = np.unique(np.sort(pairs, axis=1), axis=0).T
        names = self.genes["gene"].to_numpy()
        columns = {"gene1": names[first], "gene2": names[second]}
        return pd.DataFrame({**columns, "weight": self.weights[first, second]}).query("weight > 0")


def edge_weights(distances: np.ndarray, threshold: float) -> np.ndarray:
    weights = np.where(distances < threshold, 1 - distances, 0)
    np.fill_diagonal(weights, 0)
    return weights


def build_network(
    values: np.ndarray, ranking: pd.DataFrame, threshold: float, steps: int, threads: int
) -> GeneNetwork:
    """`values` has a row for each row of `ranking`."""
    weights = edge_weights(gene_distances(values, threads), threshold)
    genes = ranking.assign(
        degree=np.count_nonzero(weights, axis=1), module=walktrap(weights, steps)
    )
    place = genes.groupby("module")["score"].mean().rank(ascending=False, method="first")
    genes["module"] = genes["module"].map(place).astype(int)
    return GeneNetwork(genes[["gene", "degree", "module", "score"]], weights)
