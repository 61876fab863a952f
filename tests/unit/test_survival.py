import numpy as np
import pandas as pd
import pytest
from lifelines.statistics import logrank_test

from hubsieve.evidence.cox import cox, kaplan_meier
from hubsieve.evidence.patients import covariate_table, followed_patients
from hubsieve.messages import InputError
from hubsieve.stats.logrank import CutoffSearch, Outcomes
from support.data import oracle

PATIENTS = oracle("patients")
TIME, EVENT = PATIENTS["time"].to_numpy(), PATIENTS["event"].to_numpy()


def test_logrank_matches_r():
    groups, expected = PATIENTS["group"].to_numpy(), oracle("logrank")["p"]
    assert Outcomes(TIME, EVENT).logrank_p(groups) == pytest.approx(expected["plain"])
    stratified = Outcomes(TIME, EVENT, PATIENTS["stratum"].to_numpy())
    assert stratified.logrank_p(groups) == pytest.approx(expected["stratified"])
    assert np.isnan(stratified.logrank_p(0 * groups))


@pytest.mark.parametrize(
    ("model", "covariates"), [("plain", None), ("adjusted", PATIENTS[["age"]])]
)
def test_cox_matches_r(model, covariates):
    found = cox(PATIENTS, PATIENTS["marker"].to_numpy(), covariates)
    np.testing.assert_allclose(list(found.values()), oracle("cox").loc[model], rtol=1e-3)


def test_cox_gives_no_ratio_for_perfect_separation_or_a_constant():
    assert np.isnan(cox(PATIENTS.assign(time=1 + 9 * (1 - EVENT)), 1.0 * EVENT)["hazard_ratio"])
    assert np.isnan(cox(PATIENTS, np.ones(120))["hazard_ratio"])


def test_kaplan_meier_matches_r():
    expected = oracle("kaplan_meier").dropna()
    found = (
        kaplan_meier(PATIENTS, np.zeros(120)).set_index("time").loc[expected["time"]].reset_index()
    )
    np.testing.assert_allclose(found[expected.columns], expected, atol=1e-9)


def test_best_cutoff_is_the_best_of_lifelines_tests_between_the_quartiles():
    marker = PATIENTS["marker"].round(1).to_numpy()
    lower, upper = np.quantile(marker, [0.25, 0.75])
    tests = {
        cut: logrank_test(TIME[high], TIME[~high], EVENT[high], EVENT[~high]).p_value
        for cut in np.unique(marker[(marker >= lower) & (marker <= upper)])
        for high in [marker > cut]
    }
    best = CutoffSearch(Outcomes(TIME, EVENT), np.random.default_rng(0)).best(marker)
    assert best.value == min(tests, key=tests.get)
    assert best.p == pytest.approx(min(tests.values()))
    assert best.p < best.corrected_p < 0.05


@pytest.mark.parametrize("stratified", [False, True])
def test_corrected_p_holds_its_level_where_the_plain_one_does_not(stratified):
    rng = np.random.default_rng(0)
    search = CutoffSearch(
        Outcomes(TIME, EVENT, PATIENTS["stratum"].to_numpy() if stratified else None), rng
    )
    found = [search.best(rng.normal(size=120)) for _ in range(1000)]
    assert 0.03 < np.mean([cutoff.corrected_p < 0.05 for cutoff in found]) < 0.07
    assert np.mean([cutoff.p < 0.05 for cutoff in found]) > 0.2


def follow(order=1, **settings):
    ids = ["p1-normal", "p1-tumour", "p2-a", "p2-b", "p3"]
    samples = pd.DataFrame(
        {"cohort_sample": ids, "patient": [i[:2] for i in ids], "cohort": "C"}, ids
    )
    samples["tissue"] = ["normal"] + ["tumor"] * 4
    outcomes = pd.DataFrame(
        {"sample": ids[:4], "endpoint": "OS", "time": [400, 400, 3000, 3000], "event": 1}
    )
    return followed_patients(samples[::order], {"C": outcomes}, {"endpoint": "OS", **settings})


@pytest.mark.parametrize("order", [1, -1])
def test_each_patient_counts_once_and_by_a_tumour(order, said):
    """Field reports 11 and 12."""
    assert follow(order).index.tolist() == ["p1-tumour", "p2-a"]
    assert "1 tumours lack OS data and 1 are a patient's second" in said()


def test_horizon_censors_later_events():
    assert follow(horizon_years=5)[["time", "event"]].round(2).to_numpy().tolist() == [
        [1.1, 1],
        [5, 0],
    ]


def test_a_missing_endpoint_is_named():
    with pytest.raises(InputError, match="no PFI data, only OS"):
        follow(endpoint="PFI")


def test_covariates_are_numbers_or_indicators():
    patients = pd.DataFrame({"Age": ["61,5", "70", "", "50"], "stage": ["I", "ii ", "I", "i"]})
    table = covariate_table(patients, ["age", "stage"])
    assert table.to_dict("list") == {"age": [61.5, 70, 50], "stage=ii": [0, 1, 0]}
