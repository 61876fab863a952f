"""Every figure that a series' results allow."""

import textwrap
from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from hubsieve.report.figures import style
from hubsieve.report.figures.saving import laid_out
from hubsieve.report.figures.style import Drawing
from hubsieve.report.results import TITLES
from hubsieve.report.series import grids
from hubsieve.report.series.results import SeriesResults
from hubsieve.series.names import LEVEL, PARTICULAR, RECURRENT

ROWS = 40
FOREST_GENES = 25
MOST_NUMBERED = 14  # Cohorts whose cells have room for a number.


def gene_heatmap(results: SeriesResults) -> Drawing | None:
    leading = results["pooled"].head(ROWS).sort_values("effect", ascending=False)
    return _effects(results, leading["gene"])


def particular_genes(results: SeriesResults) -> Drawing | None:
    if (pooled := results["pooled"]).empty:
        return None
    once = pooled.loc[pooled["n_up"] + pooled["n_down"] == 1, "gene"]
    genes = _of_pooled(results, "genes")
    passing = genes[genes["gene"].isin(once) & (genes["fdr"] < LEVEL)]
    each = max(1, min(8, ROWS // len(results.pooled)))
    leading = passing.sort_values(["cohort", "robust_p"]).groupby("cohort").head(each)
    return _effects(results, leading["gene"])


def pooled_genes(results: SeriesResults) -> Drawing | None:
    if (table := results["pooled"].head(FOREST_GENES)).empty:
        return None
    table = table.sort_values("effect", ascending=False)
    notes = [
        f"{style.p_text(fdr, 'FDR')}, I² {share:.0%}"
        for fdr, share in zip(table["fdr"], table["heterogeneity"], strict=True)
    ]
    figure, axes = _forest(table, "gene", "effect", table["fdr"] < LEVEL, notes)
    own = _of_pooled(results, "genes").loc[lambda genes: genes["gene"].isin(table["gene"])]
    rows = pd.Index(table["gene"]).get_indexer(own["gene"])
    axes.scatter(own["effect"], rows, 9, style.GREY, alpha=0.5, linewidths=0)
    axes.axvline(0, c=style.GREY, lw=0.7)
    axes.set_xlabel(f"Pooled {results.effect}")
    return Drawing(figure, table)


def held_out(results: SeriesResults) -> Drawing | None:
    if (table := results.held_out).empty:
        return None
    table, form = table.sort_values("score", ascending=False), ".2f" if results.outcome else ".1%"
    notes = [f"{r.score:{form}} ({r.low:{form}} to {r.high:{form}})" for r in table.itertuples()]
    figure, axes = _forest(table, "cohort", "score", table["low"] > table["chance"], notes)
    rows = range(len(table))
    axes.scatter(table["chance"], rows, 90, style.GREY, marker="|", lw=0.8)
    if "clinical" in table:
        alone = axes.scatter(table["clinical"], rows, 20, style.COOL, marker="x", lw=1, zorder=4)
        both = axes.scatter(table["genes_and_clinical"], rows, 14, style.INK, marker="D", zorder=4)
        marks = [axes.collections[1], alone, both]
        style.legend_below(figure, marks, ["Genes", "Covariates", "Genes and covariates"])
    if results.outcome:
        axes.set_xlabel(f"Held-out C for {results.outcome}")
    else:
        axes.set_xlabel("The panel's held-out balanced accuracy")
        style.percent_axis(axes.xaxis)
    return Drawing(figure, table)


def transfer(results: SeriesResults) -> Drawing | None:
    if results.carried.empty:
        return None
    table = results["transfer"].astype({"trained_on": str})  # A cohort may be named 2019.
    scores = table.pivot(index="trained_on", columns="cohort", values="score")
    numbered = len(scores) <= MOST_NUMBERED
    names = [style.short(name, 16) for name in scores.index]
    figure, axes = grids.grid(names, scores.columns, 0.36 if numbered else 0.2)
    reach = max(0.2, float(np.nanmax((scores - 0.5).abs())))
    ink = grids.fill(axes, scores, 0.5, reach, results.carried_measure)
    for (row, column), score in np.ndenumerate(scores.to_numpy()):
        if numbered and np.isfinite(score):
            axes.text(column, row, f"{score:.2f}", c=ink[row, column], ha="center", va="center")
        if row == column:
            corner = (column - 0.5, row - 0.5)
            axes.add_patch(Rectangle(corner, 1, 1, fill=False, ec=style.INK, clip_on=False))
    axes.set(xlabel="Judged in", ylabel="Trained on")
    return Drawing(figure, table)


def hubs(results: SeriesResults) -> Drawing | None:
    table = results["hubs"]
    each = max(1, min(3, ROWS // 2 // max(1, len(results.answering))))
    particular = table[table["scope"] == PARTICULAR].groupby("cohorts").head(each)
    table = pd.concat([table[table["scope"] == RECURRENT].head(ROWS * 3 // 4), particular])
    if table.empty:
        return None
    figure, axes = grids.grid(table["gene"].map(style.short), results.answering)
    grids.guides(axes, len(table), len(results.answering))
    titles = table["signature"].map(TITLES)
    palette = style.colours(sorted(set(titles)), style.OTHER_COLOURS)
    for row, (cohorts, title) in enumerate(zip(table["cohorts"], titles, strict=True)):
        columns = pd.Index(results.answering).get_indexer(str(cohorts).split(";"))
        axes.scatter(columns, np.full(len(columns), row), 34, palette[title])
    figure.set_figwidth(max(figure.get_figwidth(), 5))
    style.colour_key(figure, palette)
    return Drawing(figure, table)


def modules(results: SeriesResults) -> Drawing | None:
    table = results["modules"]
    recurrent = table[(table["scope"] == RECURRENT) & (table["family"] <= ROWS * 3 // 4)]
    particular = table[table["scope"] == PARTICULAR].sort_values("n_genes", ascending=False)
    table = pd.concat([recurrent, particular.drop_duplicates("cohort").sort_values("cohort")])
    if table.empty:
        return None
    names = [style.term_label(name, 44, 1) for name in table.drop_duplicates("family")["name"]]
    figure, axes = grids.grid(names, results.answering)
    grids.guides(axes, len(names), len(results.answering))
    rows = table["family"].factorize()[0]
    columns = pd.Index(results.answering).get_indexer(table["cohort"])
    way = np.sign(table["effect"]).where(table["fdr"] < LEVEL, 0).fillna(0).to_numpy()
    ways = ("Higher hazard", "Lower hazard") if results.outcome else ("Up", "Down")
    looks = {1: ("^", style.ACCENT), -1: ("v", style.COOL), 0: ("o", style.GREY)}
    marks = [
        axes.scatter(columns[way == sign], rows[way == sign], 30, colour, marker=shape)
        for sign, (shape, colour) in looks.items()
    ]
    style.legend_below(figure, marks, [*ways, "Present"])
    return Drawing(figure, table)


def gene_sets(results: SeriesResults) -> Drawing | None:
    tally, keys = results["gene_set_tally"], ["collection", "term"]
    if (tally := tally[tally["n_up"] + tally["n_down"] > 0]).empty:
        return None
    shown = tally.groupby("collection").head(max(2, ROWS // tally["collection"].nunique()))
    shown = shown.sort_values(["collection", "mean_nes"], ascending=[True, False])[keys]
    table = shown.merge(_of_pooled(results, "gene_sets"))
    wide = table.pivot(index=keys, columns="cohort").loc[pd.MultiIndex.from_frame(shown)]
    names = [f"{style.term_label(term, 44, 1)} ({style.short(c, 12)})" for c, term in wide.index]
    label = "Normalised enrichment score"
    return Drawing(grids.signed(wide["nes"], wide["fdr"] < LEVEL, names, label), table)


FIGURES = (
    *(gene_heatmap, particular_genes, pooled_genes, held_out, transfer, hubs, modules),
    gene_sets,
)


def drawings(results: SeriesResults) -> Iterator[tuple[str, Drawing]]:
    figures = {draw.__name__: partial(draw, results) for draw in FIGURES}
    return laid_out(figures, results.simulated)


def _of_pooled(results: SeriesResults, name: str) -> pd.DataFrame:
    return results[name][results[name]["cohort"].isin(results.pooled)]


def _effects(results: SeriesResults, genes: pd.Series) -> Drawing | None:
    if genes.empty:
        return None
    table = genes.to_frame().merge(_of_pooled(results, "genes"))
    effects, rates = (
        table.pivot(index="gene", columns="cohort", values=name).reindex(
            index=genes, columns=results.pooled
        )
        for name in ("effect", "fdr")
    )
    names, label = genes.map(style.short).tolist(), textwrap.fill(results.effect, 26)
    return Drawing(grids.signed(effects, rates < LEVEL, names, label), table)


def _forest(
    table: pd.DataFrame, name: str, value: str, clear: pd.Series, notes: list[str]
) -> tuple[Figure, Axes]:
    figure, rows = style.canvas(1.2 + 0.2 * len(table), 7.5), range(len(table))
    axes = figure.subplots()
    axes.hlines(rows, table["low"], table["high"], color=style.INK, lw=1)
    filled = np.where(clear, style.ACCENT, "white").tolist()
    axes.scatter(table[value], rows, 28, filled, edgecolors=style.ACCENT, zorder=3)
    axes.set_yticks(rows, table[name].map(style.short), size=7.5)
    axes.set_ylim(len(table) - 0.4, -0.6)
    side = axes.secondary_yaxis("right")
    side.set_ticks(rows, notes, size=7.5)
    for own in (axes, side):
        own.tick_params(axis="y", length=0)
    return figure, axes
