"""Signatures that are simply the top of a ranking."""

from collections.abc import Mapping

import pandas as pd

from hubsieve.rankings.ranking import top_genes

MIN_LIMMA_GENES = 50


def top_signatures(
    rankings: Mapping[str, pd.DataFrame], fisher_size: int, hssg_hubs: list[str]
) -> dict[str, list[str]]:
    """limma's list is as long as HSSG's hubs, beside which the HSSG paper sets it."""
    sizes = {"fisher": fisher_size, "limma": max(len(hssg_hubs), MIN_LIMMA_GENES)}
    return {f"{m}_top": top_genes(rankings[m], size) for m, size in sizes.items() if m in rankings}
