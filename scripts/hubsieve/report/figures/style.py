"""The one look of all figures. The colours are Okabe and Ito's and Paul Tol's colour-blind sets."""

import math
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import cycle

import pandas as pd
from matplotlib import colormaps
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

from hubsieve.report.figures.fonts import font_families

WIDTH = 9.0
INK, GREY, LIGHT, ACCENT, COOL = "#222222", "#777777", "#cccccc", "#882255", "#117766"
CLASS_COLOURS = (
    *("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442", "#000000"),
    *("#999999", "#332288", "#661100", "#AAAA00", "#44BB99", "#FFAABB", "#99DDFF", "#225522"),
    *("#EEDD88", "#663333", "#BBCC33", "#555555"),
    # No twenty more can be told apart by all; these are matplotlib's tab20b.
    *map(to_hex, colormaps["tab20b"](range(20))),
)
OTHER_COLOURS = (
    *("#882255", "#44AA99", "#DDCC77", "#332288", "#CC6677", "#88CCEE", "#117733", "#AA4499"),
    *("#999933", "#661100"),
)
MARKERS = "os^Dv<>PXh"

RC = {
    "font.family": font_families(),
    "font.size": 8.5,
    "axes.titlesize": 9,
    "axes.titley": 1,  # Nothing stands above any axes, and looking for it is slow.
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "pdf.fonttype": 42,  # Text that a journal can edit.
    "text.parse_math": False,  # A $ in a name is a dollar sign.
    "figure.dpi": 160,
    "text.hinting": "no_hinting",  # Text is as wide in the PNG as in the PDF.
}


@dataclass(frozen=True)
class Drawing:
    figure: Figure
    table: pd.DataFrame


def canvas(height: float, width: float = WIDTH) -> Figure:
    return Figure((width, height), layout="constrained")


def panels(count: int, columns: int, height: float) -> tuple[Figure, list[Axes]]:
    """Exactly `count` axes, row by row; `height` is a row's."""
    columns = min(count, columns)
    rows = math.ceil(count / columns)
    figure = canvas(rows * height + 0.4, WIDTH if columns > 1 else WIDTH * 0.62)
    grid = figure.add_gridspec(rows, columns)
    return figure, [figure.add_subplot(grid[divmod(n, columns)]) for n in range(count)]


def colours(names: Iterable[str], palette: Sequence[str] = CLASS_COLOURS) -> dict[str, str]:
    return dict(zip(names, cycle(palette)))


def legend_below(figure: Figure, handles: Sequence[Artist], labels: Iterable[object]) -> None:
    names = [short(str(label)) for label in labels]
    fitting = int(figure.get_figwidth() / (0.65 + 0.07 * max(map(len, names))))
    figure.legend(
        handles, names, loc="outside lower center", ncols=max(1, min(len(names), fitting))
    )


def colour_key(figure: Figure, colour_of: dict[str, str]) -> None:
    legend_below(figure, [Patch(color=colour) for colour in colour_of.values()], colour_of)


def percent_axis(axis: Axis) -> None:
    axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(
        FuncFormatter(lambda value, _: f"{100 * value:.4g}%" * bool(value < 1.001))
    )


def log_axis(axes: Axes) -> None:
    axes.set_xscale("log")
    plain_log_ticks(axes.xaxis)


def plain_log_ticks(axis: Axis) -> None:
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,g}"))
    axis.set_minor_locator(NullLocator())


def short(text: str, width: int = 28) -> str:
    """Cut in the middle, since names often differ only at their end."""
    return text if len(text) <= width else f"{text[: width - 9]}…{text[-8:]}"


def term_label(term: str, width: int, lines: int = 2) -> str:
    words = term.replace("_", " ").removeprefix("HALLMARK ").removeprefix("REACTOME ")
    return textwrap.fill(words.partition(" (GO:")[0], width, max_lines=lines, placeholder="…")


def p_text(p: float, name: str = "p") -> str:
    if math.isnan(p):
        return f"no {name}"
    return f"{name} = {p:.2g}" if p > 1e-300 else f"{name} < 1e-300"
