rule score_gene_sets:
    """Every gene set's mean score, tested between samples under the design."""
    input:
        **CORRECTED,
        collections=collection_files,
    output:
        tests="<results>/studies/{study}/gene_set_tests.parquet",
        notes="<results>/studies/{study}/notes/score_gene_sets.tsv",
    log:
        "<results>/logs/score_gene_sets/{study}.log",
    conda:
        ENV
    resources:
        **needs(memory=6),
    params:
        code=code_of("score_gene_sets"),
    script:
        "../scripts/score_gene_sets.py"


# Over-representation of every signature, whole and by direction of change.
for name, signatures, studies in studies_alike("enrich", lambda study: study.signatures):

    rule:
        name:
            name
        input:
            signatures=signature_files,
            effects=gene_tests("differential.tsv"),
            collections=collection_files,
            set_tests="<results>/studies/{study}/gene_set_tests.parquet",
        output:
            all=in_study("enrichment/{signature}.tsv", signature=signatures),
            up=in_study("enrichment/up/{signature}.tsv", signature=signatures),
            down=in_study("enrichment/down/{signature}.tsv", signature=signatures),
            notes="<results>/studies/{study}/notes/enrichment.tsv",
        log:
            "<results>/logs/enrich/{study}.log",
        wildcard_constraints:
            study=studies,
        conda:
            ENV
        resources:
            **needs(memory=50),
        params:
            study=settings("enrichment", "outcome"),
            own=lambda wildcards: list(plan(wildcards).settings.signatures),
            code=code_of("enrich"),
        script:
            "../scripts/enrich.py"


rule run_gsea:
    """GSEA of one collection on the moderated t, or on Cox's z."""
    input:
        genes=gene_tests("markers.tsv"),
        collection="<results>/references/gene_sets/{collection}.parquet",
        set_tests="<results>/studies/{study}/gene_set_tests.parquet",
    output:
        table="<results>/studies/{study}/gsea/{collection}.tsv",
        running="<results>/studies/{study}/gsea/running/{collection}.tsv",
        classes="<results>/studies/{study}/gsea/classes/{collection}.tsv",
        notes="<results>/studies/{study}/notes/gsea_{collection}.tsv",
    log:
        "<results>/logs/run_gsea/{study}/{collection}.log",
    conda:
        ENV
    threads: lambda w: 1 if plan(w).settings.gsea.method == "permutation" else 8
    resources:
        **needs(memory=100, minutes=2),
    params:
        study=settings("gsea", "case", "outcome"),
        seed=CONFIG.seed,
        code=code_of("run_gsea"),
    script:
        "../scripts/run_gsea.py"
