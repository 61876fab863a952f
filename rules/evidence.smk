rule test_differences:
    """limma's moderated t under the design, for the case and for each class."""
    input:
        **CORRECTED,
    output:
        differential="<results>/studies/{study}/differential.tsv",
        markers="<results>/studies/{study}/markers.tsv",
        heatmap="<results>/studies/{study}/marker_heatmap.parquet",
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


rule describe_modules:
    """The modules' names, traits, protein support, preservation and wiring."""
    input:
        unpack(protein_files),
        **CORRECTED,
        samples="<results>/studies/{study}/samples.tsv",
        members="<results>/studies/{study}/coexpression/found/genes.tsv",
        modules="<results>/studies/{study}/coexpression/found/modules.tsv",
        edges="<results>/studies/{study}/coexpression/edges.tsv",
        collections=collection_files,
        new_expression=expand(
            "<results>/cohorts/{cohort}/expression.parquet", cohort=validation_cohorts
        ),
        new_samples=expand("<results>/cohorts/{cohort}/samples.tsv", cohort=validation_cohorts),
        followed=expand("<results>/cohorts/{cohort}/expression.parquet", cohort=followed_cohorts),
        patients=branch(
            lambda w: bool(followed_cohorts(w)),
            then="<results>/studies/{study}/survival/patients.tsv",
        ),
    output:
        genes="<results>/studies/{study}/coexpression/genes.tsv",
        modules="<results>/studies/{study}/coexpression/modules.tsv",
        eigengenes="<results>/studies/{study}/coexpression/eigengenes.tsv",
        traits="<results>/studies/{study}/coexpression/traits.tsv",
        preservation="<results>/studies/{study}/coexpression/preservation.tsv",
        wiring="<results>/studies/{study}/coexpression/wiring.tsv",
        graph="<results>/studies/{study}/coexpression/network.graphml",
        notes="<results>/studies/{study}/notes/describe_modules.tsv",
    log:
        "<results>/logs/describe_modules/{study}.log",
    conda:
        ENV
    resources:
        **needs(memory=6, pair_bytes=12),
    params:
        cohorts=followed_cohorts,
        study=settings("label", "discover", "outcome", "case", "where"),
        endpoint=lambda wildcards: plan(wildcards).endpoint,
        seed=CONFIG.seed,
        code=code_of("describe_modules"),
    script:
        "../scripts/describe_modules.py"


rule assess_lists:
    """The user's signatures by class, and among random lists of their size."""
    input:
        **UNCORRECTED,
        lists=own_lists,
        folds="<results>/studies/{study}/held_out/folds.tsv",
    output:
        levels="<results>/studies/{study}/lists/values.tsv",
        draws="<results>/studies/{study}/lists/random_draws.tsv",
        standing="<results>/studies/{study}/lists/random_lists.tsv",
        notes="<results>/studies/{study}/notes/assess_lists.tsv",
    log:
        "<results>/logs/assess_lists/{study}.log",
    conda:
        ENV
    resources:
        **needs(memory=6),
    params:
        seed=CONFIG.seed,
        code=code_of("assess_lists"),
    script:
        "../scripts/assess_lists.py"
