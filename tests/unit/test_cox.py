import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hubsieve.stats.cox import cox_each, cox_fit, proportional_hazards_p
from hubsieve.stats.follow_up import FollowUp
from hubsieve.stats.kaplan_meier import kaplan_meier
from hubsieve.stats.partial_likelihood import expectation, risk_sets
from support.data import oracle

PATIENTS = oracle("cox_patients")
FOLLOW_UP = FollowUp(PATIENTS["time"].to_numpy(), PATIENTS["event"].to_numpy())
STRATA = PATIENTS["stratum"].to_numpy()
GENES = PATIENTS.filter(regex="^G").to_numpy().T
CLINICAL = PATIENTS[["age", "late"]].to_numpy().T
JOINT = PATIENTS[["G1", "G9", "age", "late"]].to_numpy().T


@pytest.mark.parametrize(("name", "others"), [("plain", ()), ("adjusted", (STRATA, CLINICAL))])
def test_each_gene_matches_coxph(name, others):
    found = cox_each(GENES, FOLLOW_UP, *others)
    columns = np.c_[found.coefficients, found.errors, found.likelihood_ratio]
    np.testing.assert_allclose(columns, oracle(f"cox_{name}"), rtol=1e-6)


def test_the_joint_model_its_ridge_and_its_drift_match_r():
    expected, found = oracle("cox_joint"), cox_fit(JOINT, FOLLOW_UP, STRATA)
    np.testing.assert_allclose(found.coefficients, expected["coefficient"], rtol=1e-6)
    np.testing.assert_allclose(found.covariance, expected[expected.index], rtol=1e-5)
    ridged = cox_fit(JOINT, FOLLOW_UP, STRATA, penalty=np.array([20, 20, 0, 0]))
    np.testing.assert_allclose(ridged.coefficients, expected["ridged"], rtol=1e-6)
    drift = proportional_hazards_p(JOINT, FOLLOW_UP, STRATA)
    np.testing.assert_allclose(drift, expected["drift_p"], rtol=1e-6)


def test_a_gene_with_no_peak_is_missing_and_spoils_no_other():
    censored = 1.0 - FOLLOW_UP.event
    separating = FOLLOW_UP.time + censored / 2
    rows = [np.full(150, 0.1), censored, separating > 3, 2 * CLINICAL[0], STRATA, np.nan * STRATA]
    found = cox_each(np.vstack([*rows, GENES[0]]), FOLLOW_UP, STRATA, CLINICAL)
    assert np.isnan(found.coefficients[:-1]).all()
    assert found.coefficients[-1] == pytest.approx(oracle("cox_adjusted").iloc[0, 0])


def test_a_covariate_level_without_events_only_takes_its_patients_out():
    level = (FOLLOW_UP.event == 0) & (np.arange(150) < 30)
    found = cox_each(GENES, FOLLOW_UP, covariates=np.vstack([level, level]))
    without = cox_each(GENES[:, ~level], FOLLOW_UP.subset(~level))
    np.testing.assert_allclose(found.coefficients, without.coefficients, rtol=1e-5)
    joint = cox_fit(np.vstack([level, GENES[0]]), FOLLOW_UP)
    np.testing.assert_allclose(joint.coefficients, [np.nan, without.coefficients[0]], rtol=1e-5)


@given(st.integers(0, 10_000), st.integers(1, 25))
def test_tiny_cohorts_never_fail_and_the_order_of_patients_does_not_matter(seed, count):
    rng = np.random.default_rng(seed)
    follow_up = FollowUp(rng.integers(0, 5, count), rng.integers(0, 2, count))
    values, strata = rng.poisson(1, (4, count)), rng.integers(0, 2, count)
    order = rng.permutation(count)
    found = cox_each(values, follow_up, strata).coefficients
    shuffled = cox_each(values[:, order], follow_up.subset(order), strata[order]).coefficients
    np.testing.assert_allclose(found, shuffled, atol=1e-6)
    assert not (proportional_hazards_p(values, follow_up, strata) > 1).any()


@given(st.floats(-140, 140), st.floats(-140, 140))
def test_the_likelihood_is_exact_for_extreme_risks(first, second):
    sets = risk_sets(FollowUp(np.array([2.0, 1.0]), np.array([0, 1])))
    found, _ = expectation(np.array([first, second]), sets)
    assert found == pytest.approx(second - np.logaddexp(first, second), abs=1e-10)


def test_kaplan_meier_matches_r():
    patients, expected = oracle("patients"), oracle("kaplan_meier").dropna()
    found = kaplan_meier(FollowUp(patients["time"].to_numpy(), patients["event"].to_numpy()))
    assert found.iloc[0].tolist() == [0, 1, 1, 1, 120]
    np.testing.assert_allclose(found[found["time"].isin(expected["time"])], expected, atol=1e-9)
