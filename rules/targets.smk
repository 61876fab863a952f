# What the reports of studies and series are made from.

MATRICES = ("expression.parquet", "uncorrected.parquet", "counts.parquet")


def has_rows(table):
    with table.open() as lines:
        return len(lines.readlines()) > 1


def is_blocked(study):
    """Whether its samples cannot answer its question, as with too few deaths."""
    if not study.is_screened:
        return False
    return has_rows(checkpoints.screen_study.get(study=study.name).output.obstacle)


def is_answered(study):
    if is_blocked(study):
        return False
    if not study.discovers:
        return True
    return has_rows(checkpoints.discover_classes.get(study=study.name).output.labels)


def study_jobs(study):
    """What the study runs before its report, with the values of the other wildcards."""
    yield rules.record_sources, {}
    if study.is_screened:
        yield rules.screen_study, {}
    if study.discovers and not is_blocked(study):
        yield rules.discover_classes, {}
    if not is_answered(study):
        return
    yield rules.assemble_study, {}
    yield rules.rank_genes, {"method": study.methods}
    if study.settings.signatures:
        yield rules.match_lists, {}
    for name in study.signature_rules:
        yield getattr(rules, RULE_OF[name, study.name]), {}
    yield rules.fit_model, {}
    yield from risk_jobs(study) if study.settings.outcome else class_jobs(study)
    if study.settings.coexpression:
        yield rules.describe_modules, {}
    if study.collections:
        yield rules.score_gene_sets, {}
        yield getattr(rules, RULE_OF["enrich", study.name]), {}
        yield rules.run_gsea, {"collection": study.collections}


def risk_jobs(study):
    yield rules.test_hazards, {}
    yield rules.evaluate_risks, {"repeat": study.repeats}
    yield rules.assess_risks, {}


def class_jobs(study):
    yield rules.test_differences, {}
    if "deseq2" in study.methods:
        yield rules.test_counts, {}
    yield rules.evaluate_fold, {"fold": study.folds}
    yield rules.compare_methods, {}
    if study.settings.signatures and study.folds:
        yield rules.assess_lists, {}
    if study.survival_cohorts:
        yield rules.analyse_survival, {}
    if study.validation_cohorts:
        yield rules.validate, {}
    if study.has_mirna:
        layer = {"study": f"{study.name}/mirna"}
        yield rules.assemble_mirna, {}
        yield rules.rank_genes, layer | {"method": "hssg"}
        yield rules.build_network, layer
    if study.compares_layers:
        yield rules.select_mirna_in_folds, {}
        yield rules.cluster_layers, {"method": list(multiomics.METHODS)}
        yield rules.resample_layers, {}
        yield rules.tabulate_layers, {}


def study_outputs(wildcards):
    return [
        path
        for step, values in study_jobs(plan(wildcards))
        for path in expand(list(map(str, step.output)), **{"study": wildcards.study, **values})
    ]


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


def members(wildcards):
    return [PLANS[name] for name in CONFIG.series[wildcards.series]]


def member_summaries(wildcards):
    return expand("<results>/studies/{study}/summary.json", study=CONFIG.series[wildcards.series])


def member_tables(wildcards):
    answered = [study for study in members(wildcards) if is_answered(study)]
    files = [(study.name, "obstacle.tsv") for study in members(wildcards)]
    files += [(study.name, path) for study in answered for path in answer_files(study)]
    return [f"<results>/studies/{study}/{path}" for study, path in files]
