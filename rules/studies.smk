checkpoint discover_classes:
    """Classes by consensus clustering, for a study without a label."""
    input:
        expression=each("<results>/cohorts/{cohort}/expression.parquet", cohort="cohorts"),
        samples=each("<results>/cohorts/{cohort}/samples.tsv", cohort="cohorts"),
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
        cohorts=planned("cohorts"),
        study=setting("discover", "where", "batch"),
        seed=SETTINGS["seed"],
        code=code_of("discover_classes"),
    script:
        "../scripts/discover_classes.py"


rule assemble_study:
    """Shared genes, chosen samples, labels and batch correction."""
    input:
        expression=each("<results>/cohorts/{cohort}/expression.parquet", cohort="cohorts"),
        samples=each("<results>/cohorts/{cohort}/samples.tsv", cohort="cohorts"),
        labels=only_if("discovers", "<results>/studies/{study}/discovery/labels.tsv"),
    output:
        expression="<results>/studies/{study}/expression.parquet",
        uncorrected="<results>/studies/{study}/uncorrected.parquet",
        samples="<results>/studies/{study}/samples.tsv",
        left_out="<results>/studies/{study}/left_out.tsv",
        notes="<results>/studies/{study}/notes/assembly.tsv",
        pca="<results>/studies/{study}/pca.tsv",
    log:
        "<results>/logs/assemble_study/{study}.log",
    conda:
        ENV
    resources:
        **needs(memory=7, pair_bytes=12),
    params:
        cohorts=planned("cohorts"),
        study=setting("label", "where", "batch"),
        code=code_of("assemble_study"),
    script:
        "../scripts/assemble_study.py"


rule assemble_counts:
    """The study's raw counts, for DESeq2."""
    input:
        counts=each("<results>/cohorts/{cohort}/counts.parquet", cohort="cohorts"),
        samples="<results>/studies/{study}/samples.tsv",
        expression="<results>/studies/{study}/expression.parquet",
    output:
        counts="<results>/studies/{study}/counts.parquet",
    log:
        "<results>/logs/assemble_counts/{study}.log",
    conda:
        ENV
    resources:
        **needs(memory=12),
    params:
        cohorts=planned("cohorts"),
        code=code_of("assemble_counts"),
    script:
        "../scripts/assemble_counts.py"


rule assemble_mirna:
    """The miRNA of the study's samples."""
    input:
        expression=each("<results>/cohorts/{cohort}/mirna/expression.parquet", cohort="cohorts"),
        samples="<results>/studies/{study}/samples.tsv",
    output:
        expression="<results>/studies/{study}/mirna/expression.parquet",
        uncorrected="<results>/studies/{study}/mirna/uncorrected.parquet",
        samples="<results>/studies/{study}/mirna/samples.tsv",
        left_out="<results>/studies/{study}/mirna/left_out.tsv",
        notes="<results>/studies/{study}/mirna/notes/assembly.tsv",
    log:
        "<results>/logs/assemble_mirna/{study}.log",
    conda:
        ENV
    resources:
        **needs(memory=7),
    params:
        cohorts=planned("cohorts"),
        code=code_of("assemble_mirna"),
    script:
        "../scripts/assemble_mirna.py"


rule split_folds:
    """Held-out folds, stratified and grouped by patient."""
    input:
        samples="<results>/studies/{study}/samples.tsv",
    output:
        folds="<results>/studies/{study}/held_out/folds.tsv",
    log:
        "<results>/logs/split_folds/{study}.log",
    conda:
        ENV
    resources:
        **needs(memory=20),
    params:
        folds=lambda wildcards: len(plan(wildcards).folds),
        seed=SETTINGS["seed"],
        code=code_of("split_folds"),
    script:
        "../scripts/split_folds.py"
