"""Multi-omics clustering, consensus matrices and the evidence for discovered classes."""

import numpy as np

from hubsieve.multiomics.registry import METHODS
from hubsieve.report.figures import style
from hubsieve.report.figures.heatmaps import class_bar
from hubsieve.report.figures.style import Drawing
from hubsieve.report.results import Results

MOST_SAMPLES = 1200  # More than a page has pixels for.


def multiomics(results: Results) -> Drawing | None:
    if (table := results["multiomics/accuracy"]).empty:
        return None
    figure = style.canvas(3.4)
    axes, places = figure.subplots(), np.arange(len(METHODS))
    series = (
        ("All features", "all", "accuracy", style.LIGHT),
        ("Selected, in sample", "selected", "accuracy", style.GREY),
        ("Selected, held out", "selected", "held_out_accuracy", style.ACCENT),
    )
    bars = []
    for shift, (_, features, column, colour) in enumerate(series, start=-1):
        own = table[table["features"] == features].set_index("method")[column].reindex(METHODS)
        bars.append(axes.bar(places + 0.28 * shift, own, 0.26, color=colour))
        axes.bar_label(bars[-1], fmt="{:.1%}", size=7)
    axes.set_xticks(places, METHODS.values())
    axes.set(ylabel="Accuracy", ylim=(0, 1.08))
    style.percent_axis(axes.yaxis)
    style.legend_below(figure, bars, [name for name, *_ in series])  # type: ignore[arg-type]
    return Drawing(figure, table)


def consensus(results: Results, folder: str) -> Drawing | None:
    if (matrix := results[f"{folder}/consensus"]).empty:
        return None
    step = -(-len(matrix) // MOST_SAMPLES)
    matrix = matrix.iloc[::step, ::step]
    figure, (axes,) = style.panels(1, 1, 4.8)
    image = axes.imshow(matrix, "Greys", vmin=0, vmax=1, aspect="auto", interpolation="none")
    axes.set(xticks=[], yticks=[], xlabel="Samples", ylabel="Samples")
    figure.colorbar(image, shrink=0.5, label="Consensus")
    if results.classes:
        class_bar(axes, results, matrix.columns, 0.03)
        style.colour_key(figure, style.colours(results.classes))
    return Drawing(figure, matrix.rename_axis("sample").reset_index())


def discovery(results: Results) -> Drawing | None:
    if (table := results["discovery/evidence"]).empty:
        return None
    figure, (scatter, ambiguity) = style.panels(2, 2, 2.8)
    lines = scatter.plot(table["k"], table["explained"], "o-", c=style.ACCENT)
    lines += scatter.plot(table["k"], table["null_explained"], "s--", c=style.GREY)
    ambiguity.plot(table["k"], table["ambiguity"], "o-", c=style.ACCENT)
    for axes, name in ((scatter, "Scatter explained"), (ambiguity, "Ambiguous sample pairs")):
        axes.set(xticks=table["k"], xlabel="Clusters", ylabel=name)
        style.percent_axis(axes.yaxis)
        for k in table.loc[table["chosen"], "k"]:
            axes.axvline(k, c=style.LIGHT, lw=8, zorder=0)
    style.legend_below(figure, lines, ["These samples", "Gaussian clouds"])
    return Drawing(figure, table)
