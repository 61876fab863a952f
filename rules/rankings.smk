rule rank_genes:
    """Every gene with a score, by one method."""
    input:
        expression="<results>/studies/{study}/expression.parquet",
        samples="<results>/studies/{study}/samples.tsv",
        counts=lambda w: (
            expand("<results>/studies/{study}/counts.parquet", **w) if w.method == "deseq2" else []
        ),
    output:
        ranking="<results>/studies/{study}/rankings/{method}.tsv",
        notes="<results>/studies/{study}/notes/ranking_{method}.tsv",
    log:
        "<results>/logs/rank_genes/{study}/{method}.log",
    benchmark:
        "<results>/benchmarks/rank_genes/{study}/{method}.txt"
    wildcard_constraints:
        study=STUDY_OR_LAYER,
    priority: 1  # The longest jobs start first.
    conda:
        ENV
    threads: threads_if_large(lambda wildcards: METHODS[wildcards.method].threads)
    resources:
        **needs(memory=8, minutes=0.1, pair_bytes=22),
    params:
        seed=SETTINGS["seed"],
        code=lambda wildcards: code_of("rank_genes", METHODS[wildcards.method].module),
    script:
        "../scripts/rank_genes.py"


rule test_differences:
    """limma's moderated t of the case against the other classes."""
    input:
        expression="<results>/studies/{study}/expression.parquet",
        samples="<results>/studies/{study}/samples.tsv",
    output:
        table="<results>/studies/{study}/differential.tsv",
    log:
        "<results>/logs/test_differences/{study}.log",
    conda:
        ENV
    resources:
        **needs(memory=4),
    params:
        study=setting("case"),
        code=code_of("test_differences"),
    script:
        "../scripts/test_differences.py"
