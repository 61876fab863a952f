import numpy as np
import pandas as pd
import pytest
from scipy import stats

from hubsieve.evidence.survival.genes import gene_hazards
from hubsieve.evidence.survival.hazards import hazard_ratios
from hubsieve.evidence.survival.patients import followed_patients
from hubsieve.messages import InputError
from hubsieve.settings.steps import SurvivalSettings
from hubsieve.stats.logrank import CutoffSearch, Outcomes
from support.data import oracle, study_settings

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
    found = hazard_ratios(PATIENTS, PATIENTS["marker"].to_numpy(), covariates).iloc[0]
    np.testing.assert_allclose(found, oracle("cox").loc[model], rtol=1e-6)


def censored(group):
    return stats.CensoredData.right_censored(TIME[group], EVENT[group] == 0)


def test_best_cutoff_is_the_best_of_scipys_tests_between_the_quartiles():
    marker = PATIENTS["marker"].round(1).to_numpy()
    lower, upper = np.quantile(marker, [0.25, 0.75])
    tests = {
        cut: stats.logrank(censored(high), censored(~high)).pvalue
        for cut in np.unique(marker[(marker >= lower) & (marker <= upper)])
        for high in [marker > cut]
    }
    best = CutoffSearch(Outcomes(TIME, EVENT), np.random.default_rng(0)).best(marker)
    assert best.value == min(tests, key=tests.get)
    assert best.p == pytest.approx(min(tests.values()))
    assert best.p < best.corrected_p < 0.05


@pytest.mark.parametrize("seed", range(20))
def test_the_running_variance_gives_each_cut_its_own_stratified_test(seed):
    rng = np.random.default_rng(seed)
    time, event, strata = (rng.integers(levels, size=41) for levels in (12, 2, 4))
    outcomes, marker = Outcomes(time, event, strata), rng.permutation(41)
    tests = {cut: outcomes.logrank_p(marker > cut) for cut in range(10, 31)}
    best = CutoffSearch(outcomes, rng).best(marker)
    assert best.p == pytest.approx(min(tests.values()))
    assert best.p == pytest.approx(tests[best.value])


def test_a_marker_that_only_parts_the_strata_has_no_cutoff():
    strata = PATIENTS["stratum"].factorize()[0]
    search = CutoffSearch(Outcomes(TIME, EVENT, strata), np.random.default_rng(0))
    assert np.isnan(search.best(strata).p)


@pytest.mark.parametrize("stratified", [False, True])
def test_corrected_p_holds_its_level_where_the_plain_one_does_not(stratified):
    rng = np.random.default_rng(0)
    search = CutoffSearch(
        Outcomes(TIME, EVENT, PATIENTS["stratum"].to_numpy() if stratified else None), rng
    )
    found = [search.best(rng.normal(size=120)) for _ in range(1000)]
    assert 0.03 < np.mean([cutoff.corrected_p < 0.05 for cutoff in found]) < 0.07
    assert np.mean([cutoff.p < 0.05 for cutoff in found]) > 0.2


def follow(order=1, where=None, **settings):
    ids = ["p1-normal", "p1-tumour", "p2-a", "p2-b", "p3"]
    samples = pd.DataFrame({"sample": ids, "patient": [i[:2] for i in ids], "cohort": "C"}, ids)
    samples["tissue"], samples["sex"] = ["normal"] + ["tumor"] * 4, list("ffmmm")
    outcomes = pd.DataFrame(
        {"sample": ids[:4], "endpoint": "OS", "time": [400, 400, 3000, 3000], "event": 1}
    )
    study = pd.DataFrame(columns=["sample", "patient", "cohort", "cohort_sample", "label", "batch"])
    chosen = study_settings(survival=settings, where=where)
    return followed_patients(study, {"C": samples[::order]}, {"C": outcomes}, chosen)


@pytest.mark.parametrize("order", [1, -1])
def test_each_patient_counts_once_and_by_a_tumour(order, said):
    assert follow(order).index.tolist() == ["p1-tumour", "p2-a"]
    assert "1 (no OS data)" in said()
    assert "1 (a patient's second)" in said()


def test_where_limits_another_cohort_too_or_says_that_it_cannot(said):
    assert follow(where={"sex": "m"}).index.tolist() == ["p2-a"]
    assert len(follow(where={"smoker": "yes"})) == 2
    assert "Survival in C is not limited to smoker = yes" in said()


def test_horizon_censors_later_events():
    assert follow(horizon_years=5)[["time", "event"]].round(2).to_numpy().tolist() == [
        [1.1, 1],
        [5, 0],
    ]


def test_a_missing_endpoint_is_named():
    with pytest.raises(InputError, match="no PFI data, only OS"):
        follow(endpoint="PFI")


def test_a_stage_with_stray_levels_still_gives_an_adjusted_fit():
    stages = np.resize(["Stage I", "Stage II", "Stage IIIA"], 120).astype(object)
    stages[:4] = "Stage IVB", "Stage IIIC", "[Discrepancy]", ""
    patients = PATIENTS.assign(stage=stages, patient=PATIENTS.index)
    markers, settings = PATIENTS[["marker"]].T, SurvivalSettings(covariates=["stage"])
    found = gene_hazards(patients, markers, settings, 1).iloc[0]
    number = pd.DataFrame({"n": [4, 3, *np.resize([1, 2, 3], 120)[4:]]})
    known = PATIENTS.drop(PATIENTS.index[2:4])
    expected = hazard_ratios(known, known["marker"].to_numpy(), number).iloc[0]
    assert found["adjusted_hazard_ratio"] == pytest.approx(expected["hazard_ratio"])
    assert found["adjusted_for"] == "stage"
