"""Risks beside what happened: the one table from which all evidence on risk models is drawn."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from hubsieve.messages import caution, note
from hubsieve.prognosis.risk_model import RiskModel
from hubsieve.prognosis.training import too_few_events
from hubsieve.stats.follow_up import FollowUp
from hubsieve.studies.design import Design

HELD_OUT, IN_SAMPLE, VALIDATION = "held_out", "in_sample", "validation"
KEYS = ["model", "protocol", "cohort"]
FEWEST_VALIDATION_EVENTS = 10
# In cross-validation each patient both tests a model and trains the others' models, so every pair
# of patients counts twice. With no signal that doubles the variance; with signal it adds less.
HELD_OUT_WIDENING = np.sqrt(2)


def predict_all(
    models: Mapping[str, RiskModel],
    values: np.ndarray,
    genes: pd.Index,
    design: Design,
    own_platform: bool = True,
) -> pd.DataFrame:
    """A row for each model and patient: what `RiskModel.predict` gives, and the outcome."""
    outcome = {
        "patient": design.patients,
        "batch": design.batches,
        "time": design.follow_up.time,
        "event": design.follow_up.event,
    }
    parts = (
        model.predict(values, genes, design.covariates, own_platform).assign(
            model=name, n_genes=int((genes.get_indexer(model.genes) >= 0).sum()), **outcome
        )
        for name, model in models.items()
    )
    return pd.concat(parts, ignore_index=True)


def predict_validation(
    models: Mapping[str, RiskModel],
    values: np.ndarray,
    genes: pd.Index,
    design: Design,
    cohort: str,
    own_platform: bool,
) -> pd.DataFrame:
    """`predict_all` for the models that this cohort can judge; empty if it has too few events."""
    if reason := too_few_events(design.follow_up, cohort, FEWEST_VALIDATION_EVENTS):
        caution(reason)
        return pd.DataFrame()
    usable = {}
    for name, model in models.items():
        if model.covariates and design.covariates.columns.intersection(model.covariates).empty:
            note(f"{cohort} has none of the covariates, so it cannot judge the model '{name}'.")
        elif model.coverage(genes) == 0:
            note(f"{cohort} measures no gene of the model '{name}', so it cannot judge it.")
        else:
            usable[name] = model
    if not usable:
        caution(f"{cohort} can judge no model. Check that it names genes as the study does.")
        return pd.DataFrame()
    table = predict_all(usable, values, genes, design, own_platform)
    return table.assign(protocol=VALIDATION, cohort=cohort)


@dataclass(frozen=True)
class Trial:
    """One model's predictions under one protocol in one cohort."""

    model: str
    protocol: str
    cohort: str
    rows: pd.DataFrame

    @property
    def key(self) -> dict[str, str]:
        return {"model": self.model, "protocol": self.protocol, "cohort": self.cohort}

    @property
    def risk(self) -> np.ndarray:
        return self.rows["risk"].to_numpy()

    @property
    def follow_up(self) -> FollowUp:
        return follow_up_of(self.rows)

    @property
    def groups(self) -> np.ndarray:
        """Risks are compared only where one model made them for one batch."""
        return self.rows.groupby(["repeat", "fold", "batch"]).ngroup().to_numpy()

    @property
    def widening(self) -> float:
        """What a standard error must be multiplied by."""
        return HELD_OUT_WIDENING if self.protocol == HELD_OUT else 1.0

    def by_patient(self) -> pd.DataFrame:
        """Each patient once, with the predictions averaged over the repeats."""
        patients = self.rows.groupby("patient")
        averaged = self.rows.filter(regex="^(score|survival_)").columns
        return patients[["batch", "time", "event"]].first().join(patients[averaged].mean())


def trials(predictions: pd.DataFrame) -> Iterator[Trial]:
    """Only held-out rows need `repeat` and `fold`."""
    blank = {"repeat": 0, "fold": 0, "batch": ""}
    complete = predictions.reindex(columns=predictions.columns.union(list(blank)))
    complete = complete.astype({"batch": str}).fillna(blank)
    for (model, protocol, cohort), rows in complete.groupby(KEYS, sort=False):
        yield Trial(model, protocol, cohort, rows.sort_values(["repeat", "patient"]))


def follow_up_of(rows: pd.DataFrame) -> FollowUp:
    return FollowUp(rows["time"].to_numpy(float), rows["event"].to_numpy(int))
