"""What a study's question makes of its samples, before any value is read."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from hubsieve.cohorts.barcodes import as_barcode
from hubsieve.files.rows import plain
from hubsieve.settings.studies import StudySettings
from hubsieve.studies import selection
from hubsieve.studies.adjustment import covariate_terms, learn_covariates
from hubsieve.studies.covariates import Covariate
from hubsieve.studies.design import COVARIATE, Design
from hubsieve.studies.outcomes import apply_follow_up, keep_one_per_patient

OWN_COLUMNS = ("label", "batch", "repeat_of")


@dataclass(frozen=True)
class Question:
    samples: pd.DataFrame  # All of the cohorts'; `left_out` gives the reason for those not taken.
    covariates: list[Covariate]
    settings: StudySettings

    def check(self) -> None:
        """That the samples still taken can answer. Classes that are too small go."""
        if self.settings.label:
            selection.apply_label(self.samples, self.samples["label"], self.settings.label)
        if self.settings.outcome:
            keep_one_per_patient(self.samples)

    def design(self) -> Design:
        kept = selection.taken(self.samples)
        terms = covariate_terms(kept, self.covariates)
        terms = terms.loc[:, terms.nunique() > 1].add_prefix(COVARIATE)
        outcome = ["time", "event"] if self.settings.outcome else ["label"]
        table = kept[["patient", "batch", *outcome]].join(terms)
        if self.settings.order:
            table["order"] = selection.places_in_order(kept["label"], self.settings.order)
        return Design.from_table(table)


def pose(
    tables: Mapping[str, pd.DataFrame],
    settings: StudySettings,
    follow_up: Mapping[str, pd.DataFrame] | None = None,
    in_series: bool = False,
) -> Question:
    """Without a label, all samples are in one class. A series may lack a covariate in a cohort."""
    samples = selection.pool_samples(tables)
    selection.apply_tissue(samples, settings)
    selection.apply_where(samples, settings.where)
    labels = selection.field(samples, settings.label, "label") if settings.label else "all"
    batches = _batches(samples, settings)
    samples = samples.rename(columns={name: f"source_{name}" for name in OWN_COLUMNS})
    samples["batch"], samples["label"] = batches, labels
    if settings.outcome:
        samples = samples.rename(columns={"time": "source_time", "event": "source_event"})
        apply_follow_up(samples, follow_up or {}, settings.outcome, settings.survival.horizon_years)
    Question(samples, [], settings).check()
    covariates = learn_covariates(selection.taken(samples), settings.covariates, in_series)
    for covariate in covariates:
        lacking = covariate_terms(samples, [covariate]).isna().any(axis=1)
        selection.leave_out(samples, lacking, f"no {covariate.name}")
    question = Question(samples, covariates, settings)
    question.check()
    return question


def _batches(samples: pd.DataFrame, settings: StudySettings) -> pd.Series | str:
    cohorts_differ = plain(settings.label or "") == "cohort"
    if (
        settings.discover
    ):  # TCGA's cohorts share a pipeline and differ by cancer, which it should see.
        cohorts_differ = samples["cohort_sample"].map(as_barcode).notna().all()
    name = settings.batch or ("none" if cohorts_differ else "cohort")
    if plain(name) == "none":
        return "all"
    batches = selection.field(samples, name, "batch")
    selection.leave_out(samples, batches == "", f"no {name}")
    return batches
