"""Draw every figure that a study's results allow."""

from collections.abc import Callable, Iterator
from functools import partial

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
from hubsieve.report.figures.saving import laid_out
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
    figures = {name: partial(draw, results) for name, draw in FIGURES.items()}
    return laid_out(figures, results.simulated)
