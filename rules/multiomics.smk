rule select_mirna_in_folds:
    """HSSG's choice of miRNAs without each fold."""
    input:
        expression="<results>/studies/{study}/mirna/uncorrected.parquet",
        samples="<results>/studies/{study}/mirna/samples.tsv",
        folds="<results>/studies/{study}/held_out/folds.tsv",
    output:
        genes="<results>/studies/{study}/mirna/held_out/genes.tsv",
    log:
        "<results>/logs/select_mirna_in_folds/{study}.log",
    conda:
        ENV
    resources:
        **needs(memory=10, minutes=0.5),
    params:
        study=setting("mirna_network"),
        seed=SETTINGS["seed"],
        code=code_of("select_mirna_in_folds", METHODS["hssg"].module),
    script:
        "../scripts/select_mirna_in_folds.py"


rule cluster_layers:
    """One multi-omics method on all features, on the selected ones, and held out."""
    input:
        expression="<results>/studies/{study}/uncorrected.parquet",
        samples="<results>/studies/{study}/samples.tsv",
        mirna_expression="<results>/studies/{study}/mirna/uncorrected.parquet",
        mirna_samples="<results>/studies/{study}/mirna/samples.tsv",
        selected=[
            "<results>/studies/{study}/signatures/hssg_modules.tsv",
            "<results>/studies/{study}/mirna/signatures/hssg_modules.tsv",
        ],
        folds="<results>/studies/{study}/held_out/folds.tsv",
        fold_genes=each("<results>/studies/{study}/held_out/{fold}/genes.tsv", fold="folds"),
        fold_mirnas="<results>/studies/{study}/mirna/held_out/genes.tsv",
    output:
        accuracy="<results>/studies/{study}/multiomics/{method}/accuracy.tsv",
        clusters="<results>/studies/{study}/multiomics/{method}/clusters.tsv",
    log:
        "<results>/logs/cluster_layers/{study}/{method}.log",
    conda:
        ENV
    resources:
        **needs(memory=7, minutes=0.2, pair_bytes=50),
    params:
        seed=SETTINGS["seed"],
        code=lambda wildcards: code_of("cluster_layers", multiomics.module_of(wildcards.method)),
    script:
        "../scripts/cluster_layers.py"


rule tabulate_layers:
    """The five methods in one table, and the consensus matrix of the selected features."""
    input:
        expression="<results>/studies/{study}/uncorrected.parquet",
        samples="<results>/studies/{study}/samples.tsv",
        mirna_expression="<results>/studies/{study}/mirna/uncorrected.parquet",
        mirna_samples="<results>/studies/{study}/mirna/samples.tsv",
        selected=[
            "<results>/studies/{study}/signatures/hssg_modules.tsv",
            "<results>/studies/{study}/mirna/signatures/hssg_modules.tsv",
        ],
        accuracy=expand(
            "<results>/studies/{{study}}/multiomics/{m}/accuracy.tsv", m=multiomics.METHODS
        ),
        clusters=expand(
            "<results>/studies/{{study}}/multiomics/{m}/clusters.tsv", m=multiomics.METHODS
        ),
    output:
        accuracy="<results>/studies/{study}/multiomics/accuracy.tsv",
        clusters="<results>/studies/{study}/multiomics/clusters.tsv",
        consensus="<results>/studies/{study}/multiomics/consensus.parquet",
    log:
        "<results>/logs/tabulate_layers/{study}.log",
    conda:
        ENV
    resources:
        **needs(memory=5, minutes=0.1, pair_bytes=50),
    params:
        seed=SETTINGS["seed"],
        code=code_of("tabulate_layers"),
    script:
        "../scripts/tabulate_layers.py"
