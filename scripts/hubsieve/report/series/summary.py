"""The first screen of a series: the question, the answer and the cautions."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from hubsieve.messages import listing
from hubsieve.report.figures.style import term_label
from hubsieve.report.series.methods import methods
from hubsieve.report.series.results import SeriesResults
from hubsieve.series.names import APART, HELD_OUT, LEVEL, NO_ANSWER, PARTICULAR, RECURRENT

NAMED = 5
FEW_COHORTS = 10
LOW_COVERAGE = 0.5
EVERY = 100  # Cohorts are listed in full.


def summarise(results: SeriesResults) -> dict[str, Any]:
    return {
        "name": results.name,
        "simulated": results.simulated,
        "outcome": results.outcome,
        "effect": results.effect,
        "cohorts": results.cohorts["status"].to_dict(),
        "answered": len(results.pooled) > 1,
        "answer": list(_answer(results)),
        "cautions": [*_cautions(results), *results["notes"].query("level == 'caution'")["text"]],
        "methods": methods(results),
    }


def _answer(results: SeriesResults) -> Iterator[str]:
    count, answering = len(results.cohorts), results.answering
    if not answering:
        yield (
            f"No cohort of the {count} has an answer, so there is nothing to compare. The table "
            "of cohorts gives each one's reason."
        )
        return
    if len(answering) == 1:
        yield f"Only {answering[0]} has an answer, so nothing is pooled or compared. Its own is:"
        yield results.studies[answering[0]]["answer"][0]
        return
    if results.discovered:
        yield (
            f"Classes were discovered in {len(answering)} of {count} cohorts. One cohort's classes "
            "mean nothing in another, so no gene is pooled and no model is carried over."
        )
    else:
        yield from _genes(results)
        yield _held_out(results)
        yield from _carried(results)
    yield from _hubs(results)
    yield from _modules(results)
    yield from _gene_sets(results)


def _genes(results: SeriesResults) -> Iterator[str]:
    if not results.pooled:
        yield "Nothing is pooled: no two cohorts make the same comparison in different patients."
        return
    genes, cohorts = results["pooled"], results.cohorts.loc[results.pooled]
    if genes.empty:
        yield "Nothing is pooled: no two cohorts have an expressed gene in common."
        return
    asked = results.outcome or cohorts["comparison"].iloc[0]
    found = genes[genes["fdr"] < LEVEL]
    leading = _led_by(found["gene"].head(NAMED).tolist())
    yield (
        f"For {asked}, {len(cohorts)} of {len(results.cohorts)} cohorts are pooled "
        f"({cohorts['patients'].sum():,.0f} patients). {len(found):,} of {len(genes):,} genes pass "
        f"a 5% false discovery rate across cohorts{leading}."
    )
    opposed = ((genes["n_up"] > 0) & (genes["n_down"] > 0)).sum()
    common = genes[genes["common_fdr"] < LEVEL].sort_values("common_p", kind="stable")
    yield (
        f"A test of these cohorts alone, which one cohort can decide, passes {len(common):,} "
        f"genes{_led_by(common['gene'].head(NAMED).tolist())}. {opposed:,} go up in one cohort and "
        f"down in another; the median heterogeneity (I²) is {genes['heterogeneity'].median():.0%}."
    )


def _held_out(results: SeriesResults) -> str:
    table = results.held_out.sort_values("score")
    measure, form = ("C", ".2f") if results.outcome else ("balanced accuracy", ".1%")
    worst, best = table.iloc[0], table.iloc[-1]
    text = (
        f"In held-out patients, {measure} runs from {worst['score']:{form}} ({worst['cohort']}) to "
        f"{best['score']:{form}} ({best['cohort']}), and is clearly above chance in "
        f"{(table['low'] > table['chance']).sum()} of {len(table)} cohorts."
    )
    if "gain" in table:
        gains = table["gain_low"].dropna()
        text += f" The genes clearly add to the covariates in {(gains > 0).sum()} of {len(gains)}."
    return text


def _carried(results: SeriesResults) -> Iterator[str]:
    if len(carried := results.carried):
        own = results["transfer"].groupby("protocol")["score"].median()[HELD_OUT]
        yield (
            f"Carried to another cohort, a model's median {results.carried_measure} is "
            f"{carried['score'].median():.2f}, against {own:.2f} held out in its own; "
            "chance is 0.5."
        )


def _hubs(results: SeriesResults) -> Iterator[str]:
    if (hubs := results["hubs"]).empty:
        return
    recurrent = hubs[hubs["scope"] == RECURRENT].drop_duplicates("gene")
    cohorts_of = hubs.groupby("gene")["cohorts"].transform("nunique")
    particular = hubs[(hubs["scope"] == PARTICULAR) & (cohorts_of == 1)]["gene"].nunique()
    named = [f"{hub.gene} (in {hub.n_cohorts})" for hub in recurrent.head(NAMED).itertuples()]
    yield f"Hubs: {len(recurrent):,} recur{_led_by(named)}; {particular:,} belong to one cohort."


def _modules(results: SeriesResults) -> Iterator[str]:
    if (modules := results["modules"]).empty:
        return
    centres = modules[modules["scope"] == RECURRENT].drop_duplicates("family")
    named = [f"{_words(m.name)} (in {m.n_cohorts})" for m in centres.head(3).itertuples()]
    yield (
        f"Co-expression modules: {len(centres):,} recur{_led_by(named, '; ')}. "
        f"Particular to one cohort: {(modules['scope'] == PARTICULAR).sum():,}."
    )


def _gene_sets(results: SeriesResults) -> Iterator[str]:
    if (sets := results["gene_set_tally"]).empty:
        return
    recurrent = sets[sets[["n_up", "n_down"]].max(axis=1) > 1]
    named = [
        f"{_words(own.term)} (up in {own.n_up}, down in {own.n_down})"
        for own in recurrent.head(3).itertuples()
    ]
    yield f"Gene sets: {len(recurrent):,} go one way in several cohorts{_led_by(named, '; ')}."


def _led_by(names: list[str], separator: str = ", ") -> str:
    return f", led by {separator.join(names)}" if names else ""


def _words(term: object) -> str:
    return term_label(str(term), 80, lines=1)


def _cautions(results: SeriesResults) -> Iterator[str]:
    cohorts = results.cohorts
    if len(silent := cohorts.index[cohorts["status"] == NO_ANSWER]):
        yield f"No answer from {listing(silent, EVERY)}. The table of cohorts says why."
    if results.discovered or len(results.answering) < 2:
        return
    for cohort, reason in cohorts.loc[cohorts["status"] == APART, "reason"].items():
        yield f"{cohort} is not pooled. {reason}"
    if 0 < len(results.pooled) < FEW_COHORTS:
        yield (
            f"With only {len(results.pooled)} cohorts the variation between them is poorly known, "
            "so the test across cohorts is strict: a gene that fails it may well have an effect."
        )
    yield from _unadjusted(cohorts.loc[results.pooled, "adjusted_for"])
    carried = results.carried
    if len(partial := carried.loc[carried["coverage"] < LOW_COVERAGE, "cohort"].unique()):
        yield (
            f"Some models are carried to {listing(partial)} with less than half of their weight, "
            "as the other genes are not measured there."
        )
    if cautioned := [c for c in results.answering if results.studies[c]["cautions"]]:
        yield f"The studies of {listing(cautioned, EVERY)} have cautions of their own."


def _unadjusted(adjusted_for: pd.Series) -> Iterator[str]:
    adjusted = adjusted_for.astype(str).str.get_dummies(";")
    for covariate, has in adjusted.items():
        if not has.all():
            yield (
                f"Effects are adjusted for {covariate}, but not in "
                f"{listing(has.index[has == 0], EVERY)}. They are pooled all the same."
            )
