import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hubsieve.messages import InputError
from hubsieve.prognosis.genes import gene_tests, with_hazard_checks
from hubsieve.prognosis.learning import GeneList, fit_models, main_models, signature_models
from hubsieve.prognosis.risk_model import RiskModel
from hubsieve.prognosis.training import Training, too_few_events
from hubsieve.stats import sparse_cox
from hubsieve.stats.cox import cox_fit
from hubsieve.stats.follow_up import FollowUp
from hubsieve.stats.linear import z_scores
from hubsieve.stats.partial_likelihood import expectation
from hubsieve.studies.design import Design
from support.data import oracle
from support.prognosis import GENES, cohort

VALUES, DESIGN = cohort()
TRAINING = Training(VALUES, GENES, DESIGN)
PATIENTS = oracle("cox_patients")
ORACLE_GENES = PATIENTS.filter(regex="^G").T


@pytest.fixture(scope="module")
def model():
    return main_models(TRAINING)["genes+clinical"]


def test_gene_tests_give_coxphs_ratios_under_the_design():
    follow_up = FollowUp(PATIENTS["time"].to_numpy(), PATIENTS["event"].to_numpy())
    design = Design(follow_up, PATIENTS.index, PATIENTS["stratum"], PATIENTS[["age", "late"]])
    data = (ORACLE_GENES.to_numpy(), ORACLE_GENES.index, design)
    found = with_hazard_checks(gene_tests(*data), ["G1", "absent"], *data).set_index("gene")
    expected = oracle("cox_adjusted").loc[found.index]
    np.testing.assert_allclose(found["hazard_ratio"], np.exp(expected["coefficient"]), rtol=1e-6)
    assert list(found.index[found["fdr"] < 0.05]) == ["G1", "G2"]
    assert list(found["proportional_hazards_p"].dropna().index) == ["G1"]


def test_three_outliers_do_not_make_a_prognostic_gene():
    values, follow_up = VALUES[200:201].copy(), DESIGN.follow_up
    values[0, np.argsort(np.where(follow_up.event, follow_up.time, np.inf))[:3]] = 20
    found = gene_tests(values, GENES[:1], DESIGN).iloc[0]
    assert found["p"] < 1e-3
    assert found["robust_p"] > 0.05


@pytest.mark.parametrize(("name", "mixing"), [("lasso", 1), ("elastic_net", 0.5)])
def test_sparse_weights_match_glmnet(name, mixing):
    follow_up = FollowUp(PATIENTS["untied"].to_numpy(), PATIENTS["event"].to_numpy())
    values = z_scores(ORACLE_GENES.to_numpy())
    fit = sparse_cox.SparseFit(follow_up, np.zeros(150), np.ones(150, bool))
    pulls = sparse_cox.gene_pulls(values, [fit])
    sparse_cox.solve(values, [fit], pulls, 0.06 * mixing, 0.06 * (1 - mixing))
    weights = np.bincount(fit.rows, fit.weights, minlength=12)
    np.testing.assert_allclose(weights, oracle("cox_sparse")[name], atol=1e-3)


def test_the_ridge_is_a_penalised_cox_fit_of_the_genes_themselves():
    rows, design = np.arange(10, 20), TRAINING.design
    weights, _ = TRAINING.ridge(rows).fit(TRAINING.clinical[:0])
    _, expected = expectation(weights.astype(float) @ TRAINING.values[rows], TRAINING.sets)
    slope = TRAINING.values[rows[0]] @ (design.follow_up.event - expected)
    penalty = slope / weights[0] * TRAINING.spreads[rows[0]] / TRAINING.spreads[rows]
    direct = cox_fit(TRAINING.values[rows], design.follow_up, design.batches, penalty)
    np.testing.assert_allclose(weights, direct.coefficients, atol=1e-4)


def test_the_penalty_follows_the_signal():
    def fitted(effect):
        values, design = cohort(1, 400, effect)
        return main_models(Training(values, GENES, design))["genes"]

    assert fitted(0).spread < 0.2
    # Risks that are shrunk by the right amount have a slope of 1 in new patients.
    values, design = cohort(2, 3000, 1.0)
    slope = cox_fit(fitted(1.0).gene_risk(values, GENES)[None], design.follow_up).coefficients
    assert slope.item() == pytest.approx(1, abs=0.25)


