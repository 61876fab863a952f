"""The study at a glance: principal components and the volcano plot."""

from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from hubsieve.report.figures import style
from hubsieve.report.figures.names import name_dots
from hubsieve.report.figures.style import Drawing
from hubsieve.report.p_values import SMALLEST_P
from hubsieve.report.results import Results

PANEL_GENES = 20
LEADING_GENES = 8  # On either side.
NAMED_OUTLIERS = 8
RING: dict[str, Any] = {"c": "none", "edgecolors": style.INK, "linewidths": 0.8}


def pca(results: Results) -> Drawing | None:
    if (table := results["pca"]).empty:
        return None
    stages = table["stage"].unique()
    palettes = {"label": style.colours(results.classes or table["label"].unique())}
    if len(stages) > 1:
        palettes["batch"] = style.colours(sorted(set(table["batch"])), style.OTHER_COLOURS)
    if len(palettes["label"]) == 1 and "batch" in palettes:
        del palettes["label"]  # A survival study has no classes to colour.
    figure = style.canvas(3.5 * len(palettes) + 0.3, style.WIDTH if len(stages) > 1 else 6.5)
    grid = figure.subplots(len(palettes), len(stages), squeeze=False)
    for row, (column, palette) in zip(grid, palettes.items(), strict=True):
        for axes, stage in zip(row, stages, strict=True):
            own = table[table["stage"] == stage]
            look = {"s": 22 if len(own) < 300 else 9, "alpha": 0.8, "linewidths": 0}
            dots = [
                axes.scatter(
                    "pc1", "pc2", data=own[own[column] == name], c=colour, marker=m, **look
                )
                for (name, colour), m in zip(palette.items(), cycle(style.MARKERS))
            ]
            _mark_outliers(axes, own)
            title = f"By {'class' if column == 'label' else column}"
            if len(stages) > 1:
                axes.set_title(f"{title}, {stage} correction")
            elif len(palette) > 1:
                axes.set_title(title)
            axes.set_xlabel(f"PC1 ({own['pc1_share'].iloc[0]:.0%})")
            axes.set_ylabel(f"PC2 ({own['pc2_share'].iloc[0]:.0%})")
        if len(palette) > 1:
            names = [style.short(name) for name in palette]
            columns = 1 + (len(names) - 1) // 15
            row[-1].legend(dots, names, loc="upper left", bbox_to_anchor=(1, 1), ncols=columns)
    return Drawing(figure, table)


def _mark_outliers(axes: Axes, samples: pd.DataFrame) -> None:
    """All are ringed, and those farthest from the centre are named."""
    outliers = samples[samples["outlier"]].rename(columns={"pc1": "x", "pc2": "y"})
    if outliers.empty:
        return
    axes.scatter(outliers["x"], outliers["y"], s=60, **RING)
    outliers = outliers.assign(name=outliers["sample"], away=np.hypot(outliers["x"], outliers["y"]))
    # All on one side, which leaves room for a sample's long name.
    middle = np.inf if outliers["x"].mean() < 0 else -np.inf
    name_dots(axes, outliers.nlargest(NAMED_OUTLIERS, "away"), middle, letters=18, share=0.36)


def volcano(results: Results) -> Drawing | None:
    if (table := results["differential"]).empty or results.discovered:
        return None
    change, height = table["log2_fold_change"], -np.log10(table["p"].clip(lower=SMALLEST_P))
    coloured = (table["fdr"] < 0.05) & (change.abs() > 1)
    in_panel = table["gene"].isin(results.genes("panel")[:PANEL_GENES])
    named = in_panel | table["gene"].isin(_leading_genes(table))
    palette = style.colours(results.classes)
    others = [name for name in results.classes if name != results.case]
    lower = palette[others[0]] if len(others) == 1 else style.GREY
    colours = np.where(coloured, np.where(change > 0, palette[results.case], lower), style.LIGHT)

    figure = style.canvas(4.8, 7.5)
    axes = figure.subplots()
    axes.scatter(change, height, s=6, c=colours, linewidths=0, rasterized=True)
    axes.scatter(change[in_panel], height[in_panel], s=22, **RING)
    reach = 1.05 * change.abs().max()
    axes.set_ylabel("-log10 p, cut at 300" if table["p"].min() < SMALLEST_P else "-log10 p")
    axes.set(xlim=(-reach, reach), ylim=(0, 1.05 * height.max()))
    dots = pd.DataFrame({"x": change, "y": height, "name": table["gene"]})
    name_dots(axes, dots[named], middle=0)
    against = others[0] if len(others) == 1 else "the rest"
    axes.set_xlabel(f"log2 fold change, {style.short(results.case)} over {style.short(against)}")
    axes.set_title(
        "Coloured: false discovery rate below 5% and more than twofold. Ringed: the panel"
    )
    drawn = {"minus_log10_p": height, "coloured": coloured, "ringed": in_panel, "named": named}
    return Drawing(figure, table.assign(**drawn))


def _leading_genes(tests: pd.DataFrame) -> pd.Series:
    """The smallest p on either side, among the genes that pass a 5% false discovery rate."""
    passing = tests[tests["fdr"] < 0.05]
    # The size of t orders the genes whose p is too small for a float.
    passing = passing.assign(size=passing["t"].abs())
    ordered = passing.sort_values(["p", "size"], ascending=[True, False])
    return ordered.groupby(ordered["log2_fold_change"] > 0).head(LEADING_GENES)["gene"]
