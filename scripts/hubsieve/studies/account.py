"""What Methods says of a study's samples and values."""

import pandas as pd

from hubsieve.messages import describe
from hubsieve.studies.covariates import RARE_LEVEL
from hubsieve.studies.dataset import Dataset
from hubsieve.studies.design import Classes
from hubsieve.studies.question import Question


def describe_samples(question: Question, data: Dataset) -> None:
    design, reasons = data.design, question.samples["left_out"]
    text = (
        f"The study has {len(design.patients):,} samples of {len(set(design.patients)):,} patients"
    )
    if not isinstance(design.outcome, Classes):
        text += f", with {design.outcome.event.sum():,} events of {question.settings.outcome}"
        if years := question.settings.survival.horizon_years:
            text += f" within {years:g} years"
    elif len(design.outcome.names) > 1:
        sizes = pd.Series(design.outcome.labels).value_counts()[design.outcome.names]
        text += ": " + ", ".join(f"{size:,} {name}" for name, size in sizes.items())
    if len(gone := reasons[reasons != ""].value_counts()):
        text += ". Left out were " + ", ".join(f"{n:,} ({reason})" for reason, n in gone.items())
    describe("Samples", text + ".")
    kinds = {covariate.kind for covariate in question.covariates}
    if "stage" in kinds:
        describe("Samples", "Stage was one ordered number, without its substages.")
    if "category" in kinds:
        describe("Samples", f"A covariate's levels with under {RARE_LEVEL} patients were pooled.")


def describe_values(data: Dataset, has_counts: bool, normalised: bool) -> None:
    text = "Values were on the log2 scale."
    if has_counts:
        text = "Counts became log2(1000 x count / the sample's upper quartile + 1)."
    if normalised:
        text += (
            " Each sample was then shifted by its median log ratio to the mean of its batch, over "
            "the steadiest four fifths of the genes, or third if they are under 1,000 (after "
            "Anders and Huber 2010)."
        )
    text += f" The cohorts' {len(data.genes):,} varying genes were ranked"
    if not data.expressed.all():
        text += (
            f"; tests and enrichment took the {data.expressed.sum():,} that are expressed, by the "
            "rule of edgeR's filterByExpr (Chen et al. 2016)"
        )
    describe("Samples", text + ".")
    if (batches := len(set(data.design.batches))) > 1:
        describe(
            "Samples",
            f"Offsets between {batches} batches were removed as by limma's removeBatchEffect "
            "(Ritchie et al. 2015), keeping any classes in the model.",
        )
