"""Every class: its markers, its gene sets, how it is called, and the trend along the classes."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from hubsieve.report.figures import style
from hubsieve.report.figures.boxes import draw_boxes
from hubsieve.report.figures.heatmaps import class_bar
from hubsieve.report.figures.style import Drawing
from hubsieve.report.results import TITLES, Results

MOST_SETS = 36
MOST_VOLCANOES = 12
TREND_GENES = 4  # In each direction.
NUMBERED_CLASSES = 12


def markers(results: Results) -> Drawing | None:
    if (table := results["marker_heatmap"]).empty or len(results.classes) < 3:
        return None
    figure = style.canvas(1.6 + 0.13 * len(table))
    axes = figure.subplots()
    image = axes.imshow(table, "RdBu_r", vmin=-2.5, vmax=2.5, aspect="auto", interpolation="none")
    genes = table.index.get_level_values("gene")
    axes.set_yticks(range(len(table)), [style.short(gene, 16) for gene in genes], size=6.5)
    axes.set(xticks=[], frame_on=False)
    axes.tick_params(length=0)
    class_bar(axes, results, table.columns, 1 / len(table))
    figure.colorbar(image, shrink=min(0.8, 2 / figure.get_figheight()), label="z-score")
    style.colour_key(figure, style.colours(results.classes))
    return Drawing(figure, table.reset_index())


def volcanoes(results: Results) -> Drawing | None:
    if len(results.classes) < 3 or results.discovered:
        return None
    shown, palette = results.classes[:MOST_VOLCANOES], style.colours(results.classes)
    table = results["markers"][results["markers"]["class"].isin(shown)]
    figure, every = style.panels(len(shown), 3, 2.2)
    for axes, name in zip(every, shown, strict=True):
        own = table[table["class"] == name]
        height, clear = -np.log10(own["p"].clip(lower=1e-300)), own["fdr"] < 0.05
        for part, colour in ((~clear, style.LIGHT), (clear, palette[name])):
            change = own.loc[part, "log2_fold_change"]
            axes.plot(change, height[part], ".", c=colour, ms=2, rasterized=True)
        leading = own[clear].nlargest(3, "t")["gene"].map(lambda gene: style.short(gene, 11))
        axes.set_title(f"{style.short(name)}\n{', '.join(leading)}", size=8)
        axes.set(xlabel="log2 fold change over the rest", ylabel="-log10 p")
    return Drawing(figure, table[["class", "gene", "log2_fold_change", "p", "fdr"]])


def gene_sets(results: Results) -> Drawing | None:
    collections = results.within("gsea/classes")
    if len(results.classes) < 3 or not collections:
        return None
    table = collections.get("hallmark", next(iter(collections.values())))
    best = table.query("fdr < 0.05 and nes > 0").groupby("class")
    terms = best.head(max(1, MOST_SETS // len(results.classes)))["term"].unique()
    if not len(terms):
        return None
    table = table[table["term"].isin(terms)]
    scores, rates = (
        table.pivot(index="term", columns="class", values=name).loc[terms, results.classes]
        for name in ("nes", "fdr")
    )
    figure = style.canvas(2.4 + 0.19 * len(terms), min(11, 5.5 + 0.2 * len(results.classes)))
    axes = figure.subplots()
    image = axes.imshow(scores, "RdBu_r", vmin=-3, vmax=3, aspect="auto")
    rows, columns = np.nonzero(rates.to_numpy() < 0.05)
    axes.scatter(columns, rows, 12, style.INK, edgecolors="white", linewidths=0.6)
    axes.set_yticks(range(len(terms)), [style.term_label(t, 48, lines=1) for t in terms], size=7.5)
    _class_ticks(axes, results.classes)
    figure.colorbar(image, shrink=min(0.8, 2 / figure.get_figheight()), label="NES")
    return Drawing(figure, table[["class", "term", "nes", "p", "fdr"]])


def confusion(results: Results) -> Drawing | None:
    if (table := results["comparison/confusion"]).empty or results.discovered:
        return None
    count = len(results.classes)
    side = 3 + 0.25 * count + 0.04 * min(28, max(map(len, results.classes)))
    figure = style.canvas(min(side, 10), min(side + 1, 11))
    axes, shares = figure.subplots(), table["share"].to_numpy().reshape(count, count)
    image = axes.imshow(shares, "Purples", vmin=0, vmax=1, aspect="auto")
    for (row, column), samples in np.ndenumerate(table["samples"].to_numpy().reshape(count, count)):
        if samples and count <= NUMBERED_CLASSES:
            colour = "white" if shares[row, column] > 0.55 else style.INK
            axes.text(column, row, f"{samples:,}", ha="center", va="center", c=colour, size=7.5)
    axes.set_yticks(range(count), map(style.short, results.classes), size=7.5)
    _class_ticks(axes, results.classes)
    axes.set(xlabel="Predicted, held out", ylabel="Class")
    figure.colorbar(image, shrink=0.6, label="Share of the class")
    return Drawing(figure, table)


def roc(results: Results) -> Drawing | None:
    if (table := results["comparison/roc"]).empty:
        return None
    signatures, palette = table.groupby("signature", sort=False), style.colours(results.classes)
    figure, every = style.panels(signatures.ngroups, 3, 3.1)
    for axes, (name, own) in zip(every, signatures, strict=True):
        axes.plot([0, 1], [0, 1], c=style.LIGHT, lw=0.8)
        for shown, curve in own.groupby("class", sort=False):
            axes.plot("false_positive_rate", "sensitivity", data=curve, c=palette[str(shown)])
        areas = own["auc"].round(3).agg(["min", "max"]).drop_duplicates().map("{:.3f}".format)
        axes.set_title(f"{style.short(TITLES[str(name)])}\nAUC {' to '.join(areas)}")
        axes.set(xlabel="False positive rate", ylabel="Sensitivity", xticks=[0, 0.5, 1])
    style.colour_key(figure, {name: palette[name] for name in table["class"].unique()})
    return Drawing(figure, table)


def trend(results: Results) -> Drawing | None:
    if (tests := results["trend"]).empty or (tests := tests[tests["fdr"] < 0.05]).empty:
        return None
    ends = [
        tests.query("t > 0").nlargest(TREND_GENES, "t"),
        tests.query("t < 0").nsmallest(TREND_GENES, "t"),
    ]
    shown, levels = pd.concat(ends), results["gene_levels"]
    figure, every = style.panels(len(shown), TREND_GENES, 2.2)
    for axes, gene in zip(every, shown.itertuples(), strict=True):
        draw_boxes(axes, levels[levels["gene"] == gene.gene], style.colours(results.classes))
        axes.set_title(f"{style.short(gene.gene, 20)}\n{style.p_text(gene.fdr, 'FDR')}", size=8)
    style.colour_key(figure, style.colours(results.classes))
    return Drawing(figure, levels[levels["gene"].isin(shown["gene"])])


def _class_ticks(axes: Axes, classes: list[str]) -> None:
    axes.set_xticks(range(len(classes)), map(style.short, classes), rotation=90, size=7.5)
