"""Grids with a column for each cohort."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import Figure

from hubsieve.report.figures import style

ROW, COLUMN = 0.17, 0.42  # Inches.
NOT_TESTED = "#dddddd"
DARK = 0.3  # A colour this far from the middle of its scale takes white marks.


def grid(rows: Iterable[str], columns: Iterable[str], row: float = ROW) -> tuple[Figure, Axes]:
    """Sized to hold its labels: the more cohorts, the narrower their columns."""
    rows, columns = list(rows), [style.short(name, 16) for name in columns]
    width = 1.5 + 0.062 * max(map(len, rows)) + max(1.8, COLUMN * len(columns))
    width = max(min(width, style.WIDTH), 3.5 + 0.15 * len(columns))
    figure = style.canvas(0.9 + 0.07 * max(map(len, columns)) + max(1.5, row * len(rows)), width)
    axes = figure.subplots()
    axes.set_xticks(range(len(columns)), columns, rotation=90, size=7.5)
    axes.set_yticks(range(len(rows)), rows, size=7.5)
    axes.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(rows) - 0.5, -0.5), frame_on=False)
    axes.tick_params(length=0)
    return figure, axes


def fill(axes: Axes, values: pd.DataFrame, middle: float, reach: float, label: str) -> np.ndarray:
    """Colours the cells, and gives the colour in which to write on each."""
    scale = Normalize(middle - reach, middle + reach)
    colours = colormaps["RdBu_r"].with_extremes(bad=NOT_TESTED)
    cells = values.to_numpy(float)
    image = axes.imshow(cells, colours, norm=scale, aspect="auto", interpolation="none")
    shrink = min(1.0, 16 / len(values))
    axes.figure.colorbar(image, ax=axes, shrink=shrink, aspect=25, fraction=0.06, label=label)
    return np.where(np.abs(scale(cells) - 0.5) > DARK, "white", style.INK)


def signed(values: pd.DataFrame, passing: pd.DataFrame, names: list[str], label: str) -> Figure:
    figure, axes = grid(names, values.columns)
    reach = float(np.nanquantile(values.abs(), 0.97))
    ink = fill(axes, values, 0, reach, label)
    rows, columns = np.nonzero(passing.to_numpy())
    axes.scatter(columns, rows, 5, ink[rows, columns].tolist(), linewidths=0)
    return figure


def guides(axes: Axes, rows: int, columns: int) -> None:
    """Faint lines, along which to read a sparse grid."""
    look = {"color": "#eeeeee", "lw": 0.7, "zorder": 0}
    axes.hlines(range(rows), -0.5, columns - 0.5, **look)  # type: ignore[arg-type]
    axes.vlines(range(columns), -0.5, rows - 0.5, **look)  # type: ignore[arg-type]
