rule read_cohort:
    """A cohort's RNA, samples and follow-up in the common form."""
    input:
        folder_members("expression", "counts"),
        unpack(cohort_files("expression", "series", "counts", "annotation", "samples", "survival")),
        symbols=symbol_table,
    output:
        expression="<results>/cohorts/{cohort}/expression.parquet",
        counts="<results>/cohorts/{cohort}/counts.parquet",
        samples="<results>/cohorts/{cohort}/samples.tsv",
        survival="<results>/cohorts/{cohort}/survival.tsv",
        notes="<results>/notes/cohorts/{cohort}.tsv",
    log:
        "<results>/logs/read_cohort/{cohort}.log",
    conda:
        ENV
    resources:
        **needs(memory=10),
    params:
        settings=cohort_settings,
        code=code_of("read_cohort"),
    script:
        "../scripts/read_cohort.py"


rule read_mirna:
    """A cohort's miRNA in the common form."""
    input:
        folder_members("mirna"),
        unpack(cohort_files("mirna", "samples")),
        cohort="<results>/cohorts/{cohort}/samples.tsv",
    output:
        expression="<results>/cohorts/{cohort}/mirna/expression.parquet",
        samples="<results>/cohorts/{cohort}/mirna/samples.tsv",
        notes="<results>/notes/mirna/{cohort}.tsv",
    log:
        "<results>/logs/read_mirna/{cohort}.log",
    conda:
        ENV
    resources:
        **needs(memory=10),
    params:
        settings=lambda wildcards: {"mirna": CONFIG.cohorts[wildcards.cohort].mirna},
        code=code_of("read_mirna"),
    script:
        "../scripts/read_mirna.py"


rule list_fields:
    """A cohort's sample fields and their values, with YAML to paste."""
    input:
        unpack(cohort_files("series", "samples")),
    output:
        text="<results>/cohorts/{cohort}/fields.txt",
    log:
        "<results>/logs/list_fields/{cohort}.log",
    localrule: True
    conda:
        ENV
    resources:
        **needs(memory=5),
    params:
        settings=cohort_settings,
        code=code_of("list_fields"),
    script:
        "../scripts/list_fields.py"
