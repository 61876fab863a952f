"""The co-expression modules: their map, their networks, their traits and their preservation."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from hubsieve.files import store
from hubsieve.report.figures import lattice, style
from hubsieve.report.figures.style import Drawing
from hubsieve.report.results import Results

MAPPED_MODULES = 60
LISTED_MODULES = 30
DRAWN_MODULES = 6
DRAWN_GENES = 30
DRAWN_TRAITS = 24
DRAWN_COHORTS = 4
LINKS_EACH = 3
WEAKEST_LINK = 0.5
MODULE_ENDS, GENE_ENDS = ["module1", "module2"], ["gene1", "gene2"]
VERDICTS = {
    "Rises with the outcome": "#E69F00",
    "Falls with the outcome": "#56B4E9",
    "Differs between classes": "#CC79A7",
    "No clear link": "#e4e4e4",
}


def module_map(results: Results) -> Drawing | None:
    if (modules := _leading(results, MAPPED_MODULES)).empty:
        return None
    links = results["coexpression/links"].reindex(columns=[*MODULE_ENDS, "correlation"])
    links = links[links[MODULE_ENDS].isin(list(modules["module"])).all(axis=1)]
    links = lattice.strongest(links[links["correlation"] >= WEAKEST_LINK], MODULE_ENDS, LINKS_EACH)
    spots = lattice.lattice_layout(modules["module"], links[MODULE_ENDS], most_columns=6)
    figure = style.canvas(0.72 * (np.ptp(spots["y"]) + 1) + 0.7)
    axes = figure.subplots()
    lattice.draw_links(axes, spots, links[MODULE_ENDS], 5 * links["correlation"] - 2)
    verdicts = _verdicts(modules)
    areas = 150 + 400 * modules["n_genes"] / modules["n_genes"].max()
    axes.scatter(spots["x"], spots["y"], areas, verdicts.map(VERDICTS), edgecolors="white")
    for (module, spot), name, area in zip(spots.iterrows(), modules["name"], areas, strict=True):
        axes.text(spot["x"], spot["y"], str(module), ha="center", va="center", size=7)
        lattice.label_below(axes, style.term_label(name, 22), spot, area**0.5 / 2 + 1, 6.5)
    if modules["p"].notna().any():
        style.colour_key(figure, {key: VERDICTS[key] for key in VERDICTS if key in set(verdicts)})
    nodes = modules[["module", "name", "n_genes", "effect", "p", "fdr"]].join(spots, on="module")
    return Drawing(figure, _nodes_and_edges(nodes, links))


def module_networks(results: Results) -> Drawing | None:
    if (modules := _leading(results, DRAWN_MODULES)).empty:
        return None
    genes, edges = results["coexpression/genes"], results["coexpression/edges"]
    genes = genes.reindex(columns=["gene", "module", "membership", "hub", "protein_partners"])
    figure, every = style.panels(len(modules), 2, 3.2)
    tables = []
    for axes, row in zip(every, modules.to_dict("records"), strict=True):
        own = genes[genes["module"] == row["module"]].nlargest(DRAWN_GENES, "membership")
        among = edges[edges[GENE_ENDS].isin(list(own["gene"])).all(axis=1)]
        tables.append(_draw_genes(axes, own, lattice.strongest(among, GENE_ENDS, LINKS_EACH)))
        facts = f"{row['n_genes']:,} genes, stability {row['stability']:.2f}"
        if pd.notna(row["fdr"]):
            facts += f", {style.p_text(row['fdr'], 'FDR')}"
        axes.set_title(f"{_title(row['module'], row['name'])}\n{facts}", size=8)
    return Drawing(figure, store.stack(tables))


def module_traits(results: Results) -> Drawing | None:
    if (table := results["coexpression/traits"]).empty:
        return None
    modules = _leading(results, LISTED_MODULES)
    table = table[table["module"].isin(modules["module"])]
    traits = table["trait"].unique()[:DRAWN_TRAITS]
    table = table[table["trait"].isin(traits)].reset_index(drop=True)
    t, fdr = (
        table.pivot(index="module", columns="trait", values=column)
        .reindex(modules["module"], columns=traits)
        .to_numpy(float)
        for column in ("t", "fdr")
    )
    figure = style.canvas(2.3 + 0.19 * len(modules), min(style.WIDTH, 5 + 0.4 * len(traits)))
    axes = figure.subplots()
    # One overwhelming trait, such as tumour against normal, must not bleach the others.
    reach = np.clip(table["t"].abs().fillna(0).max(), 3, 10)
    image = axes.imshow(t, "RdBu_r", vmin=-reach, vmax=reach, aspect="auto", interpolation="none")
    rows, columns = np.nonzero(fdr < 0.05)
    axes.scatter(columns, rows, 14, style.INK, edgecolors="white", linewidths=0.6)
    axes.set_xticks(
        range(len(traits)), [style.short(str(n)) for n in traits], rotation=90, size=7.5
    )
    _list_modules(axes, modules)
    axes.set_frame_on(False)
    figure.colorbar(image, shrink=min(1, 8 / len(modules)), label="t", extend="both")
    return Drawing(figure, table)


def module_preservation(results: Results) -> Drawing | None:
    if (table := results["coexpression/preservation"]).empty:
        return None
    modules = _leading(results, LISTED_MODULES)
    table = table[table["module"].isin(modules["module"]) & table["p"].notna()]
    if not len(cohorts := table["cohort"].unique()[:DRAWN_COHORTS]):
        return None
    table = table[table["cohort"].isin(cohorts)].reset_index(drop=True)
    figure = style.canvas(1.5 + 0.19 * len(modules))
    every = figure.subplots(1, len(cohorts), sharex=True, sharey=True, squeeze=False)[0]
    for axes, cohort in zip(every, cohorts, strict=True):
        own = table[table["cohort"] == cohort]
        rows = pd.Index(modules["module"]).get_indexer(own["module"])
        axes.hlines(rows, own["random_mean"], own["random_high"], color=style.LIGHT, lw=5)
        faces = np.where(own["fdr"] < 0.05, style.ACCENT, "white")
        axes.scatter(own["correlation"], rows, 24, faces, edgecolors=style.ACCENT, zorder=3)
        axes.set(title=style.short(cohort, 16), xlabel="Mean correlation")
        axes.locator_params(axis="x", nbins=3)
        axes.tick_params(axis="y", length=0)
    _list_modules(every[0], modules)
    handles = [
        Line2D([], [], c=style.ACCENT, marker="o", ls=""),
        Line2D([], [], c=style.LIGHT, lw=5),
    ]
    style.legend_below(figure, handles, ["Module", "Random genes"])
    return Drawing(figure, table)


def _leading(results: Results, count: int) -> pd.DataFrame:
    """By rising p, and by falling size where there is none."""
    columns = ["module", "name", "n_genes", "stability", "effect", "p", "fdr"]
    modules = results["coexpression/modules"].reindex(columns=columns).astype({"name": str})
    return modules.sort_values(["p", "n_genes"], ascending=[True, False]).head(count)


def _verdicts(modules: pd.DataFrame) -> pd.Series:
    """An effect among several classes has no direction, and is blank."""
    rises, falls, differs, neither = VERDICTS
    direction = np.select([modules["effect"] > 0, modules["effect"] < 0], [rises, falls], differs)
    return pd.Series(direction, modules.index).where(modules["fdr"] < 0.05, neither)


def _title(module: int, name: str) -> str:
    return f"{module}. {style.term_label(name, 44, lines=1)}"


def _list_modules(axes: Axes, modules: pd.DataFrame) -> None:
    titles = list(map(_title, modules["module"], modules["name"], strict=True))
    axes.set_yticks(range(len(modules)), titles, size=7.5)
    axes.set_ylim(len(modules) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)


def _draw_genes(axes: Axes, genes: pd.DataFrame, edges: pd.DataFrame) -> pd.DataFrame:
    spots = lattice.lattice_layout(genes["gene"], edges[GENE_ENDS], most_columns=5)
    lattice.draw_links(axes, spots, edges[GENE_ENDS], 1.2 * edges["correlation"])
    genes = genes.join(spots, on="gene")
    hubs, others = genes[genes["hub"]], genes[~genes["hub"]]
    axes.scatter(others["x"], others["y"], 25, style.GREY, linewidths=0)
    axes.scatter(hubs["x"], hubs["y"], 175, style.ACCENT, linewidths=0)
    for _, hub in hubs.iterrows():
        lattice.label_below(axes, style.short(hub["gene"], 11), hub, 7.5, 7)
        if pd.notna(hub["protein_partners"]):
            count = f"{hub['protein_partners']:.0f}"
            axes.text(hub["x"], hub["y"], count, ha="center", va="center", size=5.5, c="white")
    return _nodes_and_edges(genes, edges)


def _nodes_and_edges(nodes: pd.DataFrame, edges: pd.DataFrame) -> pd.DataFrame:
    table = store.stack([nodes.assign(drawn="node"), edges.assign(drawn="edge")])
    return table[["drawn", *table.columns.drop("drawn")]]
