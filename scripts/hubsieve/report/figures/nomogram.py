"""The nomogram of a risk model."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from hubsieve.report.figures import style
from hubsieve.report.figures.risk_labels import model_title
from hubsieve.report.figures.style import Drawing
from hubsieve.report.results import Results

LETTER = 1.15  # A letter's greatest width, in points of the top scale.


def nomogram(results: Results) -> Drawing | None:
    if (table := results["prognosis/nomogram"]).empty:
        return None
    first, ruler = table.iloc[0], np.arange(0, 101, 10)
    most = table.loc[table["kind"] == "total", "points"].max()
    scales = [("Points", pd.DataFrame({"label": ruler, "points": ruler}))]
    for (kind, name), ticks in table.groupby(["kind", "scale"], sort=False):
        title = f"{name} {first['endpoint']}" if kind == "survival" else style.short(name)
        shrink = 1 if kind == "term" else 100 / most
        scales.append((title, ticks.assign(points=ticks["points"] * shrink)))
    figure = style.canvas(0.6 + 0.5 * len(scales))
    axes = figure.subplots()
    for row, (_, ticks) in enumerate(scales):
        _scale(axes, row, ticks.sort_values("points"))
    axes.set_yticks(range(len(scales)), [title for title, _ in scales])
    axes.set(xticks=[], xlim=(-8, 108), ylim=(len(scales) - 0.5, -0.6))
    axes.set_title(f"{style.short(str(first['cohort']))}: {model_title(first['model'])}")
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
    return Drawing(figure, table)


def _scale(axes: Axes, row: int, ticks: pd.DataFrame) -> None:
    """A label goes above the line, or else below. With room on neither side it is left off."""
    axes.plot(ticks["points"].iloc[[0, -1]], [row, row], c=style.INK, lw=0.9)
    free_from = {-1: -np.inf, 1: -np.inf}
    for label, points in zip(ticks["label"], ticks["points"], strict=True):
        text = style.short(str(label), 14)
        half = LETTER * len(text) / 2 + 0.3
        sides = [side for side, start in free_from.items() if points - half >= start]
        if sides:
            free_from[sides[0]] = points + half
            axes.plot([points, points], [row, row + 0.09 * sides[0]], c=style.INK, lw=0.9)
            axes.text(points, row + 0.25 * sides[0], text, ha="center", va="center", size=7.5)
