"""What the page's gene search knows: each measured gene's results and its box plot."""

from typing import Any

import pandas as pd

from hubsieve.report.gene_facts import gene_facts
from hubsieve.report.page_data import columns_of, packed
from hubsieve.report.results import TITLES, Results

BOX = ["low", "q1", "median", "q3", "high"]
SHOWN_DIGITS = 4
LABELS = {
    "log2_fold_change": "log2 fold change",
    "fdr": "False discovery rate",
    "hazard_ratio": "Hazard ratio per doubling",
    "survival_hazard_ratio": "Hazard ratio per doubling",
    "survival_p": "p of the hazard ratio",
    "module": "Co-expression module",
    "module_name": "Module's name",
    "membership": "Module membership",
    "hub": "Protein or module hub",
}


def gene_search(results: Results) -> str | None:
    if not results.answered:
        return None
    case = results.case if results.classes else None
    return packed_genes(gene_facts(results), results["gene_levels"], case)


def packed_genes(facts: pd.DataFrame, levels: pd.DataFrame, case: str | None = None) -> str:
    """`facts` has a row for each measured gene, and `levels` one for each group and gene."""
    labels = LABELS.copy()
    if case is not None:
        labels["log2_fold_change"] += f", {case} over the rest"
    ranks = facts.filter(regex="^rank_")
    others = facts.drop(columns=["expressed", "signatures", *ranks.columns])
    ranks = ranks.rename(columns=lambda name: TITLES[name.removeprefix("rank_")])
    return packed(
        {
            "names": facts.index.tolist(),
            "expressed": facts["expressed"].tolist(),
            "signatures": facts["signatures"].map(_titled).tolist(),
            "facts": columns_of(others, SHOWN_DIGITS),
            "labels": labels,
            "ranks": columns_of(ranks, SHOWN_DIGITS),
            "groups": _groups(levels, facts.index),
        }
    )


def _titled(signatures: str) -> str:
    return "; ".join(TITLES[name] for name in signatures.split(";"))


def _groups(levels: pd.DataFrame, genes: pd.Index) -> list[dict[str, Any]]:
    groups = []
    for name, own in levels.groupby("group", sort=False, observed=True):
        boxes = own.set_index("gene")[BOX].reindex(genes)
        hundredths = (100 * boxes).round().astype("Int64")
        numbers = {part: hundredths[part].to_numpy(object, na_value=None).tolist() for part in BOX}
        groups.append({"name": str(name), "n": int(own["n"].max()), "hundredths": numbers})
    return groups
