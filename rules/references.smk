rule read_symbols:
    """HGNC's current symbol for every name that it knows."""
    input:
        unpack(lambda wildcards: SOURCES.files("references/symbols")),
    output:
        table="<results>/references/symbols.parquet",
        notes="<results>/notes/references/symbols.tsv",
    log:
        "<results>/logs/read_symbols.log",
    conda:
        ENV
    resources:
        **needs(memory=30),
    params:
        code=code_of("read_symbols"),
    script:
        "../scripts/read_symbols.py"


rule read_gene_sets:
    """One collection of gene sets."""
    input:
        unpack(lambda wildcards: SOURCES.files(f"gene_sets/{wildcards.collection}")),
        symbols=symbol_table,
    output:
        table="<results>/references/gene_sets/{collection}.parquet",
        notes="<results>/notes/gene_sets/{collection}.tsv",
    log:
        "<results>/logs/read_gene_sets/{collection}.log",
    conda:
        ENV
    resources:
        **needs(memory=50),
    params:
        code=code_of("read_gene_sets"),
    script:
        "../scripts/read_gene_sets.py"


rule read_interactions:
    """The protein network."""
    input:
        unpack(lambda wildcards: SOURCES.files("references/ppi")),
        symbols=symbol_table,
    output:
        table="<results>/references/ppi.parquet",
        notes="<results>/notes/references/ppi.tsv",
    log:
        "<results>/logs/read_interactions.log",
    conda:
        ENV
    resources:
        **needs(memory=15),
    params:
        min_score=lambda wildcards: CONFIG.references.ppi.score_floor,
        code=code_of("read_interactions"),
    script:
        "../scripts/read_interactions.py"
