"""Gene set enrichment analysis on a signed statistic, with a second test between samples.

A set must stand out among the genes, and its mean score must differ between the samples in the
same direction. Its p is the larger of the two, and the FDR comes from those p.
"""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from hubsieve.files.store import stack
from hubsieve.messages import caution, describe
from hubsieve.settings.steps import GseaSettings
from hubsieve.settings.studies import StudySettings
from hubsieve.signatures.over_representation import Collection
from hubsieve.stats.running_sum import null_scores, running, tail_share
from hubsieve.stats.significance import false_discovery_rate
from hubsieve.studies.association import OVERALL
from hubsieve.studies.dataset import generator
from hubsieve.studies.selection import choose_case

COLUMNS = ["term", "nes", "p", "fdr", "es", "set_size", "leading_edge", "gene_p", "sample_p"]
CURVES = 3  # Running scores kept for each direction.


def gsea_tables(
    genes: pd.DataFrame,
    memberships: pd.DataFrame,
    set_tests: pd.DataFrame,
    study: StudySettings,
    seed: int,
    threads: int,
) -> dict[str, pd.DataFrame]:
    """`table` and `running` for the case or for risk, and `classes` for each class.

    `genes` holds the markers of every class, or the Cox tests.
    """
    if study.outcome:
        lead, statistics = OVERALL, {OVERALL: genes.set_index("gene")["z"]}
    else:
        by_class = genes.set_index("gene").groupby("class", sort=False)["t"]
        statistics = {str(name): statistic for name, statistic in by_class}
        lead = choose_case(list(statistics), study.case)
    found = {}
    for name in statistics if len(statistics) > 2 else [lead]:
        own = set_tests[set_tests["contrast"] == name]
        found[name] = run_gsea(statistics[name], memberships, own, study.gsea, seed, threads)
    gsea = study.gsea
    test = f"{gsea.permutations:,} permutations of the genes"
    if gsea.method != "permutation":
        test = f"{'the multilevel method' if gsea.method == 'multilevel' else test} in GSEApy"
    ranked = "Cox's z" if study.outcome else "moderated t"
    describe(
        "Gene sets",
        f"GSEA (Subramanian et al. 2005) ranked genes by {ranked}, and tested sets of "
        f"{gsea.min_size} to {gsea.max_size} genes by {test}.",
    )
    tables = (table.assign(**{"class": name}) for name, (table, _) in found.items())
    classes = stack(tables, ["class", *COLUMNS])[["class", *COLUMNS]]
    return {"table": found[lead][0], "running": found[lead][1], "classes": classes}


def run_gsea(
    statistic: pd.Series,
    memberships: pd.DataFrame,
    set_tests: pd.DataFrame,
    settings: GseaSettings,
    seed: int,
    threads: int = 1,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The sets by falling NES, and the running scores of those at either end.

    `set_tests` has each term's effect and p between the samples.
    """
    if not ((statistic > 0).any() and (statistic < 0).any()):
        caution("All genes change in one direction, so GSEA cannot find sets at the other end.")
    ranked = statistic.dropna().sort_index().sort_values(ascending=False, kind="stable")
    sets = Collection(memberships, ranked.index, settings.min_size, settings.max_size)
    weights, members = ranked.abs().to_numpy(), dict(zip(sets.terms, sets.members(), strict=True))
    if not members:
        return pd.DataFrame(columns=COLUMNS), pd.DataFrame(columns=["rank", "score", "term"])
    rows = [_observe(places, weights, ranked.index.to_numpy()) for places in members.values()]
    table = pd.DataFrame(rows, list(members), ["es", "set_size", "leading_edge"])
    if settings.method == "permutation":
        found = _permutation_test(table, weights, settings.permutations, generator(seed, "gsea"))
    else:
        found = _by_gseapy(ranked, members, settings, seed, threads)
    table, between = table.join(found), set_tests.set_index("term").reindex(table.index)
    table["sample_p"] = between["p"].where(between["effect"] * table["es"] > 0, 1)
    table["p"] = table[["gene_p", "sample_p"]].max(axis=1)
    table["fdr"] = false_discovery_rate(table["p"])
    table = table.rename_axis("term").reset_index()[COLUMNS]
    table = table.sort_values(["nes", "term"], ascending=[False, True], ignore_index=True)
    ends = [
        *table.query("nes > 0")["term"][:CURVES],
        *table.query("nes < 0")["term"][::-1][:CURVES],
    ]
    return table, pd.concat(_curve(members[term], weights).assign(term=term) for term in ends)


def _observe(places: np.ndarray, weights: np.ndarray, genes: np.ndarray) -> tuple[float, int, str]:
    before, after = running(places, weights)
    if after.max() > -before.min():
        score, leading = after.max(), places[: after.argmax() + 1]
    else:
        score, leading = before.min(), places[before.argmin() :][::-1]
    return float(score), len(places), ";".join(genes[leading])


def _curve(places: np.ndarray, weights: np.ndarray) -> pd.DataFrame:
    scores = np.column_stack(running(places, weights)).ravel()
    ranks = np.r_[0, places.repeat(2) + 1, len(weights)]
    return pd.DataFrame({"rank": ranks, "score": np.r_[0, scores, 0]})


def _permutation_test(
    table: pd.DataFrame, weights: np.ndarray, permutations: int, rng: np.random.Generator
) -> pd.DataFrame:
    sizes, size_of = np.unique(table["set_size"], return_inverse=True)
    nulls, rows = null_scores(weights, sizes, permutations, rng), []
    for score, size in zip(table["es"], size_of, strict=True):
        same_side = np.abs(nulls[size][nulls[size] * score > 0])
        usual = same_side.mean() if len(same_side) else 1
        rows.append((score / usual, tail_share(score, nulls[size])))
    return pd.DataFrame(rows, table.index, ["nes", "gene_p"])


def _by_gseapy(
    ranked: pd.Series,
    members: Mapping[str, np.ndarray],
    settings: GseaSettings,
    seed: int,
    threads: int,
) -> pd.DataFrame:
    import gseapy  # Takes seconds.

    # Numbered names keep gseapy from changing their case or splitting them.
    terms = {f"T{number}": term for number, term in enumerate(members)}
    result = gseapy.prerank(
        pd.Series(ranked.to_numpy(), [f"G{place}" for place in range(len(ranked))]),
        {name: [f"G{place}" for place in members[term]] for name, term in terms.items()},
        min_size=settings.min_size,
        max_size=settings.max_size,
        permutation_num=settings.permutations,
        method="multilevel" if settings.method == "multilevel" else "permutation",
        seed=seed,
        threads=threads,
        no_plot=True,
    ).res2d
    found = result[["NES", "NOM p-val"]].astype(float)
    return found.set_axis(["nes", "gene_p"], axis=1).set_axis(result["Term"].map(terms))
