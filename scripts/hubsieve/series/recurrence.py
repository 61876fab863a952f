"""Hubs and gene sets that recur over the cohorts, and those that are particular to one."""

from collections import Counter
from collections.abc import Sequence

import pandas as pd

from hubsieve.files.store import stack
from hubsieve.series.member import Member
from hubsieve.series.names import LEVEL, PARTICULAR, RECURRENT, UNCLEAR

HUB_COLUMNS = ["signature", "gene", "scope", "n_cohorts", "n_measured", "cohorts"]
SET_COLUMNS = ["collection", "term", "cohort", "nes", "p", "fdr"]
TALLY_COLUMNS = ["collection", "term", "n_up", "n_down", "n_cohorts", "mean_nes", "up", "down"]


def hub_table(members: Sequence[Member]) -> pd.DataFrame:
    """A hub is particular only if another cohort measured the gene, and so could have found it."""
    found: dict[tuple[str, str], list[str]] = {}
    for member in members:
        for signature, genes in member.hubs.items():
            for gene in genes:
                found.setdefault((signature, gene), []).append(member.cohort)
    hubs = pd.Index({gene for _, gene in found})
    measured = Counter(gene for member in members for gene in hubs.intersection(member.genes))
    rows = []
    for (signature, gene), cohorts in found.items():
        alone = PARTICULAR if measured[gene] > 1 else UNCLEAR
        scope = RECURRENT if len(cohorts) > 1 else alone
        rows.append((signature, gene, scope, len(cohorts), measured[gene], ";".join(cohorts)))
    table = pd.DataFrame(rows, columns=HUB_COLUMNS)
    order = ["n_cohorts", "cohorts", "signature", "gene"]
    return table.sort_values(order, ascending=[False, True, True, True])


def gene_set_table(members: Sequence[Member]) -> pd.DataFrame:
    tables = (
        table.assign(collection=collection, cohort=member.cohort)
        for member in members
        for collection, table in member.gene_sets.items()
    )
    return stack(tables, SET_COLUMNS)[SET_COLUMNS]


def gene_set_tally(gene_sets: pd.DataFrame) -> pd.DataFrame:
    """The cohorts in which each set passes their own false discovery rate, by direction."""
    if gene_sets.empty:
        return pd.DataFrame(columns=TALLY_COLUMNS)
    keys, passing = ["collection", "term"], gene_sets[gene_sets["fdr"] < LEVEL]
    table = gene_sets.groupby(keys)["nes"].agg(n_cohorts="size", mean_nes="mean")
    for name, side in (("up", passing["nes"] > 0), ("down", passing["nes"] < 0)):
        cohorts = passing[side].groupby(keys)["cohort"]
        table[f"n_{name}"] = cohorts.size().reindex(table.index, fill_value=0)
        table[name] = cohorts.agg(";".join)
    table = table.assign(found=table["n_up"] + table["n_down"], size=table["mean_nes"].abs())
    ordered = table.sort_values(["found", "size"], ascending=False, kind="stable")
    return ordered.reset_index()[TALLY_COLUMNS]
