"""Each figure's caption, by the name of its files."""

_DOTS = (
    "the most enriched terms of each collection, with overlap and set size. All have p < 0.05, "
    "among genes and between samples; filled dots pass a 5% false discovery rate."
)

CAPTIONS = {
    "discovery": "Evidence for each number of clusters. A k counts if its clusters are stable, "
    "have gaps between them, and explain more than in Gaussian clouds of the same shape; the "
    "least ambiguous such k is chosen.",
    "discovery_consensus": "How often two samples share a cluster in 500 resamplings.",
    "sample_checks": "Each sample's depth, its shift against the others before normalisation, and "
    "its distance from its class's median profile. Outliers are named.",
    "hub_stability": "How often each protein hub comes back: in ten halves of the patients, and "
    "over "
    "the ranking methods.",
    "pca": "The first two principal components of the 2,000 most variable genes, by class and, if "
    "there are batches, by batch, before and after correction.",
    "volcano": "limma's moderated test of the case against the other classes. The panel's genes "
    "are marked.",
    "held_out": "Accuracy on patients who played no part in choosing the genes, with 95% "
    "intervals, beside accuracy on the samples that chose them. Rankings are at their own "
    "best size.",
    "accuracy_curves": "k-means accuracy as genes are added in each ranking's order. Random is the "
    "mean of 50 draws. HSSG and the Fisher score rank alike, so they share a line.",
    "half_split": "Genes ranked on one half of the patients; k-means accuracy in that half and in "
    "the other. The dot marks the size that the first half chooses.",
    "heatmaps": "Samples clustered by Ward's method on each signature, with their classes above. "
    "Up to 30 genes are shown, as z-scores.",
    "method_heatmaps": "The same for each ranking at its best size. The clusters are in "
    "sample; p tests whether the ranking tells the classes apart in held-out patients.",
    "gene_network": "The HSSG network by module, showing each gene's three strongest edges, and "
    "its degree distribution.",
    "module_curve": "k-means accuracy as modules are added in order of their mean score: with all "
    "modules so far, and with the kept ones plus the one on trial.",
    "protein_network": "The protein network of the Fisher score's genes, and its hubs by clique "
    "centrality with the interactions among them.",
    "hub_upset": "Protein hubs by the set of methods that find them.",
    "hub_venn": "Protein hubs of the Fisher score and of the two methods closest to it.",
    "enrichment_hssg_hubs": f"HSSG's hubs: {_DOTS}",
    "enrichment_limma_top": f"limma's top genes, to set beside HSSG's hubs: {_DOTS}",
    "enrichment_hssg_modules": f"HSSG's modules: {_DOTS}",
    "enrichment_fisher_top": f"The Fisher score's top genes: {_DOTS}",
    "gsea": "Running enrichment scores of the sets at either end. Genes run from highest in the "
    "case, on the left, to lowest; ticks mark a set's genes.",
    "survival_genes": "Kaplan-Meier curves of hub genes, split at the median within each "
    "class and batch, with 95% intervals and numbers at risk. HR is high against low.",
    "survival_signatures": "Kaplan-Meier curves of the classes that each signature predicts "
    "held out, or of its k-means clusters where the patients are not of several known classes.",
    "forest": "Cox hazard ratios per doubling of expression, within class, with 95% intervals. "
    "Filled dots pass a 5% false discovery rate over all genes tested. The panel and the most "
    "stable hubs are always shown; the other genes, marked *, were chosen for their small p.",
    "multiomics": "Clustering RNA and miRNA together: on all features, on those HSSG selects, and "
    "on patients who played no part in the selection.",
    "consensus": "How often two samples share a cluster in 500 resamplings of the selected RNA "
    "and miRNA features.",
}
