"""Kaplan-Meier curves and the forest plot."""

import math

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import LogLocator, MaxNLocator

from hubsieve.report.figures import style
from hubsieve.report.figures.style import Drawing
from hubsieve.report.results import TITLES, Results

SIGNATURES = ("label", "panel", "hssg_hubs", "stable_hubs", "coexpression_hubs")
FIT_COLUMNS = ("hazard_ratio", "hazard_ratio_low", "hazard_ratio_high", "p", "fdr")
FOREST_GENES = 40
ROW = 0.1  # Height of a line of numbers at risk, on the survival axis.


def survival_genes(results: Results) -> Drawing | None:
    if (curves := results["survival/curves"]).empty:
        return None
    curves, tests = curves.query("kind == 'gene'"), results["survival/genes"].set_index("gene")
    tests = _with_prefix(tests, "median_").assign(logrank_p=tests["logrank_p"])
    titles = {
        gene: _title(style.short(gene), tests.loc[gene]) for gene in curves["subject"].unique()
    }
    return _draw(curves, titles, {"high": style.ACCENT, "low": style.COOL}, 4, _setting(results))


def survival_signatures(results: Results) -> Drawing | None:
    if (curves := results["survival/curves"]).empty:
        return None
    tests = results["survival/signatures"].set_index("signature")
    titles = {
        n: _title(TITLES[n], tests.loc[n])
        for n in (*SIGNATURES, *results.own_lists)
        if n in tests.index
    }
    if not titles:
        return None
    curves = curves[(curves["kind"] == "signature") & curves["subject"].isin(titles)]
    palette = style.colours(results.classes)
    palette |= {f"{name}-like": colour for name, colour in palette.items()}
    palette |= style.colours(sorted(set(curves["group"]) - set(palette)), style.OTHER_COLOURS)
    return _draw(curves, titles, palette, 3, _setting(results))


def forest(results: Results) -> Drawing | None:
    if (table := results["survival/genes"]).empty or table["hazard_ratio"].isna().all():
        return None
    table = table.dropna(subset="hazard_ratio")
    lead = table["gene"].isin(
        [
            gene
            for name in ("stable_hubs", "panel", *results.own_lists)
            for gene in results.genes(name)
        ]
    )
    rest = table[~lead].assign(chosen_by_p=(~lead).sum() > FOREST_GENES - lead.sum())
    table = pd.concat([table[lead].assign(chosen_by_p=False), rest]).head(FOREST_GENES)
    table, fits = table.sort_values("hazard_ratio"), {"": "Not adjusted"}
    if "adjusted_for" in table:
        fits["adjusted_"] = style.short(f"Adjusted for {table['adjusted_for'].iloc[0]}", 44)
    figure = style.canvas(1.3 + 0.17 * len(table), 7 if len(fits) == 1 else 10)
    every = figure.subplots(1, len(fits), sharey=True, squeeze=False)[0]
    for axes, (prefix, title) in zip(every, fits.items(), strict=True):
        _hazard_ratios(axes, _with_prefix(table, prefix))
        axes.set_title(f"{title}\n{_setting(results)}")
    names = table["gene"].map(lambda gene: style.short(gene, 20))
    names = names.where(~table["chosen_by_p"].astype(bool), names + " *")
    every[0].set_yticks(range(len(table)), names, size=7.5)
    return Drawing(figure, table)


def _with_prefix(table: pd.DataFrame, prefix: str) -> pd.DataFrame:
    """The columns of one of a gene's fits, under the plain names."""
    names = {prefix + name: name for name in FIT_COLUMNS}
    return table[table.columns.intersection(list(names))].rename(columns=names)


def _setting(results: Results) -> str:
    cohorts = ", ".join(results["survival/patients"]["cohort"].unique())
    return f"{results.settings.survival.endpoint} in {style.short(cohorts, 36)}"


def _hazard_ratios(axes: Axes, table: pd.DataFrame) -> None:
    rows = np.arange(len(table))
    axes.axvline(1, c=style.GREY, lw=0.7)
    axes.hlines(rows, table["hazard_ratio_low"], table["hazard_ratio_high"], color=style.INK, lw=1)
    filled = np.where(table["fdr"] < 0.05, style.ACCENT, "white")
    axes.scatter(table["hazard_ratio"], rows, 26, filled, edgecolors=style.ACCENT, zorder=3)
    style.log_axis(axes)
    narrow = table["hazard_ratio_high"].max() / table["hazard_ratio_low"].min() < 6
    axes.xaxis.set_major_locator(
        MaxNLocator(4, steps=[1, 2, 5, 10]) if narrow else LogLocator(2, numticks=5)
    )
    axes.set(xlabel="Hazard ratio per doubling", ylim=(-0.7, len(table) - 0.3))
    numbers = axes.secondary_yaxis("right")
    texts = [
        "no fit" if math.isnan(row["p"]) else f"{_ratio(row)}, {style.p_text(row['p'])}"
        for _, row in table.iterrows()
    ]
    numbers.set_ticks(rows, texts, size=7.5)
    numbers.tick_params(length=0)


def _ratio(test: pd.Series) -> str:
    low, high = test["hazard_ratio_low"], test["hazard_ratio_high"]
    return f"HR {test['hazard_ratio']:.2f} ({low:.2f}-{high:.2f})"


def _title(name: str, test: pd.Series) -> str:
    ratio = "" if math.isnan(test["hazard_ratio"]) else f"\n{_ratio(test)}"
    return f"{name}{ratio}\n{style.p_text(test['logrank_p'], 'log-rank p')}"


def _draw(
    curves: pd.DataFrame,
    titles: dict[str, str],
    palette: dict[str, str],
    columns: int,
    setting: str,
) -> Drawing:
    groups = curves.groupby("subject")["group"].nunique().max()
    figure, every = style.panels(len(titles), columns, 2.4 + 0.14 * groups)
    for axes, (subject, title) in zip(every, titles.items(), strict=True):
        draw_curves(axes, curves[curves["subject"] == subject], palette)
        axes.set_title(title, size=8)
        if axes.get_subplotspec().is_first_col():  # type: ignore[union-attr]
            axes.set_ylabel(f"Event-free share\n{setting}")
    key: dict[str, str] = {}
    for group in sorted(set(curves["group"])):
        key.setdefault(group.removesuffix("-like"), palette[group])
    style.colour_key(figure, key)
    return Drawing(figure, curves)


def draw_curves(axes: Axes, curves: pd.DataFrame, palette: dict[str, str]) -> None:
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
