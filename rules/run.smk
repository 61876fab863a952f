rule record_sources:
    """The settings, versions and input checksums behind a study, and how its genes match."""
    input:
        files=lambda wildcards: list(study_sources(wildcards).values()),
        expression=expand("<results>/cohorts/{cohort}/expression.parquet", cohort=study_cohorts),
        collections=collection_files,
        interactions=["<results>/references/ppi.parquet"] if CONFIG.references.ppi else [],
    output:
        record="<results>/studies/{study}/provenance.json",
        notes="<results>/studies/{study}/notes/sources.tsv",
    log:
        "<results>/logs/record_sources/{study}.log",
    conda:
        ENV
    resources:
        **needs(memory=1),
    params:
        roles=lambda wildcards: list(study_sources(wildcards)),
        config=study_config,
        versions=versions(),
        code=code_of("record_sources"),
    script:
        "../scripts/record_sources.py"


rule record_run:
    """The whole resolved config, with the versions and every study's input checksums."""
    input:
        expand("<results>/studies/{study}/provenance.json", study=PLANS),
    output:
        record="<results>/run.json",
    log:
        "<results>/logs/record_run.log",
    localrule: True
    conda:
        ENV
    resources:
        **needs(memory=0),
    params:
        config=CONFIG.plain(),
        versions=versions(),
        code=code_of("record_run"),
    script:
        "../scripts/record_run.py"


rule write_index:
    """The studies and series side by side."""
    input:
        summaries=[
            *expand("<results>/studies/{study}/summary.json", study=PLANS),
            *expand("<results>/across/{series}/summary.json", series=CONFIG.series),
        ],
        cohorts=expand("<results>/cohorts/{cohort}/samples.tsv", cohort=CONFIG.cohorts),
    output:
        page="<results>/index.html",
    log:
        "<results>/logs/write_index.log",
    localrule: True
    conda:
        ENV
    resources:
        **needs(memory=0),
    params:
        code=code_of("write_index", "hubsieve.report.page"),
    script:
        "../scripts/write_index.py"
