import sys

from hubsieve.multiomics import registry as multiomics
from hubsieve.rankings.registry import METHODS
from hubsieve.report.captions import CAPTIONS
from hubsieve.workflow.fingerprint import code_of
from hubsieve.workflow.plan import StudyPlan
from hubsieve.workflow.provenance import versions
from hubsieve.workflow.resources import megabytes, needs
from hubsieve.workflow.input_files import EXAMPLE_FILES

ENV = "../envs/hubsieve.yaml"
PLANS = {name: StudyPlan(CONFIG, name) for name in SETTINGS["studies"]}
# The miRNA layer of study x is the study x/mirna, and goes through the same rules.
STUDY_OR_LAYER = r"[^/]+(/mirna)?"


wildcard_constraints:
    cohort=r"[^/]+",
    study=r"[^/]+",
    collection=r"[^/]+",
    method=r"[a-z0-9_]+",
    signature=r"[a-z0-9_]+",
    fold=r"\d+",


def plan(wildcards):
    return PLANS[Path(wildcards.study).parts[0]]


def setting(*keys):
    """Some of a study's settings as a rule's parameter, so that only they can rerun it."""
    return lambda wildcards: {k: v for k, v in plan(wildcards).settings.items() if k in keys}


def network_settings(wildcards):
    is_mirna = wildcards.study not in PLANS
    return plan(wildcards).settings["mirna_network" if is_mirna else "network"]


def planned(attribute):
    return lambda wildcards: getattr(plan(wildcards), attribute)


def each(pattern, **attributes):
    """A path for each item of a list in the study's plan, as in each(path, method="methods")."""

    def paths(wildcards):
        lists = {
            name: getattr(plan(wildcards), attribute) for name, attribute in attributes.items()
        }
        return expand(pattern, **{**wildcards, **lists})

    return paths


def only_if(attribute, path):
    return lambda wildcards: (
        expand(path, **wildcards) if getattr(plan(wildcards), attribute) else []
    )


def threads_if_large(most):
    """On a small input or a small machine, jobs side by side use the cores better than threads."""

    def threads(wildcards, input):
        limit = most(wildcards) if callable(most) else most
        size = megabytes([path for path in input if Path(path).exists()])
        return limit if size > 30 and (workflow.resource_settings.cores or limit) > 2 else 1

    return threads


def is_structured(wildcards):
    """False for a study whose discovery found no classes."""
    if not plan(wildcards).discovers:
        return True
    with checkpoints.discover_classes.get(study=wildcards.study).output.labels.open() as labels:
        return len(labels.readlines()) > 1


def study_tables(wildcards):
    tables = plan(wildcards).tables(is_structured(wildcards))
    return [f"<results>/studies/{wildcards.study}/{table}" for table in tables]


def study_notes(wildcards):
    return [f"<results>/{path}" for path in plan(wildcards).notes(is_structured(wildcards))]


def study_sources(wildcards):
    """Every file that the study reads, as owner/role: path."""
    return {
        f"{owner}/{role}": path
        for owner in plan(wildcards).owners
        for role, path in SOURCES.files(owner).items()
    }


def study_config(wildcards):
    return {
        "seed": SETTINGS["seed"],
        "cohorts": {name: SETTINGS["cohorts"][name] for name in plan(wildcards).used_cohorts},
        "references": SETTINGS["references"],
        "studies": {wildcards.study: plan(wildcards).settings},
    }
