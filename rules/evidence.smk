rule test_differences:
    """limma's moderated t under the design, for the case and for each class."""
    input:
        **CORRECTED,
    output:
        differential="<results>/studies/{study}/differential.tsv",
        markers="<results>/studies/{study}/markers.tsv",
        trend="<results>/studies/{study}/trend.tsv",
        notes="<results>/studies/{study}/notes/test_differences.tsv",
    log:
        "<results>/logs/test_differences/{study}.log",
    conda:
        ENV
    resources:
        **needs(memory=6),
    params:
        study=settings("case"),
        code=code_of("test_differences"),
    script:
        "../scripts/test_differences.py"


rule test_counts:
    """DESeq2's table under the design."""
    input:
        **CORRECTED,
        counts="<results>/studies/{study}/counts.parquet",
    output:
        table="<results>/studies/{study}/deseq2.tsv",
        notes="<results>/studies/{study}/notes/test_counts.tsv",
    log:
        "<results>/logs/test_counts/{study}.log",
    conda:
        ENV
    threads: threads_if_large(8)
    resources:
        **needs(memory=8, minutes=0.1),
    params:
        study=settings("case"),
        code=code_of("test_counts"),
    script:
        "../scripts/test_counts.py"


rule analyse_survival:
    """Survival by hub genes and by the groups of each signature."""
    input:
        expression=expand("<results>/cohorts/{cohort}/expression.parquet", cohort=survival_cohorts),
        samples=expand("<results>/cohorts/{cohort}/samples.tsv", cohort=survival_cohorts),
        follow_up=expand("<results>/cohorts/{cohort}/survival.tsv", cohort=survival_cohorts),
        study_samples="<results>/studies/{study}/samples.tsv",
        signatures=signature_files,
        scores=expand(
            "<results>/studies/{{study}}/held_out/{fold}/scores.parquet", fold=study_folds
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
        cohorts=survival_cohorts,
        study=settings("survival", "where"),
        gene_by_gene=lambda wildcards: plan(wildcards).short_signatures,
        seed=CONFIG.seed,
        code=code_of("analyse_survival"),
    script:
        "../scripts/analyse_survival.py"
