rule build_network:
    """HSSG's gene count, network, hubs and modules."""
    input:
        expression="<results>/studies/{study}/expression.parquet",
        samples="<results>/studies/{study}/samples.tsv",
        ranking="<results>/studies/{study}/rankings/hssg.tsv",
    output:
        genes="<results>/studies/{study}/network/genes.tsv",
        modules="<results>/studies/{study}/network/modules.tsv",
        summary="<results>/studies/{study}/network/summary.tsv",
        edges="<results>/studies/{study}/network/edges.tsv",
        hssg_top="<results>/studies/{study}/signatures/hssg_top.tsv",
        hssg_hubs="<results>/studies/{study}/signatures/hssg_hubs.tsv",
        hssg_modules="<results>/studies/{study}/signatures/hssg_modules.tsv",
        notes="<results>/studies/{study}/notes/network.tsv",
    log:
        "<results>/logs/build_network/{study}.log",
    wildcard_constraints:
        study=STUDY_OR_LAYER,
    priority: 1
    conda:
        ENV
    threads: threads_if_large(8)
    resources:
        **needs(memory=4, minutes=0.1, base_mb=1200),
    params:
        network=network_settings,
        seed=SETTINGS["seed"],
        code=code_of("build_network"),
    script:
        "../scripts/build_network.py"


rule take_top:
    """The top of a ranking as a signature."""
    input:
        ranking="<results>/studies/{study}/rankings/{method}.tsv",
        hubs=lambda w: (
            expand("<results>/studies/{study}/signatures/hssg_hubs.tsv", **w)
            if w.method == "limma"
            else []
        ),
    output:
        signature="<results>/studies/{study}/signatures/{method}_top.tsv",
    log:
        "<results>/logs/take_top/{study}/{method}.log",
    wildcard_constraints:
        method="fisher|limma",
    conda:
        ENV
    resources:
        **needs(memory=20),
    params:
        top=lambda wildcards: plan(wildcards).settings["ppi"]["top"],
        code=code_of("take_top"),
    script:
        "../scripts/take_top.py"


rule find_protein_hubs:
    """A ranking's top genes through the GO filter and the protein network to its hubs."""
    input:
        ranking="<results>/studies/{study}/rankings/{method}.tsv",
        background="<results>/studies/{study}/rankings/hssg.tsv",
        interactions=only_if("has_ppi", "<results>/references/ppi.parquet"),
        processes=only_if("filters_by_go", "<results>/references/gene_sets/go_bp.parquet"),
    output:
        hubs="<results>/studies/{study}/ppi/{method}/hubs.tsv",
        edges="<results>/studies/{study}/ppi/{method}/edges.tsv",
        signature="<results>/studies/{study}/signatures/{method}_ppi_hubs.tsv",
        notes="<results>/studies/{study}/notes/ppi_{method}.tsv",
    log:
        "<results>/logs/find_protein_hubs/{study}/{method}.log",
    conda:
        ENV
    resources:
        **needs(memory=100, minutes=1),
    params:
        study=setting("ppi"),
        seed=SETTINGS["seed"],
        code=code_of("find_protein_hubs"),
    script:
        "../scripts/find_protein_hubs.py"


rule fit_panel:
    """A small panel of genes and its classifier."""
    input:
        expression="<results>/studies/{study}/expression.parquet",
        samples="<results>/studies/{study}/samples.tsv",
    output:
        signature="<results>/studies/{study}/signatures/panel.tsv",
        classifier="<results>/studies/{study}/panel/classifier.tsv",
    log:
        "<results>/logs/fit_panel/{study}.log",
    conda:
        ENV
    resources:
        **needs(memory=5),
    params:
        study=setting("panel"),
        seed=SETTINGS["seed"],
        code=code_of("fit_panel"),
    script:
        "../scripts/fit_panel.py"
