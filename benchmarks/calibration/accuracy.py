"""Held-out and validation accuracy, and survival by genes that were chosen by class."""

from functools import partial

import numpy as np
import pandas as pd

from benchmarks.calibration.check import LEVEL, Check, Verdicts, rejected
from benchmarks.calibration.designs import draw
from benchmarks.calibration.sources import Source
from hubsieve.evidence import accuracy
from hubsieve.evidence.baselines import baselines
from hubsieve.evidence.held_out import Fold, evaluate_fold
from hubsieve.evidence.lists import random_lists, standing
from hubsieve.evidence.survival.analysis import Findings, analyse
from hubsieve.evidence.validation import validate
from hubsieve.models.whole import fit_portable
from hubsieve.settings.steps import SurvivalSettings
from hubsieve.settings.studies import StudySettings
from hubsieve.signatures.learning import learn_all
from hubsieve.signatures.registry import Recipe
from hubsieve.studies.dataset import Dataset
from hubsieve.studies.folds import study_folds

# Small enough to draw often. The sizes are fixed in advance, which leaks no more and no less.
SETTINGS = StudySettings.model_validate(
    {
        "cohorts": "C",
        "label": "label",
        "panel": {"genes": 5},
        "network": {"genes": 50},
        "coexpression": False,
    }
)
RECIPE = Recipe(SETTINGS, ["hssg"], has_proteins=False, seed=1)
HELD_OUT = (
    *("30 against 30", "four classes", "batches of 86:14 and 14:86"),
    *("four samples a patient", "unnamed repeats", "14 pairs"),
)


def _folds(data: Dataset) -> list[Fold]:
    numbers = study_folds(data.design, 3, RECIPE.seed)
    return [evaluate_fold(data, numbers == number, RECIPE, None, 1) for number in (1, 2, 3)]


def _excludes(table: pd.DataFrame, chance: float) -> float:
    """Two-sided, as a 95% interval is."""
    low, high = table["balanced_accuracy_low"], table["balanced_accuracy_high"]
    return float(((low > chance) | (high < chance)).mean())


def held_out(layout: str, source: Source, planted: bool, rng: np.random.Generator) -> Verdicts:
    data = draw(layout, source, planted, rng).study.uncorrected
    design, folds = data.design, [fold.predictions for fold in _folds(data)]
    scores = accuracy.score_predictions(accuracy.pool_folds(folds), design, data.classes[-1])
    scores = accuracy.with_intervals(scores, design, accuracy.HELD_OUT_INFLATION)
    chance = baselines(design).chance
    return {
        "Held-out interval, panel": _excludes(scores.query("method == 'panel'"), chance),
        "Held-out interval, centroids": _excludes(scores.query("method != 'panel'"), chance),
        "Held-out p of a ranking": accuracy.separation_p(folds, design, "hssg") < LEVEL,
    }


def validation(source: Source, planted: bool, rng: np.random.Generator) -> Verdicts:
    study = draw("30 against 30", source, planted, rng).study
    new = np.arange(60) >= 30
    train, test = study.corrected.subset(~new), study.corrected.subset(new)
    signatures = learn_all(train, RECIPE, None, 1).signatures
    portable = fit_portable(train, study.scaling, {"panel": signatures["panel"]}, RECIPE)
    elsewhere = test.frame() + rng.normal(0, 1, (len(test.genes), 1))
    scores = validate(portable, elsewhere, study.samples[new], SETTINGS)[0]
    return {"Validation interval": _excludes(scores, 0.5)}


def own_list(source: Source, planted: bool, rng: np.random.Generator) -> Verdicts:
    drawn = draw("30 against 30", source, planted, rng)
    data = drawn.study.uncorrected
    genes = rng.choice(drawn.planted if planted else data.genes[data.expressed], 5, replace=False)
    lists, folds = {"own": pd.Series(np.nan, genes)}, study_folds(data.design, 3, 1)
    found = standing(random_lists(data, lists, folds, int(rng.integers(1000))))
    return {"A list beats random lists": found["p"].iloc[0] <= LEVEL}


def survival(source: Source, planted: bool, rng: np.random.Generator) -> Verdicts:
    """The classes are the dead and the living. Planted, the leading gene also sets the time."""
    study = draw("30 against 30", source, False, rng).study
    data = study.corrected
    signatures = learn_all(data, RECIPE, None, 1).signatures
    leading = data.frame().loc[signatures["panel"][0]]
    hazard = np.exp((leading - leading.mean()) / leading.std()) if planted else np.ones(60)
    patients = study.samples.assign(
        time=rng.exponential(1 / hazard), event=data.codes, study_sample=study.samples.index
    )
    patients["stage"] = rng.choice(["Stage I", "Stage IIB", "III", "[Discrepancy]"], 60)
    scores = [fold.scores for fold in _folds(data)]
    findings = Findings.of(data.classes, signatures, ["panel"], scores)
    found = analyse(patients, data.frame(), findings, SurvivalSettings(covariates=["stage"]), 1)
    genes = found.genes[found.genes["gene"] == leading.name] if planted else found.genes
    groups = found.signatures.query("signature != 'label'")
    verdicts = {
        "Cox p": rejected(genes["p"]),
        "Cox FDR": (genes["fdr"] < LEVEL).any(),
        "Adjusted Cox p": rejected(genes["adjusted_p"]),
        "Log-rank p at the median": rejected(genes["logrank_p"]),
        "Best cut-off p": rejected(genes["cutoff_p"]),
    }
    if not planted:
        verdicts["Log-rank p of predicted classes"] = rejected(groups["logrank_p"])
        verdicts["Cox p of a signature's mean"] = rejected(groups["score_p"])
    return verdicts


CHECKS = [
    *(Check(layout, partial(held_out, layout), 30) for layout in HELD_OUT),
    Check("30 on another platform", validation, 40),
    Check("30 against 30", own_list, 15),
    Check("vital status as the label", survival, 30),
]
