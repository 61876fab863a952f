"""The liver paper's chain: top genes, GO filter, protein network, clique centrality."""

from dataclasses import dataclass

import pandas as pd

from hubsieve.messages import listing
from hubsieve.networks.centralities import hub_order
from hubsieve.rankings.ranking import top_genes
from hubsieve.settings.steps import ProteinSettings
from hubsieve.signatures.over_representation import Collection

FILTER_P = 0.05
FILTER_MIN_GENES = 11


@dataclass(frozen=True)
class ProteinChain:
    interactions: pd.DataFrame
    processes: Collection | None  # None: no GO filter.
    settings: ProteinSettings

    def genes(self, ranking: pd.DataFrame) -> list[str]:
        """The top genes that lie in a process with p < 0.05 and more than ten of them."""
        genes = top_genes(ranking, self.settings.top)
        if self.processes is None:
            return genes
        tested = self.processes.test(genes, self.settings.ease)
        enriched = tested[(tested["p"] < FILTER_P) & (tested["overlap"] >= FILTER_MIN_GENES)]
        inside = {gene for members in enriched["genes"] for gene in members.split(";")}
        return [gene for gene in genes if gene in inside]

    def edges(self, genes: list[str]) -> pd.DataFrame:
        """The interactions among the genes."""
        inside = self.interactions["gene1"].isin(genes) & self.interactions["gene2"].isin(genes)
        return self.interactions[inside].astype({"gene1": object, "gene2": object})

    def hubs_of(self, ranking: pd.DataFrame) -> list[str]:
        return self.hubs(hub_order(self.edges(self.genes(ranking))))

    def hubs(self, scores: pd.DataFrame) -> list[str]:
        return scores["gene"].head(self.settings.hubs).tolist()

    def doubt(self, scores: pd.DataFrame, candidates: int) -> str | None:
        """What a reader must know about these hubs, if anything."""
        count = self.settings.hubs
        if scores.empty:
            passed = "passed the GO filter" if self.processes else "were chosen"
            if not candidates:
                return f"No genes {passed}, so there are no protein hubs."
            return f"{candidates:,} genes {passed} and none interact, so there are no protein hubs."
        if len(scores) <= count or scores["MCC"].iloc[count] != scores["MCC"].iloc[count - 1]:
            return None
        tied = scores.loc[scores["MCC"] == scores["MCC"].iloc[count], "gene"]
        return (
            f"{len(tied)} genes tie in clique centrality across the cut at hub {count} "
            f"({listing(tied)}). Degree, then name, decided among them."
        )
