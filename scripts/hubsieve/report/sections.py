"""The sections of a study's report in their order, each with its figures."""

from hubsieve.report.captions import CAPTIONS

DISCOVERY, HOLDS, OWN, GENES = "Discovery", "How far it holds", "Your genes", "Genes"
MODULES, PATHWAYS, SURVIVAL = "Modules and hubs", "Pathways", "Survival"
HSSG, COMPARED, MULTIOMICS, SAMPLES = "HSSG network", "Methods compared", "Multi-omics", "Samples"

SECTIONS = {
    DISCOVERY: ["discovery", "discovery_consensus"],
    HOLDS: [
        *("held_out", "roc", "confusion", "prognosis_concordance", "prognosis_gains"),
        *("prognosis_random_sets", "prognosis_roc", "prognosis_calibration", "prognosis_cohorts"),
    ],
    OWN: ["list_boxes", "list_standing", "enrichment_lists"],
    GENES: ["volcano", "class_volcanoes", "markers", "trend", "heatmaps", "prognosis_genes"],
    MODULES: [
        *("module_map", "module_traits", "module_networks", "module_preservation"),
        *("hub_stability", "protein_network"),
    ],
    PATHWAYS: [
        *("gsea", "class_gene_sets"),
        *(name for name in CAPTIONS if name.startswith("enrichment") and "lists" not in name),
    ],
    SURVIVAL: [
        *("survival_genes", "survival_signatures", "forest", "prognosis_risk_groups"),
        *("prognosis_multivariable", "prognosis_nomogram"),
    ],
    HSSG: ["gene_network", "module_curve"],
    COMPARED: ["accuracy_curves", "half_split", "method_heatmaps", "hub_upset", "hub_venn"],
    MULTIOMICS: ["multiomics", "consensus"],
    SAMPLES: ["sample_checks", "pca"],
}
