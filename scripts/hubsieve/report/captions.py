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
    "there are batches, by batch, before and after correction. Outliers are ringed, and up to "
    "eight "
    "are named.",
    "volcano": "limma's moderated test of the case against the other classes. The leading "
    "genes on either side are named, and the panel's are ringed.",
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
    "protein_network": "The protein network of the top genes, and its hubs by clique "
    "centrality with the interactions among them.",
    "hub_upset": "Protein hubs by the set of methods that find them.",
    "hub_venn": "Protein hubs of the Fisher score and of the two methods closest to it.",
    "enrichment_cox_top": f"The top genes by their Cox test: {_DOTS}",
    "enrichment_coexpression_modules": f"The leading co-expression modules: {_DOTS}",
    "enrichment_hssg_hubs": f"HSSG's hubs: {_DOTS}",
    "enrichment_limma_top": f"limma's top genes, to set beside HSSG's hubs: {_DOTS}",
    "enrichment_hssg_modules": f"HSSG's modules: {_DOTS}",
    "enrichment_fisher_top": f"The Fisher score's top genes: {_DOTS}",
    "gsea": "Running enrichment scores of the sets at either end. Genes run from highest in the "
    "case or most hazardous, on the left, to lowest; ticks mark a set's genes.",
    "survival_genes": "Kaplan-Meier curves of hub genes, split at the median within each "
    "class and batch, with 95% intervals and numbers at risk. HR is high against low.",
    "survival_signatures": "Kaplan-Meier curves of the classes that each signature predicts "
    "held out, or of its k-means clusters where the patients are not of several known classes.",
    "forest": "Cox hazard ratios per doubling of expression, within class, with 95% intervals. "
    "Filled dots pass a 5% false discovery rate over all genes tested. The panel, the most "
    "stable hubs and your genes are shown whatever their p. Genes marked * were chosen for "
    "their small p.",
    "prognosis_concordance": "Harrell's C with 95% intervals: how often a model gives the higher "
    "risk to the patient whose event comes first. Chance is 0.5. Crosses show C on the patients "
    "that the model was fitted to, which flatters it. Brackets count the genes used.",
    "prognosis_gains": "Differences in C between two models on the same patients, with 95% "
    "intervals. An interval that spans 0 shows no gain.",
    "prognosis_random_sets": "Held-out C of each signature (diamond) and of random gene sets of "
    "its size (dots), weighted on the same training patients. p is the share of sets that do as "
    "well.",
    "prognosis_risk_groups": "Kaplan-Meier curves of patients whom the model had not seen, with "
    "95% bands and numbers at risk. Groups are cut at the training patients' median risk; on "
    "another platform, at the cohort's own. HR compares the two curves.",
    "prognosis_roc": "How well held-out risks tell patients with an event by each time from those"
    " without, weighted for censoring. The key gives each area under the curve.",
    "prognosis_calibration": "Held-out predictions against Kaplan-Meier estimates, with 95% "
    "intervals, for patients binned by prediction. Points on the diagonal came true. A lower "
    "Brier score is better; the title gives it for a guess that is the same for all.",
    "prognosis_multivariable": "One Cox model of the held-out gene score, per standard deviation,"
    " and the covariates, per unit or against their reference level, with 95% intervals. † marks "
    "a ratio that changes with time (p < 0.05).",
    "prognosis_cohorts": "The hazard ratio per standard deviation of each score in each cohort, "
    "with 95% intervals. The common effect sums up these cohorts. The random-effects interval "
    "allows for cohorts that differ, and is wide when they are few.",
    "prognosis_nomogram": "The model fitted to all patients. Read each value's points from the "
    "top scale, add them, and read down from the total. The gene risk is a column of the model's "
    "predictions. It holds for the study's platform only, and is not for clinical use.",
    "prognosis_genes": "The genes most strongly tied to the outcome, adjusted for the covariates,"
    " with 95% intervals. Filled dots pass a 5% false discovery rate. † marks a ratio that "
    "changes with time (p < 0.05). The best of many ratios overstate their true size.",
    "module_map": "Up to 60 co-expression modules; larger discs hold more genes. Lines join each "
    "module to the 3 whose eigengenes are most like its own, if they correlate at 0.5 or more. "
    "Coloured modules follow the outcome at a 5% false discovery rate.",
    "module_networks": "The leading modules' 30 most central genes, each with its 3 strongest "
    "edges. Hubs are labelled. A number in a hub counts its partners in the module by the protein"
    " network, which played no part in finding it.",
    "module_traits": "Each leading module's eigengene against the outcome and other sample "
    "fields, under the study's design. A dot marks a false discovery rate below 5%.",
    "module_preservation": "The mean correlation of each leading module's genes in a validation "
    "cohort. Grey bars run from the mean to the 95th percentile of random gene sets of that size;"
    " filled dots pass a 5% false discovery rate. A module with too few measured genes has no "
    "dot.",
    "roc": "ROC curves on held-out patients, for each class against the rest, with classes "
    "weighing "
    "the same within each batch.",
    "confusion": "The panel's calls on held-out patients, by their true class.",
    "markers": "Each class's most clearly raised genes as z-scores, with the samples by class.",
    "class_volcanoes": "limma's test of each class against the rest, with its three leading genes. "
    "Coloured genes pass a 5% false discovery rate.",
    "class_gene_sets": "The most raised gene sets of each class. A dot marks a false discovery "
    "rate below 5%.",
    "trend": "The genes that rise and fall most clearly along the classes' order. Boxes hold half "
    "of the samples, and whiskers 90%.",
    "list_boxes": "The first genes of your signatures by class. Boxes hold half of the samples, "
    "whiskers 90%, and lines join a patient's samples.",
    "list_standing": "Each of your signatures among 99 random lists of its size. p is the share of "
    "lists that do as well.",
    "enrichment_lists": "The most enriched terms of your signatures, with overlap and set size. "
    "Filled dots pass a 5% false discovery rate.",
    "multiomics": "Clustering RNA and miRNA together: on all features, on those HSSG selects, and "
    "on patients who played no part in the selection.",
    "consensus": "How often two samples share a cluster in 500 resamplings of the selected RNA "
    "and miRNA features.",
}
