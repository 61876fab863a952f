"""The patients of a survival analysis: one primary tumour each, with follow-up."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from hubsieve.files.numbers import is_missing, is_number, parse_column
from hubsieve.messages import InputError, caution, listing, note
from hubsieve.studies.assembly import join_matrices
from hubsieve.studies.batches import corrected
from hubsieve.studies.dataset import Dataset
from hubsieve.studies.selection import field, pool_samples

DAYS_PER_YEAR = 365.25
FEW_EVENTS = 30


def followed_patients(
    samples: pd.DataFrame, follow_up: Mapping[str, pd.DataFrame], settings: Mapping[str, Any]
) -> pd.DataFrame:
    """The rows of `samples` that count, with `time` in years and `event`."""
    endpoint, parts = settings["endpoint"], []
    for cohort, own in samples.sort_index().groupby("cohort"):
        table = follow_up[cohort]
        if len(table) and endpoint not in set(table["endpoint"]):
            raise InputError(
                f"Cohort {cohort} has no {endpoint} data, only "
                f"{listing(table['endpoint'].unique())}. Change the study's survival.endpoint."
            )
        outcomes = table[table["endpoint"] == endpoint].set_index("sample")
        known = (own["tissue"] == "tumor").any()
        tumours = own[own["tissue"] == ("tumor" if known else "")]
        outcomes = outcomes.reindex(tumours["cohort_sample"]).set_axis(tumours.index)
        followed = tumours.assign(time=outcomes["time"], event=outcomes["event"])
        followed = followed.dropna(subset=["time", "event"])
        parts.append(followed.drop_duplicates("patient"))
        note(
            f"Survival in {cohort}: {len(parts[-1]):,} patients; {len(tumours) - len(followed):,} "
            f"tumours lack {endpoint} data and {len(followed) - len(parts[-1]):,} are a patient's "
            "second."
        )
    patients = pd.concat(parts).astype({"time": float, "event": int})
    patients["time"] /= DAYS_PER_YEAR
    if horizon := settings.get("horizon_years"):
        patients["event"] *= patients["time"] <= horizon
        patients["time"] = patients["time"].clip(upper=horizon)
    if (events := patients["event"].sum()) < FEW_EVENTS:
        caution(f"Survival rests on only {events} events among {len(patients)} patients.")
    return patients


def covariate_table(patients: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    """Numbers as they are, categories as indicators; patients who lack any are left out."""
    columns = []
    for name in names:
        values = field(patients, name, "survival.covariates")
        values = values[~values.map(is_missing) & (values.str.casefold() != "unknown")]
        numeric = values.map(is_number)
        if values.nunique() < 2:
            raise InputError(f"The covariate '{name}' does not vary. Take it out of the config.")
        if numeric.mean() > 0.9:
            columns.append(parse_column(values[numeric], f"The covariate '{name}'").rename(name))
        else:
            indicators = pd.get_dummies(values, dtype=float).drop(columns=values.mode()[0])
            columns.append(indicators.add_prefix(f"{name}="))
    if not columns:
        return pd.DataFrame()
    table = pd.concat(columns, axis=1, join="inner")
    note(f"Adjusted Cox models leave out {len(patients) - len(table):,} patients who lack a value.")
    return table.loc[:, table.nunique() > 1]


def candidate_samples(study: pd.DataFrame, tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """The study's samples for its own cohorts, and all samples of any other cohort."""
    pooled = pool_samples(tables)
    own = study.set_index(["cohort", "cohort_sample"])[["label", "batch"]]
    samples = pooled.drop(columns=own.columns, errors="ignore").join(own, list(own.index.names))
    samples = samples[samples["label"].notna() | ~samples["cohort"].isin(study["cohort"])]
    return samples.fillna({"label": "", "batch": samples["cohort"]})


def patient_values(matrices: Mapping[str, pd.DataFrame], patients: pd.DataFrame) -> pd.DataFrame:
    """Batches removed among the patients alone, keeping class differences where they have any."""
    if patients.empty:
        return pd.DataFrame(index=pd.Index([], dtype=object))
    expression = join_matrices(matrices, patients)
    labelled = (patients["label"] != "").all()
    data = Dataset.of(expression, patients if labelled else patients.assign(label=""))
    return pd.DataFrame(corrected(data).values, expression.index, expression.columns)
