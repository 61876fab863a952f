"""Draw every figure that a study's results allow."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import matplotlib as mpl
from matplotlib.backends.backend_agg import FigureCanvasAgg

from hubsieve.files import store
from hubsieve.report.figures import (
    accuracy,
    checks,
    classes,
    clusters,
    enrichment,
    heatmaps,
    modules,
    networks,
    overlap,
    own_lists,
    prognosis,
    samples,
    style,
    survival,
)
from hubsieve.report.results import Results

ENRICHED = (
    "cox_top",
    "coexpression_modules",
    "hssg_hubs",
    "limma_top",
    "hssg_modules",
    "fisher_top",
)
FIGURES: dict[str, Callable[[Results], style.Drawing | None]] = {
    "discovery": clusters.discovery,
    "discovery_consensus": partial(clusters.consensus, folder="discovery"),
    "sample_checks": checks.sample_checks,
    "pca": samples.pca,
    "volcano": samples.volcano,
    "held_out": accuracy.held_out,
    "accuracy_curves": accuracy.accuracy_curves,
    "half_split": accuracy.half_split,
    "heatmaps": heatmaps.heatmaps,
    "method_heatmaps": heatmaps.method_heatmaps,
    "gene_network": networks.gene_network,
    "module_curve": accuracy.module_curve,
    "protein_network": networks.protein_network,
    "hub_stability": checks.hub_stability,
    "hub_upset": overlap.hub_upset,
    "hub_venn": overlap.hub_venn,
    **{f"enrichment_{name}": partial(enrichment.dots, signature=name) for name in ENRICHED},
    "enrichment_lists": enrichment.own_lists,
    "list_boxes": own_lists.boxes,
    "list_standing": own_lists.standing,
    "roc": classes.roc,
    "confusion": classes.confusion,
    "markers": classes.markers,
    "class_volcanoes": classes.volcanoes,
    "class_gene_sets": classes.gene_sets,
    "trend": classes.trend,
    "module_map": modules.module_map,
    "module_networks": modules.module_networks,
    "module_traits": modules.module_traits,
    "module_preservation": modules.module_preservation,
    **prognosis.FIGURES,
    "gsea": enrichment.gsea,
    "survival_genes": survival.survival_genes,
    "survival_signatures": survival.survival_signatures,
    "forest": survival.forest,
    "multiomics": clusters.multiomics,
    "consensus": partial(clusters.consensus, folder="multiomics"),
}


def drawings(results: Results) -> Iterator[tuple[str, style.Drawing]]:
    """Each figure, laid out and ready to save."""
    with mpl.rc_context(style.RC):  # type: ignore[arg-type]
        for name, draw in FIGURES.items():
            if drawing := draw(results):
                figure = FigureCanvasAgg(drawing.figure).figure
                if results.simulated:
                    figure.suptitle("Simulated data", x=0.995, ha="right", size=7.5, c=style.GREY)
                # Laying out is the slow part; once serves both formats.
                figure.get_layout_engine().execute(figure)  # type: ignore[union-attr]
                figure.set_layout_engine(None)
                yield name, drawing


def draw_all(results: Results, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, drawing in drawings(results):
        store.write_tsv(drawing.table, folder / f"{name}.tsv")
        for kind, metadata in (("png", {}), ("pdf", {"CreationDate": None})):
            with store.atomic(folder / f"{name}.{kind}") as partial_file:
                drawing.figure.savefig(partial_file, format=kind, metadata=metadata)
