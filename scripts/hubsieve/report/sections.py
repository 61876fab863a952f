"""The sections of a study's report in their order, each with its figures."""

from hubsieve.report.captions import CAPTIONS

SECTIONS = {
    "Discovery": ["discovery", "discovery_consensus"],
    "Accuracy": ["held_out", "accuracy_curves", "half_split"],
    "Genes": ["volcano", "heatmaps", "method_heatmaps"],
    "Networks": [
        "gene_network",
        "module_curve",
        "protein_network",
        "hub_stability",
        "hub_upset",
        "hub_venn",
    ],
    "Enrichment": [name for name in CAPTIONS if name.startswith("enrichment")] + ["gsea"],
    "Survival": ["survival_genes", "survival_signatures", "forest"],
    "Multi-omics": ["multiomics", "consensus"],
    "Samples": ["sample_checks", "pca"],
}
