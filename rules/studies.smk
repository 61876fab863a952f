checkpoint screen_study:
    """Whether the samples can answer the question, for a study that may go on without an answer."""
    input:
        samples=expand("<results>/cohorts/{cohort}/samples.tsv", cohort=study_cohorts),
        follow_up=outcome_files,
    output:
        obstacle="<results>/studies/{study}/obstacle.tsv",
    log:
        "<results>/logs/screen_study/{study}.log",
    localrule: True
    conda:
        ENV
    resources:
        **needs(memory=20),
    params:
        cohorts=study_cohorts,
        study=question_settings,
        in_series=lambda wildcards: plan(wildcards).in_series,
        code=code_of("screen_study"),
    script:
        "../scripts/screen_study.py"


checkpoint discover_classes:
    """Classes by consensus clustering, for a study without a label."""
    input:
        expression=expand("<results>/cohorts/{cohort}/expression.parquet", cohort=study_cohorts),
        counts=expand("<results>/cohorts/{cohort}/counts.parquet", cohort=study_cohorts),
        samples=expand("<results>/cohorts/{cohort}/samples.tsv", cohort=study_cohorts),
    output:
        evidence="<results>/studies/{study}/discovery/evidence.tsv",
        labels="<results>/studies/{study}/discovery/labels.tsv",
        consensus="<results>/studies/{study}/discovery/consensus.parquet",
        notes="<results>/studies/{study}/notes/discovery.tsv",
    log:
        "<results>/logs/discover_classes/{study}.log",
    conda:
        ENV
    threads: threads_if_large(8)
    resources:
        **needs(memory=8, minutes=0.1, pair_bytes=200),
    params:
        cohorts=study_cohorts,
        study=question_settings,
        in_series=lambda wildcards: plan(wildcards).in_series,
        seed=CONFIG.seed,
        code=code_of("discover_classes"),
    script:
        "../scripts/discover_classes.py"


rule assemble_study:
    """Shared genes, chosen samples, normalisation, the design and batch correction."""
    input:
        expression=expand("<results>/cohorts/{cohort}/expression.parquet", cohort=study_cohorts),
        counts=expand("<results>/cohorts/{cohort}/counts.parquet", cohort=study_cohorts),
        samples=expand("<results>/cohorts/{cohort}/samples.tsv", cohort=study_cohorts),
        follow_up=outcome_files,
        labels=branch(
            lambda w: plan(w).discovers, then="<results>/studies/{study}/discovery/labels.tsv"
        ),
    output:
        expression="<results>/studies/{study}/expression.parquet",
        uncorrected="<results>/studies/{study}/uncorrected.parquet",
        counts="<results>/studies/{study}/counts.parquet",
        design="<results>/studies/{study}/design.tsv",
        genes="<results>/studies/{study}/genes.tsv",
        preparation="<results>/studies/{study}/preparation.json",
        levels="<results>/studies/{study}/gene_levels.parquet",
        samples="<results>/studies/{study}/samples.tsv",
        left_out="<results>/studies/{study}/left_out.tsv",
        checks="<results>/studies/{study}/sample_checks.tsv",
        pca="<results>/studies/{study}/pca.tsv",
        notes="<results>/studies/{study}/notes/assembly.tsv",
    log:
        "<results>/logs/assemble_study/{study}.log",
    conda:
        ENV
    resources:
        **needs(memory=7, pair_bytes=16),
    params:
        cohorts=study_cohorts,
        study=question_settings,
        in_series=lambda wildcards: plan(wildcards).in_series,
        code=code_of("assemble_study"),
    script:
        "../scripts/assemble_study.py"


rule assemble_mirna:
    """The miRNA of the study's samples."""
    input:
        expression=expand(
            "<results>/cohorts/{cohort}/mirna/expression.parquet", cohort=study_cohorts
        ),
        sequencers=expand("<results>/cohorts/{cohort}/mirna/samples.tsv", cohort=study_cohorts),
        samples="<results>/studies/{study}/samples.tsv",
        design="<results>/studies/{study}/design.tsv",
    output:
        expression="<results>/studies/{study}/mirna/expression.parquet",
        uncorrected="<results>/studies/{study}/mirna/uncorrected.parquet",
        design="<results>/studies/{study}/mirna/design.tsv",
        genes="<results>/studies/{study}/mirna/genes.tsv",
        samples="<results>/studies/{study}/mirna/samples.tsv",
        left_out="<results>/studies/{study}/mirna/left_out.tsv",
        notes="<results>/studies/{study}/mirna/notes/assembly.tsv",
    log:
        "<results>/logs/assemble_mirna/{study}.log",
    priority: 1
    conda:
        ENV
    resources:
        **needs(memory=7),
    params:
        cohorts=study_cohorts,
        code=code_of("assemble_mirna"),
    script:
        "../scripts/assemble_mirna.py"


rule split_folds:
    """Held-out folds, stratified and grouped by patient."""
    input:
        design="<results>/studies/{study}/design.tsv",
    output:
        folds="<results>/studies/{study}/held_out/folds.tsv",
    log:
        "<results>/logs/split_folds/{study}.log",
    priority: 2  # The folds wait for it.
    conda:
        ENV
    resources:
        **needs(memory=20),
    params:
        folds=lambda wildcards: len(plan(wildcards).folds),
        seed=CONFIG.seed,
        code=code_of("split_folds"),
    script:
        "../scripts/split_folds.py"
