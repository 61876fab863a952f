"""Co-expression modules of different cohorts that hold the same genes."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse, stats

from hubsieve.series.member import Member
from hubsieve.series.names import LEVEL, PARTICULAR, RECURRENT, UNCLEAR

SAME = 0.25  # Jaccard's index, from which two modules are one.
UNLIKE = 0.1  # A module with no likeness this high is particular to its cohort,
MEASURED = 0.5  # if some other cohort measured this share of its genes.
COLUMNS = [
    *("family", "scope", "n_cohorts", "cohort", "module", "name", "n_genes", "jaccard"),
    *("closest_jaccard", "effect", "fdr", "hubs"),
]


def module_families(members: Sequence[Member]) -> pd.DataFrame:
    """A row for each module. A family's first row is its centre, which `jaccard` is taken with.

    The module with the most matches founds a family with them, then the next among those left.
    Every module of a family matches the centre itself, so likeness cannot drift along a chain.
    """
    members = [member for member in members if len(member.modules)]
    if not members:
        return pd.DataFrame(columns=COLUMNS)
    table = pd.concat([m.modules.assign(cohort=m.cohort) for m in members], ignore_index=True)
    jaccard, matched, measured = _likeness(members)
    family, to_centre = np.zeros(len(table), dtype=int), np.ones(len(table))
    free, votes = np.ones(len(table), dtype=bool), (matched * (1 + jaccard)).sum(axis=1)
    while free.any():
        centre = np.flatnonzero(free)[votes[free].argmax()]
        others = np.flatnonzero(matched[centre] & free)
        taken = np.r_[centre, others]
        family[taken], free[taken] = family.max() + 1, False
        to_centre[others] = jaccard[centre, others]
        votes -= (matched[:, taken] * (1 + jaccard[:, taken])).sum(axis=1)
        table.loc[taken, "place"] = np.arange(len(taken))
    table = table.assign(family=family, jaccard=to_centre, closest_jaccard=jaccard.max(axis=1))
    table["n_cohorts"] = table.groupby("family")["cohort"].transform("size")
    table["scope"] = UNCLEAR
    table.loc[(table["closest_jaccard"] < UNLIKE) & (measured >= MEASURED), "scope"] = PARTICULAR
    table.loc[table["n_cohorts"] > 1, "scope"] = RECURRENT
    table = table.sort_values(["n_cohorts", "family", "place"], ascending=[False, True, True])
    return table.assign(family=table["family"].factorize()[0] + 1)[COLUMNS]


def _likeness(members: Sequence[Member]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Modules by modules: Jaccard's index on the genes that both cohorts measured, and whether
    they match. Also each module's largest share of genes that another cohort measured.
    """
    genes = pd.Index(np.concatenate([member.genes for member in members])).unique()
    held = sparse.vstack([_memberships(member, genes) for member in members], format="csr")
    owner = np.repeat(np.arange(len(members)), [len(member.modules) for member in members])
    measured = np.array([genes.isin(member.genes) for member in members], dtype=int)
    networks = np.array([genes.isin(m.module_genes["gene"]) for m in members], dtype=int)
    apart = owner[:, None] != owner
    overlap = (held @ held.T).toarray() * apart
    seen = (held @ measured.T)[:, owner]  # Of the row's genes, in the column's cohort.
    jaccard = overlap / np.maximum(seen + seen.T - overlap, 1)

    first, second = np.nonzero(np.triu((jaccard >= SAME) & _each_others_best(jaccard, owner)))
    in_network = held @ networks.T
    p = stats.hypergeom.sf(
        overlap[first, second] - 1,
        (networks @ networks.T)[owner[first], owner[second]],
        in_network[first, owner[second]],
        in_network[second, owner[first]],
    )
    matched = np.zeros_like(apart)
    matched[first, second] = matched[second, first] = p * apart.sum() / 2 < LEVEL
    return jaccard, matched, (seen * apart).max(axis=1) / held.sum(axis=1)


def _memberships(member: Member, genes: pd.Index) -> sparse.csr_array:
    """Its modules by all genes."""
    own = member.module_genes[member.module_genes["module"] > 0]
    rows = pd.Index(member.modules["module"]).get_indexer(own["module"])
    entries = (np.ones(len(own), dtype=int), (rows, genes.get_indexer(own["gene"])))
    return sparse.csr_array(entries, shape=(len(member.modules), len(genes)))


def _each_others_best(jaccard: np.ndarray, owner: np.ndarray) -> np.ndarray:
    best = np.zeros(jaccard.shape, dtype=bool)
    for cohort in np.unique(owner):
        own = np.flatnonzero(owner == cohort)
        best[np.arange(len(best)), own[jaccard[:, own].argmax(axis=1)]] = True
    return best & best.T
