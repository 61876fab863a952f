"""The heavy steps of a study of survival, beside R. The follow-up is simulated from the genes."""

import subprocess
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.measure import Measured
from benchmarks.steps import THREADS, Sides, Step, close
from hubsieve.prognosis.learning import main_models
from hubsieve.prognosis.training import Training
from hubsieve.stats.concordance import harrell_c
from hubsieve.stats.cox import cox_each
from hubsieve.stats.follow_up import FollowUp
from hubsieve.stats.linear import z_scores
from hubsieve.studies.dataset import Dataset
from hubsieve.studies.design import Design

PATIENTS = 1000


def simulated_study(data: Dataset) -> tuple[np.ndarray, Design]:
    """Fifty random genes, age and stage set the hazard. Times are whole days, so some tie."""
    rng, values = np.random.default_rng(0), data.values[:, :PATIENTS]
    # A gene seen in only a few patients may have no peak, where coxph's answer is arbitrary.
    values = values[(values > values.min(axis=1, keepdims=True)).mean(axis=1) > 0.05]
    clinical = pd.DataFrame({"age": rng.normal(60, 10, PATIENTS)})
    clinical["stage"] = rng.integers(1, 5, PATIENTS)
    causes = z_scores(values[rng.choice(len(values), 50, replace=False)])
    risk = 0.7 * z_scores(causes.sum(axis=0, keepdims=True))[0]
    risk += 0.3 * z_scores(clinical.to_numpy().T).sum(axis=0)
    death, lost = rng.exponential(2500 * np.exp(-risk)), rng.uniform(0, 3000, PATIENTS)
    follow_up = FollowUp(np.ceil(np.minimum(death, lost)) / 365.25, (death < lost).astype(int))
    return values, Design(follow_up, np.arange(PATIENTS), np.zeros(PATIENTS), clinical)


def held_out(design: Design) -> np.ndarray:
    return design.patients % 2 == 1


def r_peer(step: str, values: np.ndarray, design: Design) -> Measured:
    rows = np.vstack([design.follow_up.time, design.follow_up.event, design.covariates.T, values])
    with tempfile.NamedTemporaryFile() as file:
        np.r_[rows.shape, held_out(design), rows.ravel(order="F")].tofile(file.name)
        subprocess.run(["Rscript", Path(__file__).with_suffix(".R"), step, file.name], check=True)
        seconds, megabytes, *answer = np.fromfile(file.name)
    return Measured(np.array(answer), seconds, megabytes)


def cox_tests(data: Dataset) -> Sides:
    values, design = simulated_study(data)
    covariates = design.covariates.to_numpy().T

    def ours() -> np.ndarray:
        found = cox_each(values, design.follow_up, None, covariates, THREADS)
        return np.c_[found.coefficients, found.errors].ravel()

    return ours, partial(r_peer, "coxph", values, design)


def gene_model(data: Dataset) -> Sides:
    """Fit on half the patients; the answer is C on the rest. We also fit our three other models."""
    values, design = simulated_study(data)
    genes, held = pd.RangeIndex(len(values)), held_out(design)

    def ours() -> float:
        model = main_models(Training(values[:, ~held], genes, design.subset(~held)))["genes"]
        risk = model.gene_risk(values[:, held], genes)
        return harrell_c(risk, design.follow_up.subset(held)).value

    return ours, partial(r_peer, "cv.glmnet", values, design)


def as_concordant(ours: float, theirs: np.ndarray) -> tuple[bool, str]:
    """The two models differ, so ours need only order patients about as well, or better."""
    return ours > theirs.item() - 0.02, f"held-out C {ours:.3f}; the Lasso's {theirs.item():.3f}"


STEPS = {
    "cox": Step("Cox tests, 19,000 x 1,000", "a loop over coxph", cox_tests, close(1e-6)),
    "gene_model": Step(
        "Gene model and its penalty, 19,000 x 500", "cv.glmnet", gene_model, as_concordant
    ),
}
