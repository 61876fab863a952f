# Studies whose outcome is survival.

RISK_TABLES = (
    "concordance",
    "gains",
    "auc",
    "roc",
    "calibration",
    "brier",
    "risk_curves",
    "risk_groups",
    "score_hazards",
    "multivariable",
    "random_draws",
    "random_sets",
    "nomogram",
)


rule test_hazards:
    """Every expressed gene's Cox test under the design."""
    input:
        **CORRECTED,
        signatures=signature_files,
    output:
        genes="<results>/studies/{study}/prognosis/genes.tsv",
        notes="<results>/studies/{study}/notes/test_hazards.tsv",
    log:
        "<results>/logs/test_hazards/{study}.log",
    conda:
        ENV
    threads: threads_if_large(4)
    resources:
        **needs(memory=6),
    params:
        short=lambda wildcards: plan(wildcards).short_signatures,
        code=code_of("test_hazards"),
    script:
        "../scripts/test_hazards.py"


rule evaluate_risks:
    """One round of folds: learn every risk model again without each, and predict it."""
    input:
        unpack(protein_files),
        **UNCORRECTED,
        lists=own_lists,
    output:
        predictions="<results>/studies/{study}/held_out/repeat_{repeat}/predictions.parquet",
        random_sets="<results>/studies/{study}/held_out/repeat_{repeat}/random_sets.parquet",
        genes="<results>/studies/{study}/held_out/repeat_{repeat}/genes.tsv",
        notes="<results>/studies/{study}/notes/fold_repeat_{repeat}.tsv",
    log:
        "<results>/logs/evaluate_risks/{study}/{repeat}.log",
    priority: 1
    conda:
        ENV
    threads: threads_if_large(4)
    resources:
        **needs(memory=8, minutes=0.5, base_mb=1200),
    params:
        recipe=lambda wildcards: plan(wildcards).fold_recipe,
        folds=lambda wildcards: plan(wildcards).settings.held_out.folds,
        code=fold_code("evaluate_risks"),
    script:
        "../scripts/evaluate_risks.py"


rule assess_risks:
    """The evidence on the risk models: held out, in sample and in other cohorts."""
    input:
        **CORRECTED,
        model="<results>/studies/{study}/model.json",
        preparation="<results>/studies/{study}/preparation.json",
        study_samples="<results>/studies/{study}/samples.tsv",
        predictions=expand(
            "<results>/studies/{{study}}/held_out/repeat_{repeat}/predictions.parquet",
            repeat=lambda w: plan(w).repeats,
        ),
        random_sets=expand(
            "<results>/studies/{{study}}/held_out/repeat_{repeat}/random_sets.parquet",
            repeat=lambda w: plan(w).repeats,
        ),
        chosen=expand(
            "<results>/studies/{{study}}/held_out/repeat_{repeat}/genes.tsv",
            repeat=lambda w: plan(w).repeats,
        ),
        new_expression=expand(
            "<results>/cohorts/{cohort}/expression.parquet", cohort=validation_cohorts
        ),
        new_samples=expand("<results>/cohorts/{cohort}/samples.tsv", cohort=validation_cohorts),
        new_follow_up=expand("<results>/cohorts/{cohort}/survival.tsv", cohort=validation_cohorts),
    output:
        **{name: STUDY.format(path=f"prognosis/{name}.tsv") for name in RISK_TABLES},
        predictions="<results>/studies/{study}/prognosis/predictions.tsv",
        stability="<results>/studies/{study}/prognosis/stability.tsv",
        gene_stability="<results>/studies/{study}/prognosis/gene_stability.tsv",
        notes="<results>/studies/{study}/notes/assess_risks.tsv",
    log:
        "<results>/logs/assess_risks/{study}.log",
    conda:
        ENV
    resources:
        **needs(memory=5),
    params:
        study=settings("outcome", "where", "survival", "cohorts"),
        code=code_of("assess_risks"),
    script:
        "../scripts/assess_risks.py"
