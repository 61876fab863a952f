"""Kaplan-Meier curves and the forest plot."""

import math

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, MaxNLocator

from hubsieve.report.figures import style
from hubsieve.report.figures.style import Drawing
from hubsieve.report.results import TITLES, Results

SIGNATURES = ("label", "panel", "hssg_hubs", "hssg_modules", "fisher_ppi_hubs")
FOREST_GENES = 40
ROW = 0.1  # Height of a line of numbers at risk, on the survival axis.


def survival_genes(results: Results) -> Drawing | None:
    if (curves := results["survival/curves"]).empty:
        return None
    curves, tests = curves.query("kind == 'gene'"), results["survival/genes"].set_index("gene")
    titles = {
        gene: _title(style.short(gene), tests.loc[gene]) for gene in curves["subject"].unique()
    }
    return _draw(curves, titles, {"high": style.ACCENT, "low": style.COOL}, columns=4)


def survival_signatures(results: Results) -> Drawing | None:
    if (curves := results["survival/curves"]).empty:
        return None
    tests = results["survival/signatures"].set_index("signature")
    titles = {n: _title(TITLES[n], tests.loc[n]) for n in SIGNATURES if n in tests.index}
    curves = curves[(curves["kind"] == "signature") & curves["subject"].isin(titles)]
    palette = style.colours(results.classes)
    palette |= {f"{name}-like": colour for name, colour in palette.items()}
    palette |= style.colours(sorted(set(curves["group"]) - set(palette)), style.OTHER_COLOURS)
    return _draw(curves, titles, palette, columns=3)


def forest(results: Results) -> Drawing | None:
    if (table := results["survival/genes"]).empty or table["hazard_ratio"].isna().all():
        return None
    table = table.dropna(subset="hazard_ratio")
    lead = table["gene"].isin([*results.genes("fisher_ppi_hubs"), *results.genes("panel")])
    table = pd.concat([table[lead], table[~lead]]).head(FOREST_GENES).sort_values("hazard_ratio")
    figure = style.canvas(1 + 0.17 * len(table), 7)
    axes, rows = figure.subplots(), np.arange(len(table))
    axes.axvline(1, c=style.GREY, lw=0.7)
    axes.hlines(rows, table["hazard_ratio_low"], table["hazard_ratio_high"], color=style.INK, lw=1)
    filled = np.where(table["fdr"] < 0.05, style.ACCENT, "white")
    axes.scatter(table["hazard_ratio"], rows, 26, filled, edgecolors=style.ACCENT, zorder=3)
    style.log_axis(axes)
    narrow = table["hazard_ratio_high"].max() / table["hazard_ratio_low"].min() < 6
    axes.xaxis.set_major_locator(
        MaxNLocator(6, steps=[1, 2, 5, 10]) if narrow else LogLocator(2, numticks=8)
    )
    axes.set_yticks(rows, [style.short(gene, 20) for gene in table["gene"]], size=7.5)
    axes.set(xlabel="Hazard ratio per doubling", ylim=(-0.7, len(table) - 0.3))
    numbers = axes.secondary_yaxis("right")
    texts = [f"{_ratio(row)}, {style.p_text(row['p'])}" for _, row in table.iterrows()]
    numbers.set_ticks(rows, texts, size=7.5)
    numbers.tick_params(length=0)
    return Drawing(figure, table)


def _ratio(test: pd.Series) -> str:
    low, high = test["hazard_ratio_low"], test["hazard_ratio_high"]
    return f"HR {test['hazard_ratio']:.2f} ({low:.2f}-{high:.2f})"


def _title(name: str, test: pd.Series) -> str:
    ratio = "" if math.isnan(test["hazard_ratio"]) else f"\n{_ratio(test)}"
    return f"{name}{ratio}\n{style.p_text(test['logrank_p'], 'log-rank p')}"


def _draw(
    curves: pd.DataFrame, titles: dict[str, str], palette: dict[str, str], columns: int
) -> Drawing:
    groups = curves.groupby("subject")["group"].nunique().max()
    figure, every = style.panels(len(titles), columns, 2.4 + 0.14 * groups)
    for axes, (subject, title) in zip(every, titles.items(), strict=True):
        _kaplan_meier(axes, curves[curves["subject"] == subject], palette)
        axes.set_title(title, size=8)
        if axes.get_subplotspec().is_first_col():  # type: ignore[union-attr]
            axes.set_ylabel("Event-free share")
    key: dict[str, str] = {}
    for group in sorted(set(curves["group"])):
        key.setdefault(group.removesuffix("-like"), palette[group])
    style.colour_key(figure, key)
    return Drawing(figure, curves)


def _kaplan_meier(axes: Axes, curves: pd.DataFrame, palette: dict[str, str]) -> None:
    """The numbers at risk stand between the curves and the time axis."""
    end = curves["time"].max()
    ticks = [
        tick for tick in MaxNLocator(4, steps=[1, 2, 5]).tick_values(0, end) if 0 <= tick <= end
    ]
    groups = curves.groupby("group")
    for row, (group, curve) in enumerate(groups, start=1):
        colour = palette[str(group)]
        axes.step(curve["time"], curve["survival"], where="post", c=colour, lw=1.2)
        bounds = (curve["time"], curve["low"], curve["high"])
        axes.fill_between(*bounds, step="post", color=colour, alpha=0.3 / groups.ngroups, lw=0)
        axes.plot(-0.17 * end, -ROW * row, "s", c=colour, ms=4)
        for tick in ticks:
            at_risk = curve.loc[curve["time"] >= tick, "at_risk"].to_numpy().max(initial=0)
            axes.text(tick, -ROW * row, str(at_risk), ha="center", va="center", size=6.5)
    axes.axhline(0, c=style.LIGHT, lw=0.6)
    axes.set(xticks=ticks, yticks=[0, 0.5, 1], xlabel="Years", xlim=(-0.22 * end, 1.05 * end))
    axes.set_ylim(-ROW * (groups.ngroups + 0.7), 1.03)
