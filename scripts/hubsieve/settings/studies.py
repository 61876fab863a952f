"""A study: one question, put to some cohorts."""

from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import Field, model_validator

from hubsieve.messages import listing
from hubsieve.settings.cohorts import CohortSettings
from hubsieve.settings.fields import Name, Names, Section, Text, Values, about, section, switchable
from hubsieve.settings.steps import (
    CoexpressionSettings,
    DiscoverySettings,
    Endpoint,
    EnrichmentSettings,
    GseaSettings,
    HeldOutSettings,
    NetworkSettings,
    OwnList,
    PanelSettings,
    ProteinSettings,
    SurvivalSettings,
)

CLASS_FOLDS, SURVIVAL_FOLDS = 3, 5


class StudySettings(Section):
    cohorts: Values = about("The cohorts to join.", [])
    each: Names | None = about("In place of cohorts: a study for each of these, or TCGA.", None)
    label: Text | None = about("The sample column that holds the classes.", None)
    discover: Annotated[DiscoverySettings | None, switchable(DiscoverySettings)] = about(
        "true or its details, in place of a label.", None
    )
    outcome: Endpoint | None = about("A survival endpoint, in place of a label.", None)
    where: dict[Text, Values] = about(
        "Keep the samples whose columns fit these case-blind glob patterns.", {}
    )
    case: Text | None = about("The positive class. By default the last.", None)
    order: Names | None = about("The classes in their order, for a trend and for figures.", None)
    batch: Text | None = about(
        "A sample column, or none. By default the cohort, unless that is the label.", None
    )
    covariates: Values = about("Sample columns that tests adjust for.", [])
    signatures: dict[Name, OwnList] = about("Your own gene lists, by name.", {})
    methods: Names | None = about("Rankings. By default all; hssg and fisher always run.", None)
    network: NetworkSettings = section(NetworkSettings)
    mirna_network: NetworkSettings = section(NetworkSettings)
    coexpression: Annotated[CoexpressionSettings | None, switchable(CoexpressionSettings)] = (
        section(CoexpressionSettings)
    )
    ppi: ProteinSettings = section(ProteinSettings)
    panel: PanelSettings = section(PanelSettings)
    held_out: HeldOutSettings = section(HeldOutSettings)
    enrichment: EnrichmentSettings = section(EnrichmentSettings)
    gsea: GseaSettings = section(GseaSettings)
    survival: SurvivalSettings = section(SurvivalSettings)
    validation: Values = Field(
        [], alias="validate", description="Independent cohorts to apply the signatures to."
    )
    validate_label: Text | None = about(
        "Their column of classes, if it is not named as the label.", None
    )

    @model_validator(mode="after")
    def _one_question(self) -> Self:
        self.require_one_of("label", "discover", "outcome")
        if self.order and not self.label:
            raise ValueError("`order` needs a `label`.")
        if bool(self.cohorts) == bool(self.each):
            raise ValueError("give either `cohorts` or `each`.")
        if len(set(self.cohorts)) < len(self.cohorts):
            raise ValueError(f"`cohorts` has a repeat: {listing(self.cohorts)}. Name each once.")
        if shared := set(self.validation) & set(self.cohorts):
            raise ValueError(f"`validate` has {listing(shared)} of the study, so not independent.")
        return self

    def only(self, *keys: str) -> Self:
        """With every other key blanked, so that a step cannot depend on it unnoticed."""
        return self.model_copy(update=dict.fromkeys(set(type(self).model_fields) - set(keys)))

    def completed(self, cohorts: Mapping[str, CohortSettings], in_series: bool = False) -> Self:
        """With its cohorts checked and sorted, and the defaults that depend on them."""
        followed = self.survival.cohorts or []
        if self.outcome:
            followed = [*self.validation] if in_series else [*self.cohorts, *self.validation]
        for name in (*self.cohorts, *self.validation, *followed):
            if name not in cohorts:
                raise ValueError(f"no cohort is named {name}. Use {listing(cohorts)}.")
        for name in followed:
            if cohorts[name].survival is None:
                raise ValueError(f"give the cohort {name} a `survival` table.")
        if self.outcome:
            followed = self.cohorts
        followed = followed or [name for name in self.cohorts if cohorts[name].survival]
        given = self.survival.covariates
        covariates = self.covariates
        if self.outcome and not covariates:  # Then both keys can mean only one thing.
            covariates = given or []
        survival = {
            "cohorts": sorted(followed),
            "endpoint": self.outcome or self.survival.endpoint,
            "covariates": self.covariates if given is None else given,
        }
        folds = self.held_out.folds or (SURVIVAL_FOLDS if self.outcome else CLASS_FOLDS)
        return self.model_copy(
            update={
                "held_out": self.held_out.model_copy(update={"folds": folds}),
                "cohorts": sorted(self.cohorts),
                "covariates": covariates,
                "validation": sorted(self.validation),
                "survival": self.survival.model_copy(update=survival),
            }
        )
