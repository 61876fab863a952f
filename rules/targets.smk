# What a study's report is made from.

MATRICES = ("expression.parquet", "uncorrected.parquet", "counts.parquet")


def has_classes(wildcards):
    """False for a study whose discovery found none."""
    if not plan(wildcards).discovers:
        return True
    with checkpoints.discover_classes.get(study=wildcards.study).output.labels.open() as labels:
        return len(labels.readlines()) > 1


def study_outputs(wildcards):
    """Every output of every job of the study, apart from the report's own."""
    study, files = plan(wildcards), []

    def add(rule, **values):
        files.extend(expand(list(map(str, rule.output)), **{"study": study.name, **values}))

    add(rules.record_sources)
    if study.discovers:
        add(rules.discover_classes)
    if not has_classes(wildcards):
        return files
    add(rules.assemble_study)
    add(rules.rank_genes, method=study.methods)
    for name in dict.fromkeys(step.kind.rule for step in study.steps):
        add(getattr(rules, RULE_OF[name, study.name]))
    add(rules.fit_model)
    add(rules.test_differences)
    if "deseq2" in study.methods:
        add(rules.test_counts)
    add(rules.evaluate_fold, fold=study.folds)
    add(rules.compare_methods)
    if study.collections:
        add(rules.score_gene_sets)
        add(getattr(rules, RULE_OF["enrich", study.name]))
        add(rules.run_gsea, collection=study.collections)
    if study.survival_cohorts:
        add(rules.analyse_survival)
    if study.validation_cohorts:
        add(rules.validate)
    if study.has_mirna:
        add(rules.assemble_mirna)
        add(rules.rank_genes, study=f"{study.name}/mirna", method="hssg")
        add(rules.build_network, study=f"{study.name}/mirna")
    if study.compares_layers:
        add(rules.select_mirna_in_folds)
        add(rules.cluster_layers, method=list(multiomics.METHODS))
        add(rules.tabulate_layers)
    return files


def study_tables(wildcards):
    tables = (path for path in study_outputs(wildcards) if not path.endswith(MATRICES))
    return [path for path in tables if Path(path).parent.name != "notes"]


def study_notes(wildcards):
    """What the steps had to say, from the reading of the files onwards."""
    study = plan(wildcards)
    notes = expand("<results>/notes/{owner}.tsv", owner=study.owners)
    if study.has_mirna:
        notes += expand("<results>/notes/mirna/{cohort}.tsv", cohort=study.cohorts)
    return notes + [path for path in study_outputs(wildcards) if Path(path).parent.name == "notes"]


def study_sources(wildcards):
    """Every file that the study reads, as owner/role: path."""
    return {
        f"{owner}/{role}": path
        for owner in plan(wildcards).owners
        for role, path in SOURCES.files(owner).items()
    }


def study_config(wildcards):
    study = plan(wildcards)
    return {
        "seed": CONFIG.seed,
        "cohorts": {name: CONFIG.cohorts[name].plain() for name in study.used_cohorts},
        "references": CONFIG.references.plain(),
        "studies": {study.name: study.settings.plain()},
    }
