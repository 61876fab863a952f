"""The HSSG network and the protein network."""

import random

import igraph
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import MaxNLocator

from hubsieve.report.figures import style
from hubsieve.report.figures.names import name_dots
from hubsieve.report.figures.style import Drawing
from hubsieve.report.results import Results

COLOURED_MODULES = 8
LABELLED_HUBS = 20


def gene_network(results: Results) -> Drawing | None:
    if (edges := results["network/edges"]).empty:
        return None
    genes = results["network/genes"]
    figure = style.canvas(4.8)
    web, bars = figure.subplots(1, 2, width_ratios=(3, 2))
    spots = _draw_edges(web, edges, _force_layout(edges))
    module = genes.set_index("gene").loc[spots.index, "module"]
    largest = sorted(module.value_counts().index[:COLOURED_MODULES])
    groups = module.map({number: f"Module {number}" for number in largest}).fillna(
        "Smaller modules"
    )
    palette = style.colours([f"Module {number}" for number in largest], style.OTHER_COLOURS)
    palette |= {"Smaller modules": style.GREY} if len(largest) < module.nunique() else {}
    size = np.clip(12_000 / len(spots), 5, 50)
    # Small modules are drawn last, so that large ones do not hide them.
    order = groups.map(groups.value_counts()).sort_values(ascending=False, kind="stable").index
    web.scatter(*spots.loc[order].T.to_numpy(), s=size, c=groups[order].map(palette), linewidths=0)
    bars.hist(
        genes["degree"], bins=min(40, genes["degree"].nunique() + 2), color=style.GREY, log=True
    )
    bars.set(xlabel="Degree", ylabel="Genes", ylim=(0.7, max(12, 1.2 * len(genes))))
    style.plain_log_ticks(bars.yaxis)
    bars.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    style.colour_key(figure, palette)
    return Drawing(figure, _nodes_and_edges(genes.join(spots, on="gene"), edges))


def protein_network(results: Results) -> Drawing | None:
    if (edges := results[f"ppi/{results.lead_method}/edges"]).empty:
        return None
    every_hub = results.genes(f"{results.lead_method}_ppi_hubs")
    hubs = every_hub[:LABELLED_HUBS]
    figure = style.canvas(4.8)
    web, ring = figure.subplots(1, 2, width_ratios=(5, 3))
    spots = _draw_edges(web, edges, _force_layout(edges))
    web.scatter(
        *spots.T.to_numpy(), s=np.clip(4000 / len(spots), 6, 30), c=style.GREY, linewidths=0
    )
    marked = spots.loc[every_hub]
    web.scatter(
        marked["x"], marked["y"], s=40, c=style.ACCENT, edgecolors="white", lw=0.5, zorder=3
    )
    name_dots(web, spots.loc[hubs].assign(name=hubs), marked["x"].median(), letters=12)
    web.set_title(f"{len(spots):,} proteins, {len(edges):,} interactions")
    angles = np.linspace(0, 2 * np.pi, len(hubs), endpoint=False)
    circle = pd.DataFrame({"x": np.sin(angles), "y": np.cos(angles)}, hubs)
    _draw_edges(ring, edges[edges["gene1"].isin(hubs) & edges["gene2"].isin(hubs)], circle)
    ring.scatter(circle["x"], circle["y"], s=90, c=style.ACCENT)
    for gene, (x, y) in circle.iterrows():
        align = "center" if abs(x) < 0.05 else "left" if x > 0 else "right"
        height = y * (1.28 if align == "center" else 1.14)
        ring.text(1.14 * x, height, style.short(str(gene), 12), ha=align, va="center", size=8)
    ring.set(xlim=(-1.9, 1.9), ylim=(-1.5, 1.5), aspect=1, title="Hubs, clockwise from the top")
    nodes = spots.assign(hub=spots.index.isin(every_hub)).reset_index(names="gene")
    return Drawing(figure, _nodes_and_edges(nodes, edges))


def _nodes_and_edges(nodes: pd.DataFrame, edges: pd.DataFrame) -> pd.DataFrame:
    """One table of all that is drawn. Whole numbers stay whole beside the other part's blanks."""
    parts = [nodes.assign(part="node"), edges.assign(part="edge")]
    table = pd.concat([part.convert_dtypes() for part in parts], ignore_index=True)
    return table[["part", *table.columns.drop("part")]]


def _force_layout(edges: pd.DataFrame) -> pd.DataFrame:
    graph = igraph.Graph.TupleList(edges[["gene1", "gene2"]].itertuples(index=False))
    igraph.set_random_number_generator(random.Random(0))
    layout = graph.layout_fruchterman_reingold(
        grid=False, niter=500 if graph.vcount() < 1500 else 150
    )
    return pd.DataFrame(layout.coords, graph.vs["name"], ["x", "y"])


def _draw_edges(axes: Axes, edges: pd.DataFrame, spots: pd.DataFrame) -> pd.DataFrame:
    ends = np.stack([spots.loc[edges["gene1"]], spots.loc[edges["gene2"]]], axis=1)
    many = len(edges) > 1000
    look = {"colors": style.LIGHT, "linewidths": 0.3 if many else 0.7, "rasterized": many}
    axes.add_collection(LineCollection(list(ends), zorder=0, **look))
    axes.set_axis_off()
    return spots
