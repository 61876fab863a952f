"""One gene in one study: by class, and Kaplan-Meier curves at its median."""

import pandas as pd
from matplotlib.figure import Figure

from hubsieve.report.figures import style
from hubsieve.report.figures.boxes import draw_samples
from hubsieve.report.figures.survival import draw_curves


def by_class(title: str, samples: pd.DataFrame, classes: list[str]) -> Figure:
    figure, palette = (
        style.canvas(4, min(style.WIDTH, 3.2 + 0.5 * len(classes))),
        style.colours(classes),
    )
    axes = figure.subplots()
    draw_samples(axes, samples, palette)
    axes.set_title(title)
    style.colour_key(figure, palette)
    return figure


def by_survival(title: str, curves: pd.DataFrame, endpoint: str) -> Figure:
    figure, palette = style.canvas(4.2, 4.8), {"high": style.ACCENT, "low": style.COOL}
    axes = figure.subplots()
    draw_curves(axes, curves, palette)
    axes.set(title=title, ylabel=f"Event-free share, {endpoint}")
    style.colour_key(figure, palette)
    return figure
