from collections import defaultdict
from dataclasses import replace

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from hubsieve.prognosis.calibration import calibration_table
from hubsieve.prognosis.discrimination import concordance_table
from hubsieve.prognosis.genes import gene_tests
from hubsieve.prognosis.learning import GeneList, main_models
from hubsieve.prognosis.predictions import predict_validation, trials
from hubsieve.prognosis.tables import TABLES
from hubsieve.prognosis.training import Training
from hubsieve.report.figures import prognosis, style
from hubsieve.stats.follow_up import FollowUp
from support.pages import label_faults
from support.prognosis import GENES, cohort, study

VALUES, DESIGN = cohort()
LISTS = {"true": GeneList(list(GENES[:5])), "idle": GeneList(list(GENES[200:205]))}


def validate(models):
    values, design = cohort(1)
    design = replace(design, covariates=design.covariates[[]])
    return [predict_validation(models, values[:150] + 3, GENES[:150], design, "B", False)]


@pytest.fixture(scope="module")
def planted():
    return study(VALUES, DESIGN, LISTS, validate)


def held_out(tables, name):
    return tables[name].query("protocol == 'held_out'").set_index("model")


def results_of(tables):
    return defaultdict(pd.DataFrame, {f"prognosis/{name}": own for name, own in tables.items()})


def test_planted_genes_predict_add_to_the_covariates_and_beat_random_sets(planted):
    _, tables = planted
    assert tuple(tables) == TABLES
    low = held_out(tables, "concordance")["low"]
    assert low[["genes", "panel", "lasso", "elastic_net", "signed_mean", "true"]].min() > 0.5
    assert low["idle"] < 0.5
    assert held_out(tables, "gains").loc["genes+clinical", "low"] > 0
    assert held_out(tables, "risk_groups").loc["genes", "low"] > 1
    assert held_out(tables, "multivariable").loc["genes"].iloc[-1]["low"] > 1
    assert held_out(tables, "brier").loc["genes+clinical", "skill"].min() > 0.05
    p = tables["random_sets"].set_index("model")["p"]
    assert p["true"] == 1 / 20
    assert p["idle"] > 0.1


def test_predicted_survival_comes_true_in_a_large_new_cohort():
    values, design = cohort(0, 1000)
    models = main_models(Training(values, GENES, design))
    values, design = cohort(9, 4000)
    found = predict_validation(models, values, GENES, design, "B", own_platform=True)
    bins = calibration_table(list(trials(found))).query("model == 'genes+clinical'")
    assert len(bins) == 15
    # A bin of 800 patients is itself uncertain by about 0.02.
    np.testing.assert_allclose(bins["predicted"], bins["observed"], atol=0.06)


def test_a_cohort_judges_only_the_models_that_it_measures(planted, said):
    models, tables = planted
    judged = tables["concordance"].query("cohort == 'B'").set_index("model")
    assert not {"clinical", "genes+clinical", "idle"} & set(judged.index)
    assert judged.loc["genes", "low"] > 0.6
    assert judged.loc["genes", "n_genes"] == 150
    hazards = tables["score_hazards"].query("model == 'genes'").set_index("cohort")
    ratios = hazards["hazard_ratio"]
    assert ratios[["A", "B"]].min() < ratios["common effect"] < ratios[["A", "B"]].max()
    few = np.arange(12)
    assert predict_validation(models, VALUES[:, few], GENES, DESIGN.subset(few), "C", True).empty
    assert "C has too few events" in said()


def test_a_batch_that_shifts_both_genes_and_survival_earns_nothing():
    values, design = cohort(effect=0, batch_effect=2.5)
    _, tables = study(values, design, {})
    assert held_out(tables, "concordance").loc["genes", "c_index"] < 0.56
    assert held_out(tables, "score_hazards").loc["genes", "low"] < 1


def test_risks_of_different_folds_are_never_compared():
    rows = pd.DataFrame({"time": np.arange(1.0, 9), "fold": np.repeat([1, 2], 4), "event": 1})
    rows = rows.assign(risk=100 * rows["fold"] - rows["time"], patient=rows.index, n_genes=1)
    rows = rows.assign(model="genes", protocol="held_out", cohort="A", repeat=1)
    assert concordance_table(list(trials(rows)))["c_index"].item() == 1


def test_reading_the_nomogram_gives_the_models_prediction(planted):
    models, tables = planted
    patient = models["genes+clinical"].predict(VALUES, GENES, DESIGN.covariates)
    scales = dict(list(tables["nomogram"].groupby("scale")))
    stage = scales["stage"]["points"].to_numpy()[DESIGN.covariates["stage=II"].astype(int)]
    total = stage + sum(
        np.interp(values, scales[name]["label"].astype(float), scales[name]["points"])
        for name, values in (("age", DESIGN.covariates["age"]), ("Gene risk", patient["gene_risk"]))
    )
    shares = scales["3-year"]["label"].str.rstrip("%").astype(float) / 100
    read = np.interp(total, scales["3-year"]["points"], shares)
    np.testing.assert_allclose(
        read, patient["survival_3y"].clip(*shares.agg(["min", "max"])), atol=0.01
    )


def test_every_figure_is_drawn_with_clear_labels(planted):
    results = results_of(planted[1] | {"genes": gene_tests(VALUES, GENES, DESIGN)})
    with mpl.rc_context(style.RC):
        for name, draw in prognosis.FIGURES.items():
            assert label_faults(FigureCanvasAgg(draw(results).figure).figure) == [], name
            assert draw(results_of({})) is None


def test_a_short_study_without_covariates_leaves_out_what_it_cannot_say():
    brief = FollowUp(DESIGN.follow_up.time / 20, DESIGN.follow_up.event)
    design = replace(DESIGN, outcome=brief, covariates=DESIGN.covariates[[]])
    _, tables = study(VALUES, design, {"absent": GeneList(["absent"])})
    assert held_out(tables, "concordance").loc["absent", "c_index"] == 0.5
    assert "survival" not in set(tables["nomogram"]["kind"])
    undrawn = {name for name, draw in prognosis.FIGURES.items() if not draw(results_of(tables))}
    assert undrawn == {f"prognosis_{name}" for name in ("roc", "calibration", "cohorts", "genes")}
