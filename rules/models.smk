rule fit_model:
    """The model of the whole study, ready for new samples."""
    input:
        **UNCORRECTED,
        lists=own_lists,
        preparation="<results>/studies/{study}/preparation.json",
        scores=expand(
            "<results>/studies/{{study}}/held_out/{fold}/scores.parquet", fold=study_folds
        ),
        signatures=signature_files,
    output:
        model="<results>/studies/{study}/model.json",
        notes="<results>/studies/{study}/notes/fit_model.tsv",
    log:
        "<results>/logs/fit_model/{study}.log",
    conda:
        ENV
    resources:
        **needs(memory=6),
    params:
        recipe=lambda wildcards: plan(wildcards).recipe,
        simulated=lambda wildcards: plan(wildcards).simulated,
        code=code_of("fit_model"),
    script:
        "../scripts/fit_model.py"


rule evaluate_fold:
    """Learn everything again without one fold, and predict that fold."""
    input:
        unpack(protein_files),
        **UNCORRECTED,
        lists=own_lists,
        counts=branch(
            lambda w: "deseq2" in plan(w).fold_methods,
            then="<results>/studies/{study}/counts.parquet",
        ),
        folds="<results>/studies/{study}/held_out/folds.tsv",
    output:
        predictions="<results>/studies/{study}/held_out/{fold}/predictions.parquet",
        scores="<results>/studies/{study}/held_out/{fold}/scores.parquet",
        genes="<results>/studies/{study}/held_out/{fold}/genes.tsv",
        notes="<results>/studies/{study}/notes/fold_{fold}.tsv",
    log:
        "<results>/logs/evaluate_fold/{study}/{fold}.log",
    priority: 2  # Left for last, a fold would run beside an idle core.
    conda:
        ENV
    threads: threads_if_large(8)
    resources:
        **needs(memory=8, minutes=0.3, base_mb=1200, pair_bytes=10),
    params:
        recipe=lambda wildcards: plan(wildcards).fold_recipe,
        code=fold_code("evaluate_fold"),
    script:
        "../scripts/evaluate_fold.py"


rule compare_methods:
    """Accuracy, overlap and stability of every ranking and signature."""
    input:
        **UNCORRECTED,
        lists=own_lists,
        rankings=expand(
            "<results>/studies/{{study}}/rankings/{method}.tsv", method=lambda w: plan(w).methods
        ),
        signatures=signature_files,
        predictions=expand(
            "<results>/studies/{{study}}/held_out/{fold}/predictions.parquet", fold=study_folds
        ),
        scores=expand(
            "<results>/studies/{{study}}/held_out/{fold}/scores.parquet", fold=study_folds
        ),
        chosen=expand("<results>/studies/{{study}}/held_out/{fold}/genes.tsv", fold=study_folds),
    output:
        accuracy="<results>/studies/{study}/comparison/accuracy.tsv",
        baselines="<results>/studies/{study}/comparison/baselines.tsv",
        roc="<results>/studies/{study}/comparison/roc.tsv",
        confusion="<results>/studies/{study}/comparison/confusion.tsv",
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
        notes="<results>/studies/{study}/notes/compare_methods.tsv",
    log:
        "<results>/logs/compare_methods/{study}.log",
    conda:
        ENV
    threads: threads_if_large(4)
    resources:
        **needs(memory=6, minutes=0.1, pair_bytes=22),
    params:
        study=settings("case"),
        curved=lambda wildcards: ["panel", *plan(wildcards).settings.signatures],
        recipe=lambda wildcards: plan(wildcards).recipe,
        code=code_of("compare_methods", METHODS["hssg"].module, METHODS["limma"].module),
    script:
        "../scripts/compare_methods.py"


rule validate:
    """The study's model on independent cohorts."""
    input:
        model="<results>/studies/{study}/model.json",
        study_samples="<results>/studies/{study}/samples.tsv",
        uncorrected="<results>/studies/{study}/uncorrected.parquet",
        expression=expand(
            "<results>/cohorts/{cohort}/expression.parquet", cohort=validation_cohorts
        ),
        samples=expand("<results>/cohorts/{cohort}/samples.tsv", cohort=validation_cohorts),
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
        study=settings("label", "where", "case", "validate_label"),
        code=code_of("validate"),
    script:
        "../scripts/validate.py"
