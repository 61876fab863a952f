"""Tests under pairs, repeats and covariates."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from hubsieve.evidence.differential import GeneTests
from hubsieve.stats.contingency import association_p
from hubsieve.studies.covariates import learn_covariate, stage_number
from hubsieve.studies.dataset import Dataset
from hubsieve.studies.design import Design
from hubsieve.studies.differences import any_difference, fit_design
from hubsieve.studies.expressed import detected_in_counts, detected_in_values, expressed_genes
from support.data import dataset, oracle, planted
from support.studies import cohort, study


def found_genes(data):
    table = GeneTests(data).of_class(data.classes[-1])
    return np.flatnonzero(table["fdr"] < 0.05)


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("paired", ["patient"]),
        ("paired_adjusted", ["patient", "covariate:age"]),
        ("adjusted", ["batch", "covariate:age", "covariate:sex"]),
    ],
)
def test_fits_match_limma(name, columns):
    samples = oracle("design_samples")
    samples["covariate:age"], samples["covariate:sex"] = samples["age"], samples["sex"] == "m"
    data = Dataset.of(oracle("design_values"), samples[["label", *columns]])
    expected = oracle("design_tests").query("design == @name").drop(columns="design")
    np.testing.assert_allclose(GeneTests(data).of_class("b")[expected.columns], expected, rtol=1e-8)


def test_the_joint_test_is_the_analysis_of_variance():
    data = planted(classes=4, genes=30, samples=41, effect=1)
    fit = fit_design(data.values, data.design, moderated=False)
    expected = stats.f_oneway(*(data.values[:, data.codes == c] for c in range(4)), axis=1).pvalue
    np.testing.assert_allclose(fit.joint_p(any_difference(data.design.classes)), expected)


@given(st.integers(0, 10**6))
def test_copies_of_a_patients_sample_add_no_evidence(seed):
    data = planted(seed, genes=30, samples=12)
    taken = np.r_[np.arange(12), np.random.default_rng(seed).integers(12, size=15)]
    copied = dataset(data.values[:, taken], data.codes[taken], patient=taken)
    once, again = (GeneTests(d).of_class(d.classes[1])["p"] for d in (data, copied))
    np.testing.assert_allclose(once, again)


@pytest.mark.parametrize("unpaired", [0, 10])
def test_pairs_reveal_what_the_patients_differences_hide(unpaired):
    rng = np.random.default_rng(0)
    patients, tumour = np.r_[0:14, 0 : 14 + unpaired], np.arange(28 + unpaired) >= 14
    values = rng.normal(0, 3, (4000, 24))[:, patients] + rng.normal(0, 0.5, (4000, len(tumour)))
    values[:200] += tumour
    found = found_genes(dataset(values, tumour, patient=patients))
    assert (found < 200).sum() > 190
    assert (found >= 200).mean() < 0.1
    assert len(found_genes(dataset(values, tumour))) < 5


@pytest.mark.parametrize("pairs", [1, 3, 8, 25])
@pytest.mark.parametrize("shared", [0, 3])
def test_partly_paired_designs_hold_their_level(pairs, shared):
    rng = np.random.default_rng(pairs)
    patients = np.r_[0:pairs, 0:30]
    labels = np.r_[np.zeros(pairs), np.ones(25), np.zeros(5)]
    values = rng.normal(0, shared, (8000, 30))[:, patients] + rng.normal(size=(8000, len(labels)))
    p = GeneTests(dataset(values, labels, patient=patients)).of_class("1.0")["p"]
    assert 0.035 < (p < 0.05).mean() < 0.065


def test_a_covariate_takes_away_what_it_explains():
    rng = np.random.default_rng(0)
    labels = np.repeat(["a", "b"], 40)
    age = rng.normal(60, 6, 80) + 12 * (labels == "b")
    values = rng.normal(8, 1, (600, 80))
    values[:60] += np.outer(np.resize([0.1, -0.1], 60), age - 60)
    given = cohort("A", labels, values, age=age)
    assert len(found_genes(study(given).corrected)) > 50
    assert len(found_genes(study(given, covariates=["age"]).corrected)) < 3


@pytest.mark.parametrize(
    ("text", "number"),
    [("stage iib", 2), ("2b", 2), ("iiia", 3), ("stage ia1", 1), ("iv", 4), ("stage 0", 0)],
)
def test_stage_in_its_usual_spellings(text, number):
    assert stage_number(text) == number


def test_covariates_are_numbers_stages_or_levels_with_the_rare_ones_pooled():
    def terms(name, values):
        values = pd.Series(values)
        return learn_covariate(name, values, values.index.to_series()).encode(values)

    assert terms("age", ["61,5", "70", "", "50"])["age"].dropna().tolist() == [61.5, 70, 50]
    stages = terms("tnm", [*["Stage IIB", "IIIA"] * 5, "Stage X", "[Discrepancy]"])
    assert stages["tnm"].fillna(0).tolist() == [2, 3] * 5 + [0, 0]
    sites = terms("site", [*"aaaaaaA", *"bbbbb", *"ccd", "Unknown"])
    assert sites.sum().to_dict() == {"site=b": 5, "site=(rare)": 3}
    assert sites.iloc[-1].isna().all()
    assert terms("site", [*"aaaaaa", *"bbbbb", "c"]).sum().to_dict() == {"site=b": 5}


def test_expressed_genes_match_edger():
    table = oracle("expressed")
    design = Design.from_table(pd.DataFrame({"label": np.repeat([1, 2], [13, 17])}))
    kept = expressed_genes(detected_in_counts(table.iloc[:, :-1].to_numpy()), design)
    assert kept.tolist() == table["kept"].astype(bool).tolist()


def test_only_values_with_zeros_have_a_floor():
    assert detected_in_values(np.array([[0, 0.5, 3]])).tolist() == [[False, False, True]]
    assert detected_in_values(np.array([[-1, 0.5, 3]])).all()


def test_association_within_strata_matches_r():
    table = oracle("contingency")
    found = association_p(*(table[name].to_numpy() for name in ("first", "second", "stratum")))
    assert found == pytest.approx(table["p"].iloc[0])
