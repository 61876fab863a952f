"""Name some dots of a plot. The names stand in its margins, so that they cannot overlap."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from hubsieve.report.figures import style

WIDEST_STEP = 0.07  # Of the plot's height, between two names.


def name_dots(
    axes: Axes, dots: pd.DataFrame, middle: float, letters: int = 14, share: float = 0.16
) -> None:
    """`dots` has x, y and name. Those left of `middle` are named on the left.

    A margin takes `share` of the plot's width.
    """
    on_left = dots["x"] < middle
    low, high = axes.get_xlim()
    sides = int(on_left.any()) + int((~on_left).any())
    margin = share * (high - low) / (1 - sides * share)
    axes.set_xlim(low - margin if on_left.any() else low, high if on_left.all() else high + margin)
    bottom, top = axes.get_ylim()
    axes.set_ylim(bottom, top)
    for side, edge, align in ((dots[on_left], low, "right"), (dots[~on_left], high, "left")):
        ordered = side.sort_values("y")
        shares = _spread((ordered["y"].to_numpy() - bottom) / (top - bottom))
        for dot, height in zip(ordered.itertuples(), bottom + shares * (top - bottom), strict=True):
            axes.plot([dot.x, edge], [dot.y, height], c=style.INK, lw=0.5, ls=":")
            name = f" {style.short(dot.name, letters)} "
            axes.text(edge, height, name, ha=align, va="center", size=7.5, in_layout=False)


def _spread(wanted: np.ndarray) -> np.ndarray:
    """Evenly spaced heights between 0 and 1, around the middle of those wanted."""
    if len(wanted) == 0:
        return wanted
    step = min(WIDEST_STEP, 0.94 / len(wanted))
    span = step * (len(wanted) - 1)
    lowest = np.clip(wanted.mean() - span / 2, 0.03, 0.97 - span)
    return lowest + step * np.arange(len(wanted))
