"""The patients whose survival is followed, and their values."""

from collections.abc import Mapping

import pandas as pd

from hubsieve.messages import caution, note
from hubsieve.settings.studies import StudySettings
from hubsieve.studies import selection
from hubsieve.studies.batches import corrected
from hubsieve.studies.dataset import Dataset
from hubsieve.studies.matrices import join_matrices, shared_genes
from hubsieve.studies.outcomes import apply_follow_up
from hubsieve.studies.scaling import learn_scaling

FEW_EVENTS = 30


def followed_patients(
    study: pd.DataFrame,
    tables: Mapping[str, pd.DataFrame],
    follow_up: Mapping[str, pd.DataFrame],
    settings: StudySettings,
) -> pd.DataFrame:
    """One tumour each: the study's own, and those of other cohorts that pass its `where`.

    `study_sample` is the sample's name in the study; it and `label` are '' for other cohorts.
    """
    samples = selection.pool_samples(tables)
    keys = pd.MultiIndex.from_frame(samples[["cohort", "cohort_sample"]])
    own = study.set_index(["cohort", "cohort_sample"]).reindex(keys).set_axis(samples.index)
    inside = samples["cohort"].isin(study["cohort"])
    selection.leave_out(samples, inside & own["sample"].isna(), "not in the study")
    for _, outside in samples[~inside].groupby("cohort"):
        selection.apply_where_outside(outside, settings.where, "Survival")
        samples.loc[outside.index, "left_out"] = outside["left_out"]
    samples["study_sample"], samples["label"] = own["sample"].fillna(""), own["label"].fillna("")
    samples["batch"] = own["batch"].where(inside, samples["cohort"])
    samples["patient"] = own["patient"].where(own["sample"].notna(), samples["patient"])
    survival = settings.survival
    apply_follow_up(samples, follow_up, survival.endpoint, survival.horizon_years)
    for cohort, reasons in samples.groupby("cohort")["left_out"]:
        gone = reasons[reasons != ""].value_counts().items()
        listed = ", ".join(f"{count:,} ({reason})" for reason, count in gone) or "none"
        note(f"Survival in {cohort}: {(reasons == '').sum():,} patients. Left out: {listed}.")
    patients = selection.taken(samples).astype({"event": int})
    if (events := patients["event"].sum()) < FEW_EVENTS:
        caution(f"Survival rests on only {events} events among {len(patients)} patients.")
    return patients


def patient_values(matrices: Mapping[str, pd.DataFrame], patients: pd.DataFrame) -> pd.DataFrame:
    """Normalised, and with batches removed among the patients alone."""
    if patients.empty:
        return pd.DataFrame(index=pd.Index([], dtype=object))
    expression = join_matrices(matrices, patients, shared_genes(matrices, patients))
    scaling, shifts = learn_scaling(expression, patients["batch"].to_numpy(), are_counts=False)
    design = patients[["patient", "batch", "label"]]
    return corrected(Dataset.of(expression - shifts * scaling.applied, design)).frame()
