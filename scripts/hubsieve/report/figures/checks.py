"""The checks of a study's samples, and the stability of its hubs."""

import numpy as np

from hubsieve.report.figures import style
from hubsieve.report.figures.style import Drawing
from hubsieve.report.results import Results

NAMED_OUTLIERS = 6
SHOWN_HUBS = 25
CHECKS = {
    "library_size": "Million reads",
    "shift": "Shift, log2",
    "distance": "Distance from the class",
}


def sample_checks(results: Results) -> Drawing | None:
    if (table := results["sample_checks"]).empty:
        return None
    table = table.sort_values(["label", "batch", "sample"], ignore_index=True)
    shown = table.assign(library_size=table["library_size"] / 1e6)
    columns = [column for column in CHECKS if shown[column].notna().any()]
    palette = style.colours(results.classes or table["label"].unique())
    figure = style.canvas(0.8 + 1.5 * len(columns))
    every = figure.subplots(len(columns), sharex=True)
    for axes, column in zip(every, columns, strict=True):
        axes.scatter(shown.index, shown[column], 9, table["label"].map(palette), linewidths=0)
        axes.set(ylabel=CHECKS[column], xticks=[])
    axes.set_xlabel("Samples, by class and batch")
    outliers = table[table["outlier"]].nlargest(NAMED_OUTLIERS, "distance").sort_index()
    top = table["distance"].max()
    axes.set_ylim(0, top * (1.45 if len(outliers) else 1.1))
    spots = np.linspace(0, len(table), 2 * len(outliers) + 1)[1::2]
    for spot, sample in zip(spots, outliers.itertuples(), strict=True):
        axes.plot([sample.Index, spot], [sample.distance, 1.25 * top], c=style.GREY, lw=0.4)
        axes.text(spot, 1.27 * top, style.short(sample.sample, 18), ha="center", size=7)
    style.colour_key(figure, palette)
    return Drawing(figure, table)


def hub_stability(results: Results) -> Drawing | None:
    if (table := results["ppi/stability"].head(SHOWN_HUBS)).empty:
        return None
    figure = style.canvas(1.2 + 0.2 * len(table), 6)
    axes, rows = figure.subplots(), np.arange(len(table))
    axes.hlines(rows, table["over_patients"], table["over_methods"], color=style.LIGHT, zorder=0)
    marks = axes.plot(table["over_patients"], rows, "o", c=style.ACCENT, ms=5)
    marks += axes.plot(table["over_methods"], rows, "D", mfc="none", mec=style.INK, ms=5.5)
    axes.set_yticks(rows, [style.short(gene, 20) for gene in table["gene"]], size=7.5)
    axes.set(xlabel="Share in which it is a hub", xlim=(-0.03, 1.03), ylim=(len(rows) - 0.3, -0.7))
    style.percent_axis(axes.xaxis)
    style.legend_below(figure, marks, ["Halves of the patients", "Methods"])
    return Drawing(figure, table)
