"""Genes and risk models where survival is the outcome, and is drawn at random."""

import numpy as np
import pandas as pd

from benchmarks.calibration.check import LEVEL, Check, Verdicts, p_and_fdr, rejected
from benchmarks.calibration.sources import Source
from hubsieve.evidence.risk_folds import evaluate_folds
from hubsieve.evidence.set_scores import score_sets
from hubsieve.prognosis import discrimination, hazards, random_sets
from hubsieve.prognosis.genes import gene_tests, with_hazard_checks
from hubsieve.prognosis.predictions import trials
from hubsieve.settings.studies import StudySettings
from hubsieve.signatures.registry import Recipe
from hubsieve.stats.linear import z_scores
from hubsieve.studies.dataset import Dataset
from hubsieve.studies.folds import study_folds

PATIENTS = 150
SETTINGS = StudySettings.model_validate({"cohorts": "C", "outcome": "OS", "coexpression": False})


def _study(source: Source, planted: bool, rng: np.random.Generator) -> tuple[Dataset, pd.Index]:
    """Age always sets the hazard. Planted, so does a programme that 50 genes follow."""
    values = source.values.sample(PATIENTS, axis=1, random_state=rng)
    values = values[(values > 1).mean(axis=1) > 0.2].copy()
    age, programme = rng.normal(size=(2, PATIENTS))
    genes = values.index[:50] if planted else values.index[:0]
    values.loc[genes] += np.outer(values.loc[genes].std(axis=1), programme)
    death = rng.exponential(np.exp(-0.4 * age - (0.8 * programme if planted else 0)))
    lost = rng.uniform(0, 2, PATIENTS)
    table = {"time": 5 * np.minimum(death, lost), "event": death < lost, "covariate:age": age}
    return Dataset.of(values, pd.DataFrame(table)), genes


def genes(source: Source, planted: bool, rng: np.random.Generator) -> Verdicts:
    data, true = _study(source, planted, rng)
    tests = gene_tests(data.values, data.genes, data.design)
    found = dict(
        p_and_fdr("Every gene's Cox", tests, tests["gene"].isin(true) if planted else None)
    )
    if not planted:
        shown, scores = data.genes[::100], z_scores(data.values)
        checked = with_hazard_checks(tests, shown, scores, data.genes, data.design)
        found["Proportional hazards p"] = rejected(checked["proportional_hazards_p"])
        found["A gene set's Cox p"] = rejected(score_sets(data, {"sets": source.gene_sets}, 1)["p"])
    return found


def models(source: Source, planted: bool, rng: np.random.Generator) -> Verdicts:
    data, _ = _study(source, planted, rng)
    data = data.only(np.arange(len(data.genes)) < 600)
    recipe = Recipe(SETTINGS, ["cox"], has_proteins=False, seed=int(rng.integers(1000)))
    tables = evaluate_folds(data, study_folds(data.design, 5, 1), recipe, None, 1)
    every = list(trials(tables["predictions"].assign(cohort="C", repeat=1)))
    molecular = [trial for trial in every if trial.model in ("genes", "panel")]
    gains = discrimination.gains_table(every).query("baseline == 'clinical'")
    standing = random_sets.random_sets_table(random_sets.random_draws_table(tables["random_sets"]))
    groups = hazards.risk_group_tables(molecular)[1]
    return {
        "Held-out C's interval": rejected(discrimination.concordance_table(molecular)["p"]),
        "Genes add to the covariates": (gains["low"] > 0).any(),
        "The panel beats random sets": (standing["p"] <= LEVEL).any(),
        "Risk groups' p": rejected(groups["p"]),
    }


CHECKS = [Check("150 patients", genes, 60), Check("150 patients", models, 30)]
