"""The liver paper's chain: top genes, GO filter, protein network, clique centrality."""

from collections.abc import Sequence

import pandas as pd

from hubsieve.messages import caution, listing, note
from hubsieve.signatures.over_representation import Collection

FILTER_P = 0.05
FILTER_MIN_GENES = 11


def in_enriched_processes(genes: Sequence[str], processes: Collection, ease: bool) -> list[str]:
    """The genes that lie in a process with p < 0.05 and more than ten of them."""
    tested = processes.test(genes, ease)
    enriched = tested[(tested["p"] < FILTER_P) & (tested["overlap"] >= FILTER_MIN_GENES)]
    inside = {gene for members in enriched["genes"] for gene in members.split(";")}
    return [gene for gene in genes if gene in inside]


def edges_among(genes: Sequence[str], interactions: pd.DataFrame) -> pd.DataFrame:
    return interactions[interactions["gene1"].isin(genes) & interactions["gene2"].isin(genes)]


def top_hubs(scores: pd.DataFrame, count: int, title: str) -> list[str]:
    """The first hubs by clique centrality. A tie across the cut is reported."""
    tell = caution if title == "Fisher score" else note
    if scores.empty:
        tell(f"{title}: the protein network is empty, so there are no protein hubs.")
    elif len(scores) > count and scores["MCC"].iloc[count] == scores["MCC"].iloc[count - 1]:
        tied = scores.loc[scores["MCC"] == scores["MCC"].iloc[count], "gene"]
        tell(
            f"{title}: {len(tied)} genes tie in clique centrality at hub {count} "
            f"({listing(tied)}). Degree, then name, decided among them."
        )
    return scores["gene"].head(count).tolist()
