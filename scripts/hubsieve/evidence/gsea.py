"""Gene set enrichment analysis (Subramanian et al. 2005) on a signed statistic.

Under gene-set permutation the null of a set depends only on its size, so sets of one size share
theirs. That is gseapy's test without its thousand permutations for each of thousands of sets.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from hubsieve.messages import caution
from hubsieve.signatures.over_representation import Collection
from hubsieve.studies.dataset import generator

COLUMNS = ["term", "nes", "p", "fdr", "es", "set_size", "leading_edge"]
CURVES = 3  # Running scores kept for each direction.


def run_gsea(
    statistic: pd.Series,
    memberships: pd.DataFrame,
    settings: Mapping[str, Any],
    seed: int,
    threads: int = 1,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The sets by falling NES, and the running scores of those at either end."""
    if not ((statistic > 0).any() and (statistic < 0).any()):
        caution("All genes change in one direction, so GSEA cannot find sets at the other end.")
    ranked = statistic.sort_index().sort_values(ascending=False, kind="stable")
    sets = Collection(memberships, ranked.index, settings["min_size"], settings["max_size"])
    weights, members = ranked.abs().to_numpy(), dict(zip(sets.terms, sets.members(), strict=True))
    if not members:
        return pd.DataFrame(columns=COLUMNS), pd.DataFrame(columns=["term", "rank", "score"])
    rows = [_observe(places, weights, ranked.index.to_numpy()) for places in members.values()]
    table = pd.DataFrame(rows, sets.terms, COLUMNS[4:])
    if settings["method"] == "permutation":
        found = _permutation_test(table, weights, settings["permutations"], generator(seed, "gsea"))
    else:
        found = _by_gseapy(ranked, members, settings, seed, threads)
    table = table.join(found).rename_axis("term").reset_index()[COLUMNS]
    table = table.sort_values(["nes", "term"], ascending=[False, True], ignore_index=True)
    ends = [
        *table.query("nes > 0")["term"][:CURVES],
        *table.query("nes < 0")["term"][::-1][:CURVES],
    ]
    return table, pd.concat(_curve(members[term], weights).assign(term=term) for term in ends)


def _running(places: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The running score just before and after each hit; `places` is sorted on its last axis."""
    size, steps = places.shape[-1], weights[places]
    steps = steps / steps.sum(axis=-1, keepdims=True).clip(min=1e-300)
    after = steps.cumsum(axis=-1) - (places - np.arange(size)) / max(1, len(weights) - size)
    return after - steps, after


def _enrichment_score(places: np.ndarray, weights: np.ndarray) -> np.ndarray:
    before, after = _running(places, weights)
    high, low = after.max(axis=-1), before.min(axis=-1)
    return np.where(high > -low, high, low)


def _observe(places: np.ndarray, weights: np.ndarray, genes: np.ndarray) -> tuple[float, int, str]:
    score, (before, after) = float(_enrichment_score(places, weights)), _running(places, weights)
    leading = places[: after.argmax() + 1] if score > 0 else places[before.argmin() :][::-1]
    return score, len(places), ";".join(genes[leading])


def _curve(places: np.ndarray, weights: np.ndarray) -> pd.DataFrame:
    scores = np.column_stack(_running(places, weights)).ravel()
    ranks = np.r_[0, places.repeat(2) + 1, len(weights)]
    return pd.DataFrame({"rank": ranks, "score": np.r_[0, scores, 0]})


def _permutation_test(
    table: pd.DataFrame, weights: np.ndarray, permutations: int, rng: np.random.Generator
) -> pd.DataFrame:
    sizes, size_of, copies = np.unique(table["set_size"], return_inverse=True, return_counts=True)
    draws = np.array([rng.choice(len(weights), sizes[-1], False) for _ in range(permutations)])
    null = np.array([_enrichment_score(np.sort(draws[:, :size]), weights) for size in sizes])
    found = pd.DataFrame(np.nan, table.index, ["nes", "p", "fdr"])
    for sign in (1, -1):
        own = (table["es"] > 0 if sign > 0 else table["es"] <= 0).to_numpy()
        score, side = table["es"].abs().to_numpy()[own], sign * null > 0
        counts = side.sum(axis=1)
        mean = np.abs(null).sum(axis=1, where=side) / counts.clip(min=1)
        mean[counts == 0] = 1
        beyond = (sign * null[size_of[own]] >= score[:, None]).sum(axis=1)
        normalised = score / mean[size_of[own]]
        pooled = (np.abs(null) / mean[:, None])[side]
        expected = _share_at_least(normalised, pooled, copies.repeat(counts))
        seen = _share_at_least(normalised, normalised, np.ones(len(normalised)))
        p = (1 + beyond) / (1 + counts[size_of[own]])
        # A set is judged by the best threshold that it passes, so a higher score never fares worse.
        rising, fdr = np.argsort(normalised), (expected / seen).clip(max=1)
        fdr[rising] = np.minimum.accumulate(fdr[rising])
        found.loc[own] = np.c_[sign * normalised, p, fdr]
    return found


def _share_at_least(bars: np.ndarray, values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Weighted, and never zero: a bar above every value counts as reached once."""
    order = np.argsort(values)
    above = np.r_[weights[order][::-1].cumsum()[::-1], 1]
    return above[np.searchsorted(values[order], bars)] / above[0]


def _by_gseapy(
    ranked: pd.Series,
    members: Mapping[str, np.ndarray],
    settings: Mapping[str, Any],
    seed: int,
    threads: int,
) -> pd.DataFrame:
    import gseapy  # Takes seconds.

    # Numbered names keep gseapy from changing their case or splitting them.
    terms = {f"T{number}": term for number, term in enumerate(members)}
    result = gseapy.prerank(
        pd.Series(ranked.to_numpy(), [f"G{place}" for place in range(len(ranked))]),
        {name: [f"G{place}" for place in members[term]] for name, term in terms.items()},
        min_size=settings["min_size"],
        max_size=settings["max_size"],
        permutation_num=settings["permutations"],
        method="multilevel" if settings["method"] == "multilevel" else "permutation",
        seed=seed,
        threads=threads,
        no_plot=True,
    ).res2d
    found = result[["NES", "NOM p-val", "FDR q-val"]].astype(float)
    return found.set_axis(["nes", "p", "fdr"], axis=1).set_axis(result["Term"].map(terms))
