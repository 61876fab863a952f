"""Clustered heatmaps with a bar of classes."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

from hubsieve.rankings.registry import METHODS
from hubsieve.report.figures import style
from hubsieve.report.figures.style import Drawing
from hubsieve.report.results import TITLES, Results

SIGNATURES = ("panel", "stable_hubs", "coexpression_hubs", "hssg_hubs")


def heatmaps(results: Results) -> Drawing | None:
    return _draw(results, [*SIGNATURES, *results.own_lists], columns=2, height=3.7, named=True)


def method_heatmaps(results: Results) -> Drawing | None:
    methods = [method for method in METHODS if method != "fisher"]
    return _draw(results, methods, columns=3, height=1.85, named=False)


def class_bar(axes: Axes, results: Results, samples: pd.Index, height: float) -> Axes:
    """A strip of class colours above the axes."""
    palette, labels = (
        style.colours(results.classes),
        results["samples"].set_index("sample")["label"],
    )
    bar = axes.inset_axes((0, 1.01, 1, height))
    bar.imshow([[to_rgb(palette[c]) for c in labels[samples]]], aspect="auto", interpolation="none")
    bar.set_axis_off()
    return bar


def _draw(
    results: Results, names: list[str], columns: int, height: float, named: bool
) -> Drawing | None:
    if (tests := results["comparison/hierarchical"]).empty:
        return None
    tests, maps = tests.set_index("method"), results["comparison/heatmaps"]
    names = [name for name in names if name in tests.index]
    figure, every = style.panels(len(names), columns, height)
    for axes, name in zip(every, names, strict=True):
        own = maps.loc[name].sort_values("", axis=1).drop(index="")
        image = axes.imshow(own, "RdBu_r", vmin=-2.5, vmax=2.5, aspect="auto", interpolation="none")
        axes.set(xticks=[], yticks=[], frame_on=False)
        if named:
            axes.set_yticks(
                range(len(own)), [style.short(gene, 16) for gene in own.index], size=6.5
            )
            axes.tick_params(length=0)
        title = f"{TITLES[name]} ({tests.at[name, 'n_genes']:,})"
        if not named and not results.discovered:
            title += f"\n{style.p_text(tests.at[name, 'p'], 'held-out p')}"
        class_bar(axes, results, own.columns, 0.13 / height).set_title(title)
    figure.colorbar(image, ax=every, shrink=min(0.8, 2 / figure.get_figheight()), label="z-score")
    style.colour_key(figure, style.colours(results.classes))
    return Drawing(figure, maps.loc[names].reset_index().replace({"gene": {"": "(place)"}}))
