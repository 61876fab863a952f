"""Over-representation dot plots and GSEA's running scores."""

import numpy as np
import pandas as pd

from hubsieve.files.store import stack
from hubsieve.report.figures import style
from hubsieve.report.figures.style import Drawing
from hubsieve.report.results import TITLES, Results

MOST_TERMS = 30


def dots(results: Results, signature: str) -> Drawing | None:
    return _dots(results[f"enrichment/{signature}"], TITLES[signature])


def own_lists(results: Results) -> Drawing | None:
    tables = ((name, results[f"enrichment/{name}"]) for name in results.own_lists)
    leading = (t.sort_values("p").assign(collection=name) for name, t in tables if len(t))
    return _dots(stack(leading), "Your signatures")


def _dots(table: pd.DataFrame, title: str) -> Drawing | None:
    if table.empty or (table := table[table[["p", "sample_p"]].max(axis=1) < 0.05]).empty:
        return None
    each = int(np.clip(MOST_TERMS // table["collection"].nunique(), 2, 10))
    table = table.groupby("collection").head(each).reset_index(drop=True)
    figure = style.canvas(1.4 + 0.2 * len(table))
    axes = figure.subplots()
    palette = style.colours(table["collection"].unique(), style.OTHER_COLOURS)
    colour, height = table["collection"].map(palette), -np.log10(table["p"].clip(lower=1e-300))
    axes.hlines(table.index, 0, height, color=style.LIGHT, lw=0.8, zorder=0)
    sizes = 20 + 90 * table["overlap"] / table["overlap"].max()
    axes.scatter(
        height, table.index, sizes, colour.where(table["fdr"] < 0.05, "white"), edgecolors=colour
    )
    terms = table["term"].map(lambda term: style.term_label(term, 64, lines=1))
    counts = " (" + table["overlap"].astype(str) + "/" + table["set_size"].astype(str) + ")"
    axes.set_yticks(table.index, terms + counts, size=7.5)
    axes.set(
        xlabel="-log10 p", xlim=(0, 1.08 * max(1, height.max())), ylim=(len(table) - 0.3, -0.7)
    )
    axes.set_title(title)
    style.colour_key(figure, palette)
    return Drawing(figure, table)


def gsea(results: Results) -> Drawing | None:
    running = results.within("gsea/running")
    shown = [name for name in ("hallmark", "go_bp") if name in running] or list(running)[:2]
    if not shown:
        return None
    table = pd.concat(running[name].assign(collection=name) for name in shown)
    curves = table.groupby(["collection", "term"], sort=False)
    figure, every = style.panels(curves.ngroups, 3, 2.15)
    for axes, ((collection, term), curve) in zip(every, curves, strict=True):
        found = results[f"gsea/{collection}"].set_index("term").loc[term]
        axes.plot(curve["rank"], curve["score"], c=style.ACCENT if found["nes"] > 0 else style.COOL)
        axes.axhline(0, c=style.GREY, lw=0.5)
        strip = axes.get_xaxis_transform()
        axes.vlines(curve["rank"].iloc[1:-1:2], 0, 0.08, style.INK, lw=0.3, transform=strip)
        low, high = curve["score"].min(), curve["score"].max()
        axes.set(ylim=(low - 0.17 * (high - low), high + 0.05), xlabel="Gene rank", ylabel="Score")
        verdict = f"NES {found['nes']:.2f}, {style.p_text(found['fdr'], 'FDR')}"
        axes.set_title(f"{style.term_label(term, 34)}\n{verdict}", size=8)
    return Drawing(figure, table)
