"""The user's signatures: their genes by class, and their place among random lists."""

import numpy as np

from hubsieve.report.figures import style
from hubsieve.report.figures.boxes import draw_samples
from hubsieve.report.figures.style import Drawing
from hubsieve.report.results import Results

MOST_PANELS = 24


def boxes(results: Results) -> Drawing | None:
    if (table := results["lists/values"]).empty:
        return None
    each = max(1, MOST_PANELS // table["signature"].nunique())
    shown = table[["signature", "gene"]].drop_duplicates().groupby("signature").head(each)
    table, palette = table.merge(shown), style.colours(results.classes)
    figure, every = style.panels(len(shown), 4, 2.1)
    for axes, ((name, gene), own) in zip(
        every, table.groupby(list(shown), sort=False), strict=True
    ):
        draw_samples(axes, own, palette)
        axes.set_title(f"{style.short(gene, 20)}\n{style.short(name, 24)}", size=8)
    style.colour_key(figure, palette)
    return Drawing(figure, table)


def standing(results: Results) -> Drawing | None:
    if (table := results["lists/random_lists"]).empty:
        return None
    draws, figure = results["lists/random_draws"], style.canvas(1.2 + 0.45 * len(table), 7)
    axes, rows = figure.subplots(), np.arange(len(table))
    random = draws[draws["draw"] > 0]
    places = random["signature"].map(table["signature"].tolist().index)
    places += np.random.default_rng(0).uniform(-0.2, 0.2, len(random))
    marks = axes.plot(random["balanced_accuracy"], places, ".", c=style.GREY, ms=3)
    marks += axes.plot(table["balanced_accuracy"], rows, "D", c=style.ACCENT)
    names = [
        f"{style.short(own.signature)} ({own.n_genes:,}), {style.p_text(own.p)}"
        for own in table.itertuples()
    ]
    axes.set_yticks(rows, names)
    axes.set(xlabel="Balanced accuracy, held out", ylim=(len(table) - 0.5, -0.5))
    style.percent_axis(axes.xaxis)
    style.legend_below(figure, marks, ["Random lists", "Your list"])
    return Drawing(figure, draws)
