"""All that a study's tables say of each gene."""

import pandas as pd

from hubsieve.files.store import stack
from hubsieve.rankings.registry import RANKINGS
from hubsieve.report.results import StudyTables


def gene_facts(results: StudyTables) -> pd.DataFrame:
    """A row for each measured gene, with the columns that the study can fill."""
    rankings = {name: table for name in RANKINGS if len(table := results[f"rankings/{name}"])}
    facts = results["genes"] if len(results["genes"]) else next(iter(rankings.values()))[["gene"]]
    facts = facts.set_index("gene")
    # Classes that were discovered in these values cannot be tested in them.
    tested = ["p", "fdr"] if results["discovery/labels"].empty else []
    sources = (
        ("differential", ["log2_fold_change", *tested], ""),
        ("prognosis/genes", ["hazard_ratio", "p", "fdr"], ""),
        ("survival/genes", ["hazard_ratio", "p"], "survival_"),
        ("coexpression/genes", ["module", "membership"], ""),
    )
    for name, columns, prefix in sources:
        if len(table := results[name]):
            facts = facts.join(table.set_index("gene")[columns].add_prefix(prefix))
    if "module" in facts:
        facts["module"] = facts["module"].astype("Int64")
        names = results["coexpression/modules"].set_index("module")["name"]
        facts["module_name"] = facts["module"].map(names).astype(object).fillna("")
    for method, ranking in rankings.items():
        if method != "random":
            facts[f"rank_{method}"] = ranking.set_index("gene")["rank"].astype("Int64")
    lists = results.within("signatures").items()
    members = stack((table.assign(signature=name) for name, table in lists), ["gene", "signature"])
    hubs = {*members.loc[members["signature"].str.endswith("_ppi_hubs"), "gene"]}
    if len(modules := results["coexpression/genes"]):
        hubs |= set(modules.loc[modules["hub"], "gene"])
    facts["hub"] = facts.index.isin(hubs)
    facts["signatures"] = members.groupby("gene")["signature"].agg(";".join)
    return facts.fillna({"signatures": ""})
