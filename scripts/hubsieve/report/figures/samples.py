"""The study at a glance: principal components and the volcano plot."""

from itertools import cycle

import numpy as np

from hubsieve.report.figures import style
from hubsieve.report.figures.style import Drawing
from hubsieve.report.results import Results

LABELLED_GENES = 20


def pca(results: Results) -> Drawing | None:
    if (table := results["pca"]).empty:
        return None
    stages = table["stage"].unique()
    palettes = {"label": style.colours(results.classes)}
    if len(stages) > 1:
        palettes["batch"] = style.colours(sorted(set(table["batch"])), style.OTHER_COLOURS)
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
            what = "class" if column == "label" else column
            axes.set_title(f"By {what}" + f", {stage} correction" * (len(stages) > 1))
            axes.set_xlabel(f"PC1 ({own['pc1_share'].iloc[0]:.0%})")
            axes.set_ylabel(f"PC2 ({own['pc2_share'].iloc[0]:.0%})")
        names = [style.short(name) for name in palette]
        columns = 1 + (len(names) - 1) // 15
        row[-1].legend(dots, names, loc="upper left", bbox_to_anchor=(1, 1), ncols=columns)
    return Drawing(figure, table)


def volcano(results: Results) -> Drawing | None:
    if (table := results["differential"]).empty or results.discovered:
        return None
    figure, (axes,) = style.panels(1, 1, 4.2)
    figure.set_figwidth(7)
    table = table.assign(height=-np.log10(table["p"].clip(lower=1e-300)))
    x, clear = (
        table["log2_fold_change"],
        (table["fdr"] < 0.05) & (table["log2_fold_change"].abs() > 1),
    )
    palette, others = (
        style.colours(results.classes),
        [c for c in results.classes if c != results.case],
    )
    lower = palette[others[0]] if len(others) == 1 else style.GREY
    colours = np.where(clear, np.where(x > 0, palette[results.case], lower), style.LIGHT)
    axes.scatter(x, table["height"], s=6, c=colours, linewidths=0, rasterized=True)
    marked = table[table["gene"].isin(results.genes("panel")[:LABELLED_GENES])]
    axes.scatter("log2_fold_change", "height", data=marked, s=22, c="none", edgecolors=style.INK)
    reach, top = 1.05 * x.abs().max(), 1.05 * table["height"].max()
    # Names stand in the margins, evenly spaced, so that they cannot overlap.
    for side, align in ((-1, "right"), (1, "left")):
        own = marked[side * marked["log2_fold_change"] > 0].sort_values("height", ascending=False)
        step = min(0.08, 0.9 / max(1, len(own)))
        for place, gene in enumerate(own.itertuples()):
            spot = (side * reach, top * (0.96 - step * place))
            axes.plot(
                *zip((gene.log2_fold_change, gene.height), spot, strict=True), c=style.GREY, lw=0.4
            )
            axes.text(*spot, f" {style.short(gene.gene, 14)} ", ha=align, va="center", size=7.5)
    against = others[0] if len(others) == 1 else "the rest"
    axes.set_xlabel(f"log2 fold change, {style.short(results.case)} over {style.short(against)}")
    axes.set(ylabel="-log10 p", xlim=(-1.5 * reach, 1.5 * reach), ylim=(0, top))
    axes.set_title("Coloured: false discovery rate below 5% and more than twofold")
    return Drawing(figure, results["differential"])
