rule rank_genes:
    """Every gene with a score, by one method."""
    input:
        **CORRECTED,
        counts=branch(
            lambda w: w.method == "deseq2", then="<results>/studies/{study}/counts.parquet"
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
    priority: 1  # Long jobs, and those that they wait for, start first.
    conda:
        ENV
    threads: threads_if_large(lambda wildcards: RANKINGS[wildcards.method].threads)
    resources:
        **needs(memory=8, minutes=0.1, pair_bytes=22),
    params:
        seed=CONFIG.seed,
        code=lambda wildcards: code_of("rank_genes", RANKINGS[wildcards.method].module),
    script:
        "../scripts/rank_genes.py"
