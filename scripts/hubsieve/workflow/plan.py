"""What a study will run, given its inputs, and what it must skip."""

from pathlib import Path
from typing import NamedTuple

from hubsieve.rankings.registry import RANKINGS, chosen_methods
from hubsieve.report.subject import Subject
from hubsieve.settings.config import Config, faults_at
from hubsieve.settings.studies import StudySettings
from hubsieve.signatures.registry import Recipe, known_titles, signatures_of, steps_of

RESERVED = ("genes", "clinical", "elastic_net", "signed_mean", "label", "own", "best")


class Chosen(NamedTuple):
    """Settings as a rule's parameter. Snakemake notices changes only inside plain containers."""

    settings: StudySettings


class StudyPlan:
    def __init__(self, config: Config, name: str):
        self.name, self.seed = name, config.seed
        self.settings = study = config.studies[name]
        self.cohorts, self.validation_cohorts = study.cohorts, study.validation
        self.survival_cohorts = study.survival.cohorts or []
        self.endpoint = study.survival.endpoint
        self.used_cohorts = sorted({*study.cohorts, *study.validation, *self.survival_cohorts})
        self.simulated = any(config.cohorts[cohort].simulated for cohort in self.used_cohorts)
        cohorts, references = [config.cohorts[c] for c in study.cohorts], config.references
        self.discovers = study.discover is not None
        self.has_mirna = not study.outcome and all(cohort.mirna for cohort in cohorts)
        self.has_counts = all(cohort.may_have_counts for cohort in cohorts)
        self.has_ppi = references.ppi is not None
        self.collections = sorted(references.gene_sets)
        self.filters_by_go = study.ppi.enriched_only and "go_bp" in self.collections
        with faults_at(f"studies.{name}.methods"):
            self.wanted_methods = chosen_methods(study)
        with faults_at(f"studies.{name}.signatures"):
            _check_lists(study)
        self.methods = [m for m in self.wanted_methods if m != "deseq2" or self.has_counts]
        slow = study.held_out.slow_methods
        self.fold_methods = [m for m in self.methods if m != "deseq2" or slow]
        # Discovered classes have seen every sample, so no fold could be held out from them.
        folds = 0 if self.discovers or study.outcome else study.held_out.folds or 0
        self.folds = list(range(1, folds + 1))
        self.repeats = list(range(1, study.held_out.repeats + 1))
        self.in_series = any(name in members for members in config.series.values())
        self.is_screened = self.in_series or study.outcome is not None
        self.recipe = self._recipe(self.methods)
        self.fold_recipe = self._recipe(self.fold_methods)
        self.steps, self.signatures = steps_of(self.recipe), signatures_of(self.recipe)
        self.signature_rules = list(dict.fromkeys(step.kind.rule for step in self.steps))
        self.short_signatures = [name for step in self.steps for name in step.short]
        self.owners = [
            *(f"cohorts/{cohort}" for cohort in self.used_cohorts),
            *(f"gene_sets/{collection}" for collection in self.collections),
            *(["references/ppi"] if references.ppi else []),
            *(["references/symbols"] if references.symbols else []),
        ]

    def _recipe(self, methods: list[str]) -> Recipe:
        """With only the settings that its kinds of signature read."""
        whole = Recipe(self.settings, methods, self.has_ppi, self.seed)
        keys = {key for step in steps_of(whole) for key in step.kind.keys}
        return whole._replace(settings=self.settings.only(*keys))

    @property
    def subject(self) -> Subject:
        settings = self.settings.only(
            "label", "discover", "outcome", "case", "signatures", "cohorts", "survival"
        )
        return Subject(settings, self.simulated)

    @property
    def compares_layers(self) -> bool:
        return self.has_mirna and not self.discovers

    @property
    def skipped(self) -> list[str]:
        filter_wanted = self.has_ppi and self.settings.ppi.enriched_only
        reasons = {
            "DESeq2, as not every cohort has counts": self.methods != self.wanted_methods,
            "DESeq2 in the held-out folds, as held_out.slow_methods is off": self.folds
            and self.fold_methods != self.methods,
            "Protein hubs, as there is no references.ppi": not self.has_ppi,
            "The GO filter of the protein network, as no collection is named go_bp": filter_wanted
            and not self.filters_by_go,
            "Enrichment and GSEA, as there are no references.gene_sets": not self.collections,
            "Survival, as no cohort of the study has survival data": not self.survival_cohorts,
            "miRNA and multi-omics, as not every cohort has miRNA": not self.has_mirna
            and not self.settings.outcome,
            "Held-out accuracy and the multi-omics comparison, as discovered classes cannot "
            "validate anything": self.discovers,
        }
        return [reason for reason, holds in reasons.items() if holds]


def _check_lists(study: StudySettings) -> None:
    taken = {*known_titles(), *RANKINGS, *RESERVED}
    for name, own in study.signatures.items():
        if name.lower() in taken or name.endswith("_ppi_hubs"):
            raise ValueError(f"hubsieve uses the name {name} itself. Choose another.")
        if own.file and not Path(own.file).is_file():
            raise ValueError(f"the file {own.file} does not exist. Paths start at {Path.cwd()}.")
