"""How the methods' protein hubs overlap."""

import numpy as np
import pandas as pd
from matplotlib.patches import Circle

from hubsieve.rankings.registry import METHODS
from hubsieve.report.figures import style
from hubsieve.report.figures.style import Drawing
from hubsieve.report.results import TITLES, Results

MOST_COLUMNS = 35


def hub_upset(results: Results) -> Drawing | None:
    if (members := _members(results)).shape[1] < 2:
        return None
    counts = members.value_counts().sort_values(ascending=False, kind="stable").head(MOST_COLUMNS)
    methods = members.shape[1]
    figure = style.canvas(
        2.2 + 0.24 * methods, float(np.clip(2 + 0.3 * len(counts), 4.5, style.WIDTH))
    )
    bars, dots = figure.subplots(2, 1, sharex=True, height_ratios=(1.8, 0.24 * methods))
    bars.bar_label(bars.bar(range(len(counts)), counts, 0.6, color=style.ACCENT))
    bars.set(ylabel="Hubs", yticks=[], ylim=(0, 1.15 * counts.max()))
    bars.tick_params(bottom=False)
    inside = np.array(counts.index.tolist())
    columns, rows = np.indices(inside.shape)
    dots.scatter(columns, rows, s=36, c=np.where(inside.ravel(), style.INK, "#e4e4e4"), zorder=2)
    first, last = inside.argmax(axis=1), methods - 1 - inside[:, ::-1].argmax(axis=1)
    dots.vlines(range(len(counts)), first, last, color=style.INK, lw=1, zorder=3)
    dots.set_yticks(range(methods), [TITLES[method] for method in members])
    dots.set(xticks=[], ylim=(methods - 0.5, -0.5), frame_on=False)
    dots.tick_params(length=0)
    return Drawing(figure, members.reset_index())


def hub_venn(results: Results) -> Drawing | None:
    members = _members(results)
    if members.shape[1] < 3 or "fisher" not in members:
        return None
    shared = members[members["fisher"]].sum().drop("fisher")
    members = members[["fisher", *shared.nlargest(2).index]]
    members = members[members.any(axis=1)]
    figure, (axes,) = style.panels(1, 1, 3.4)
    centres = np.array([(0, 0.55), (-0.48, -0.28), (0.48, -0.28)])
    for centre, method, colour in zip(centres, members, style.OTHER_COLOURS, strict=False):
        axes.add_patch(Circle(centre, 1, facecolor=colour, alpha=0.25, edgecolor=style.INK))
        axes.text(2.4 * centre[0], 1.68 if centre[1] > 0 else -1.45, TITLES[method], ha="center")
    for region in list(np.ndindex(2, 2, 2))[1:]:
        inside = np.array(region, dtype=bool)
        x, y = centres[inside].mean(axis=0) * (1.9 if inside.sum() == 1 else 2.4)
        axes.text(
            x, y, str((members == inside).all(axis=1).sum()), ha="center", va="center", size=12
        )
    axes.set(xlim=(-2, 2), ylim=(-1.6, 1.9), aspect=1)
    axes.set_axis_off()
    return Drawing(figure, members.reset_index())


def _members(results: Results) -> pd.DataFrame:
    """Genes by methods: whether the gene is among the method's hubs."""
    hubs = {method: genes for method in METHODS if (genes := results.genes(f"{method}_ppi_hubs"))}
    every = pd.Index(sorted({gene for genes in hubs.values() for gene in genes}), name="gene")
    return pd.DataFrame({method: every.isin(genes) for method, genes in hubs.items()}, every)
