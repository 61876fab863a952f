# RNA and miRNA before batch correction, and the features that HSSG selects in each.
LAYERS = UNCORRECTED | {
    "mirna_expression": "<results>/studies/{study}/mirna/uncorrected.parquet",
    "mirna_design": "<results>/studies/{study}/mirna/design.tsv",
    "mirna_genes": "<results>/studies/{study}/mirna/genes.tsv",
    "selected": [
        "<results>/studies/{study}/signatures/hssg_modules.tsv",
        "<results>/studies/{study}/mirna/signatures/hssg_modules.tsv",
    ],
}


rule select_mirna_in_folds:
    """HSSG's choice of miRNAs without each fold."""
    input:
        expression="<results>/studies/{study}/mirna/uncorrected.parquet",
        design="<results>/studies/{study}/mirna/design.tsv",
        genes="<results>/studies/{study}/mirna/genes.tsv",
        folds="<results>/studies/{study}/held_out/folds.tsv",
    output:
        chosen="<results>/studies/{study}/mirna/held_out/genes.tsv",
        notes="<results>/studies/{study}/notes/select_mirna_in_folds.tsv",
    log:
        "<results>/logs/select_mirna_in_folds/{study}.log",
    priority: 1
    conda:
        ENV
    resources:
        **needs(memory=10, minutes=0.5),
    params:
        study=settings("mirna_network"),
        seed=CONFIG.seed,
        code=code_of("select_mirna_in_folds", METHODS["hssg"].module),
    script:
        "../scripts/select_mirna_in_folds.py"


rule cluster_layers:
    """One multi-omics method on all features, on the selected ones, and held out."""
    input:
        **LAYERS,
        folds="<results>/studies/{study}/held_out/folds.tsv",
        fold_genes=expand("<results>/studies/{{study}}/held_out/{fold}/genes.tsv", fold=study_folds),
        fold_mirnas="<results>/studies/{study}/mirna/held_out/genes.tsv",
    output:
        accuracy="<results>/studies/{study}/multiomics/{method}/accuracy.tsv",
        clusters="<results>/studies/{study}/multiomics/{method}/clusters.tsv",
        notes="<results>/studies/{study}/notes/multiomics_{method}.tsv",
    log:
        "<results>/logs/cluster_layers/{study}/{method}.log",
    priority: 1
    conda:
        ENV
    resources:
        **needs(memory=7, minutes=0.2, pair_bytes=50),
    params:
        seed=CONFIG.seed,
        code=lambda wildcards: code_of("cluster_layers", multiomics.module_of(wildcards.method)),
    script:
        "../scripts/cluster_layers.py"


rule resample_layers:
    """The consensus matrix of the selected features."""
    input:
        **LAYERS,
    output:
        consensus="<results>/studies/{study}/multiomics/consensus.parquet",
    log:
        "<results>/logs/resample_layers/{study}.log",
    conda:
        ENV
    resources:
        **needs(memory=5, minutes=0.1, pair_bytes=50),
    params:
        seed=CONFIG.seed,
        code=code_of("resample_layers"),
    script:
        "../scripts/resample_layers.py"


rule tabulate_layers:
    """The five methods in one table."""
    input:
        accuracy=expand(
            "<results>/studies/{{study}}/multiomics/{m}/accuracy.tsv", m=multiomics.METHODS
        ),
        clusters=expand(
            "<results>/studies/{{study}}/multiomics/{m}/clusters.tsv", m=multiomics.METHODS
        ),
    output:
        accuracy="<results>/studies/{study}/multiomics/accuracy.tsv",
        clusters="<results>/studies/{study}/multiomics/clusters.tsv",
        notes="<results>/studies/{study}/notes/tabulate_layers.tsv",
    log:
        "<results>/logs/tabulate_layers/{study}.log",
    conda:
        ENV
    resources:
        **needs(memory=20),
    params:
        code=code_of("tabulate_layers"),
    script:
        "../scripts/tabulate_layers.py"