def test_only_named_lists_may_use_genes_that_are_not_expressed():
    training = Training(VALUES, GENES, DESIGN, expressed=np.arange(300) > 0)
    models = fit_models(training, {"mine": GeneList(["G0"])}, np.random.default_rng(0))
    assert [name for name, model in models.items() if "G0" in model.genes] == ["mine"]
    assert len(models["panel"].genes) == 20


def test_given_weights_and_signs_are_kept_even_when_they_are_wrong():
    lists = {
        "weights": GeneList(["G0", "absent", "G200"], [2, 9, -0.5]),
        "signs": GeneList(["G0", "G200"], [-1, 1]),
        "absent": GeneList(["absent"]),
    }
    models = signature_models(TRAINING, lists)
    assert models["weights"].weights / models["weights"].weights[0] == pytest.approx([1, -0.25])
    per_spread = models["signs"].weights * TRAINING.spreads[[0, 200]]
    assert per_spread / abs(per_spread[0]) == pytest.approx([-1, 1])
    assert not models["absent"].predict(VALUES, GENES)["risk"].any()
    with pytest.raises(InputError, match="named lasso"):
        fit_models(TRAINING, {"lasso": lists["signs"]}, np.random.default_rng(0))


def test_a_model_survives_strict_json(model):
    model = replace(model, baseline=np.array([0.9, 0.7, np.nan]))
    again = RiskModel.from_dict(json.loads(json.dumps(model.to_dict(), allow_nan=False)))
    inputs = (VALUES, GENES, DESIGN.covariates)
    pd.testing.assert_frame_equal(again.predict(*inputs), model.predict(*inputs))


def test_a_prediction_ignores_the_other_samples_and_the_order_of_genes(model):
    together = model.predict(VALUES, GENES, DESIGN.covariates)
    alone = model.predict(VALUES[::-1, :1], GENES[::-1], DESIGN.covariates[:1])
    pd.testing.assert_frame_equal(alone, together[:1])
    assert (together["risk_group"] == "high").sum() == 100


def test_what_is_missing_counts_as_average(model):
    average, gaps = VALUES.copy(), VALUES.copy()
    average[:50], gaps[:50] = model.centres[:50, None], np.nan
    expected = model.predict(
        average, GENES, DESIGN.covariates.assign(age=model.covariate_centres[0])
    )
    without_age = DESIGN.covariates.drop(columns="age")
    pd.testing.assert_frame_equal(model.predict(VALUES[50:], GENES[50:], without_age), expected)
    pd.testing.assert_frame_equal(model.predict(gaps, GENES, without_age), expected)


def test_probe_offsets_leave_the_order_of_risks_alone_on_another_platform(model):
    offsets = np.random.default_rng(0).normal(0, 3, (300, 1))
    plain, shifted = (
        model.predict(v, GENES, own_platform=False) for v in (VALUES, VALUES + offsets)
    )
    assert np.ptp(shifted["risk"] - plain["risk"]) < 1e-8
    assert shifted["survival_3y"].isna().all()


@settings(max_examples=10)
@given(st.integers(0, 10_000), st.integers(1, 6), st.integers(16, 40), st.booleans())
def test_awkward_small_studies_still_give_finite_risks(seed, genes, count, separated):
    rng = np.random.default_rng(seed)
    values = rng.poisson(2, (genes, count)).astype(float)
    time = values[0] if separated else rng.integers(0, 4, count).astype(float)
    follow_up = FollowUp(time, (rng.random(count) < 0.8).astype(int))
    covariates = pd.DataFrame({"constant": 0.1, "censored": 1 - follow_up.event})
    design = Design(follow_up, np.arange(count), rng.integers(0, 3, count), covariates)
    training = Training(values, GENES[:genes], design)
    for name, model in fit_models(training, {"mine": GeneList(["G0"])}, rng).items():
        assert np.isfinite(model.predict(values, GENES[:genes], covariates)["risk"]).all(), name


def test_a_matrix_in_which_nothing_varies_is_refused():
    with pytest.raises(InputError, match="No expressed gene varies"):
        Training(np.ones_like(VALUES), GENES, DESIGN)


def test_twenty_events_are_the_floor():
    assert too_few_events(FollowUp(np.ones(50), np.arange(50) < 20), "A") == ""
    assert "19 among 50" in too_few_events(FollowUp(np.ones(50), np.arange(50) < 19), "A")
