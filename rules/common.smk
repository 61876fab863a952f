import re
import sys

from hubsieve.multiomics import registry as multiomics
from hubsieve.rankings.registry import METHODS, RANKINGS
from hubsieve.report.captions import CAPTIONS
from hubsieve.signatures.registry import KINDS
from hubsieve.workflow.fingerprint import code_of
from hubsieve.workflow.input_files import EXAMPLE_FILES
from hubsieve.workflow.plan import Chosen
from hubsieve.workflow.provenance import versions
from hubsieve.workflow.resources import megabytes, needs

RULE_OF = {}
STUDY = "<results>/studies/{{study}}/{path}"
ENV = "../envs/hubsieve.yaml"
# The miRNA layer of study x is the study x/mirna, and goes through the same rules.
STUDY_OR_LAYER = r"[^/]+(/mirna)?"
# A study's values with their design: after batch correction, and before it.
CORRECTED = {
    "expression": "<results>/studies/{study}/expression.parquet",
    "design": "<results>/studies/{study}/design.tsv",
    "genes": "<results>/studies/{study}/genes.tsv",
}
UNCORRECTED = CORRECTED | {"expression": "<results>/studies/{study}/uncorrected.parquet"}


wildcard_constraints:
    cohort=r"[^/]+",
    study=r"[^/]+",
    collection=r"[^/]+",
    method=r"[a-z0-9_]+",
    fold=r"\d+",
    repeat=r"\d+",


def plan(wildcards):
    return PLANS[Path(wildcards.study).parts[0]]


def settings(*keys):
    """Some of a study's settings as a rule's parameter, so that only they can rerun it."""

    def chosen(wildcards):
        study = plan(wildcards).settings
        if wildcards.study not in PLANS:
            study = study.model_copy(update={"network": study.mirna_network})
        return Chosen(study.only(*keys))

    return chosen


def study_cohorts(wildcards):
    return plan(wildcards).cohorts


def survival_cohorts(wildcards):
    return plan(wildcards).survival_cohorts


def followed_cohorts(wildcards):
    """Those in which a study of classes looks at survival."""
    return [] if plan(wildcards).settings.outcome else plan(wildcards).survival_cohorts


def validation_cohorts(wildcards):
    return plan(wildcards).validation_cohorts


def question_settings(wildcards):
    """All that decides a study's samples and design."""
    keys = ["label", "discover", "outcome", "order", "where", "batch", "covariates"]
    if plan(wildcards).settings.outcome:
        keys.append("survival")
    return settings(*keys)(wildcards)


def study_folds(wildcards):
    return plan(wildcards).folds


def outcome_files(wildcards):
    """Follow-up, where survival is the outcome."""
    cohorts = plan(wildcards).cohorts if plan(wildcards).settings.outcome else []
    return expand("<results>/cohorts/{cohort}/survival.tsv", cohort=cohorts)


def gene_tests(of_classes):
    def table(wildcards):
        name = "prognosis/genes.tsv" if plan(wildcards).settings.outcome else of_classes
        return STUDY.format(path=name)

    return table


def collection_files(wildcards):
    collections = plan(wildcards).collections
    return expand("<results>/references/gene_sets/{name}.parquet", name=collections)


def signature_files(wildcards):
    names = list(plan(wildcards).signatures)
    return expand("<results>/studies/{{study}}/signatures/{name}.tsv", name=names)


def list_files(wildcards):
    return [own.file for own in plan(wildcards).settings.signatures.values() if own.file]


def own_lists(wildcards):
    return (
        "<results>/studies/{study}/lists/genes.tsv" if plan(wildcards).settings.signatures else []
    )


def protein_files(wildcards):
    study = plan(wildcards)
    processes = "<results>/references/gene_sets/go_bp.parquet"
    return {
        "interactions": "<results>/references/ppi.parquet" if study.has_ppi else [],
        "processes": processes if study.has_ppi and study.filters_by_go else [],
    }


def kind_inputs(kind):
    """What a kind of signature asks for in its entry."""

    def files(wildcards):
        study = plan(wildcards)
        steps = [step for step in study.steps if step.kind is kind]
        rankings = [method for step in steps for method in step.rankings]
        earlier = steps[0].earlier(study.recipe)
        return {
            **(CORRECTED if kind.values else {"genes": CORRECTED["genes"]}),
            **(protein_files(wildcards) if kind.proteins else {}),
            "lists": own_lists(wildcards) if kind.own else [],
            "rankings": expand("<results>/studies/{{study}}/rankings/{m}.tsv", m=rankings),
            "signatures": expand("<results>/studies/{{study}}/signatures/{s}.tsv", s=earlier),
        }

    return files


def studies_alike(name, items_of):
    """For a job that writes a file for each of a study's items, such as its signatures.

    Starting a job costs more than most of these files do, but a rule's outputs are fixed. So the
    studies with the same items share a rule. This gives its name, the items and a pattern of them.
    """
    groups = {}
    for study in PLANS.values():
        if items := tuple(items_of(study)):
            groups.setdefault(items, []).append(study.name)
    for number, (items, studies) in enumerate(groups.items(), start=1):
        for study in studies:
            RULE_OF[name, study] = name if number == 1 else f"{name}_{number}"
        yield RULE_OF[name, study], list(items), f"({'|'.join(map(re.escape, studies))})"


def in_study(*patterns, **items):
    return [STUDY.format(path=path) for path in expand(patterns, **items)]


def fold_code(script):
    """A fold loads every ranking and kind of signature by name."""

    def code(wildcards):
        study = plan(wildcards)
        modules = [RANKINGS[method].module for method in study.fold_methods]
        return code_of(script, *modules, *(step.kind.module for step in study.steps))

    return code


def threads_if_large(most):
    """On a small input or a small machine, jobs side by side use the cores better than threads."""

    def threads(wildcards, input):
        limit = most(wildcards) if callable(most) else most
        if limit == 1 or (workflow.resource_settings.cores or limit) <= 2:
            return 1
        return limit if megabytes([path for path in input if Path(path).exists()]) > 30 else 1

    return threads
