rule evaluate_fold:
    """Learn everything again without one fold, and predict that fold."""
    input:
        expression="<results>/studies/{study}/uncorrected.parquet",
        samples="<results>/studies/{study}/samples.tsv",
        counts=only_if("refits_counts", "<results>/studies/{study}/counts.parquet"),
        folds="<results>/studies/{study}/held_out/folds.tsv",
        interactions=only_if("has_ppi", "<results>/references/ppi.parquet"),
        processes=only_if("filters_by_go", "<results>/references/gene_sets/go_bp.parquet"),
    output:
        predictions="<results>/studies/{study}/held_out/{fold}/predictions.parquet",
        genes="<results>/studies/{study}/held_out/{fold}/genes.tsv",
    log:
        "<results>/logs/evaluate_fold/{study}/{fold}.log",
    priority: 1
    conda:
        ENV
    threads: threads_if_large(8)
    resources:
        **needs(memory=8, minutes=0.3, base_mb=1200, pair_bytes=10),
    params:
        methods=planned("refit_methods"),
        study=setting("network", "ppi", "panel"),
        seed=SETTINGS["seed"],
        code=lambda w: code_of("evaluate_fold", *(METHODS[m].module for m in plan(w).refit_methods)),
    script:
        "../scripts/evaluate_fold.py"


rule compare_methods:
    """Accuracy, overlap and stability of every ranking and signature."""
    input:
        expression="<results>/studies/{study}/expression.parquet",
        samples="<results>/studies/{study}/samples.tsv",
        uncorrected="<results>/studies/{study}/uncorrected.parquet",
        rankings=each("<results>/studies/{study}/rankings/{method}.tsv", method="methods"),
        signatures=each(
            "<results>/studies/{study}/signatures/{signature}.tsv", signature="signatures"
        ),
        classifier="<results>/studies/{study}/panel/classifier.tsv",
        predictions=each(
            "<results>/studies/{study}/held_out/{fold}/predictions.parquet", fold="folds"
        ),
        chosen=each("<results>/studies/{study}/held_out/{fold}/genes.tsv", fold="folds"),
    output:
        accuracy="<results>/studies/{study}/comparison/accuracy.tsv",
        curves="<results>/studies/{study}/comparison/curves.tsv",
        predictions="<results>/studies/{study}/comparison/predictions.tsv",
        disagreements="<results>/studies/{study}/comparison/disagreements.tsv",
        overlap="<results>/studies/{study}/comparison/overlap.tsv",
        hub_overlap="<results>/studies/{study}/comparison/hub_overlap.tsv",
        hierarchical="<results>/studies/{study}/comparison/hierarchical.tsv",
        half_split="<results>/studies/{study}/comparison/half_split.tsv",
        stability="<results>/studies/{study}/comparison/stability.tsv",
        gene_stability="<results>/studies/{study}/comparison/gene_stability.tsv",
        heatmaps="<results>/studies/{study}/comparison/heatmaps.parquet",
    log:
        "<results>/logs/compare_methods/{study}.log",
    conda:
        ENV
    threads: threads_if_large(4)
    resources:
        **needs(memory=4, minutes=0.1, pair_bytes=22),
    params:
        study=setting("case", "label"),
        seed=SETTINGS["seed"],
        code=code_of("compare_methods", METHODS["hssg"].module, METHODS["limma"].module),
    script:
        "../scripts/compare_methods.py"


rule enrich:
    """Over-representation of one signature, whole and by direction of change."""
    input:
        signature="<results>/studies/{study}/signatures/{signature}.tsv",
        differential="<results>/studies/{study}/differential.tsv",
        collections=each(
            "<results>/references/gene_sets/{collection}.parquet", collection="collections"
        ),
    output:
        all="<results>/studies/{study}/enrichment/{signature}.tsv",
        up="<results>/studies/{study}/enrichment/up/{signature}.tsv",
        down="<results>/studies/{study}/enrichment/down/{signature}.tsv",
    log:
        "<results>/logs/enrich/{study}/{signature}.log",
    conda:
        ENV
    resources:
        **needs(memory=50),
    params:
        study=setting("enrichment"),
        code=code_of("enrich"),
    script:
        "../scripts/enrich.py"


rule run_gsea:
    """GSEA of one collection on the moderated t."""
    input:
        differential="<results>/studies/{study}/differential.tsv",
        collection="<results>/references/gene_sets/{collection}.parquet",
    output:
        table="<results>/studies/{study}/gsea/{collection}.tsv",
        running="<results>/studies/{study}/gsea/running/{collection}.tsv",
        notes="<results>/studies/{study}/notes/gsea_{collection}.tsv",
    log:
        "<results>/logs/run_gsea/{study}/{collection}.log",
    conda:
        ENV
    threads: lambda w: 1 if plan(w).settings["gsea"]["method"] == "permutation" else 8
    resources:
        **needs(memory=200, minutes=5),
    params:
        study=setting("gsea"),
        seed=SETTINGS["seed"],
        code=code_of("run_gsea"),
    script:
        "../scripts/run_gsea.py"


rule analyse_survival:
    """Survival by hub genes and by the clusters of each signature."""
    input:
        expression=each("<results>/cohorts/{cohort}/expression.parquet", cohort="survival_cohorts"),
        samples=each("<results>/cohorts/{cohort}/samples.tsv", cohort="survival_cohorts"),
        follow_up=each("<results>/cohorts/{cohort}/survival.tsv", cohort="survival_cohorts"),
        study_samples="<results>/studies/{study}/samples.tsv",
        signatures=each(
            "<results>/studies/{study}/signatures/{signature}.tsv", signature="signatures"
        ),
    output:
        genes="<results>/studies/{study}/survival/genes.tsv",
        signatures="<results>/studies/{study}/survival/signatures.tsv",
        curves="<results>/studies/{study}/survival/curves.tsv",
        patients="<results>/studies/{study}/survival/patients.tsv",
        notes="<results>/studies/{study}/notes/survival.tsv",
    log:
        "<results>/logs/analyse_survival/{study}.log",
    conda:
        ENV
    resources:
        **needs(memory=4, pair_bytes=6),
    params:
        cohorts=planned("survival_cohorts"),
        study=setting("survival"),
        seed=SETTINGS["seed"],
        code=code_of("analyse_survival"),
    script:
        "../scripts/analyse_survival.py"


rule validate:
    """The study's signatures and panel on independent cohorts."""
    input:
        expression="<results>/studies/{study}/expression.parquet",
        samples="<results>/studies/{study}/samples.tsv",
        uncorrected="<results>/studies/{study}/uncorrected.parquet",
        new_expression=each(
            "<results>/cohorts/{cohort}/expression.parquet", cohort="validation_cohorts"
        ),
        new_samples=each("<results>/cohorts/{cohort}/samples.tsv", cohort="validation_cohorts"),
        signatures=each(
            "<results>/studies/{study}/signatures/{signature}.tsv", signature="signatures"
        ),
    output:
        accuracy="<results>/studies/{study}/validation/accuracy.tsv",
        predictions="<results>/studies/{study}/validation/predictions.tsv",
        notes="<results>/studies/{study}/notes/validation.tsv",
    log:
        "<results>/logs/validate/{study}.log",
    conda:
        ENV
    resources:
        **needs(memory=5),
    params:
        cohorts=planned("validation_cohorts"),
        study=setting("label", "where", "case", "validate_label"),
        seed=SETTINGS["seed"],
        code=code_of("validate"),
    script:
        "../scripts/validate.py"
