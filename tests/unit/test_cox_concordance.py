import numpy as np
import pytest

from hubsieve.stats.concordance import brier_score, dynamic_auc, dynamic_roc, harrell_c, uno_c
from hubsieve.stats.follow_up import FollowUp
from support.data import oracle

PATIENTS = oracle("cox_patients")
FOLLOW_UP = FollowUp(PATIENTS["time"].to_numpy(), PATIENTS["event"].to_numpy())
RISK, LATE, STRATA = PATIENTS[["G1", "late", "stratum"]].to_numpy().T
# The patient censored at 2 hands a third of a patient to each of the three who remain.
FIVE = FollowUp(np.array([1.0, 2, 3, 5, 6]), np.array([1, 0, 1, 0, 1]))


def test_concordance_and_its_error_match_r():
    found = {
        "harrell": harrell_c(RISK, FOLLOW_UP),
        "tied": harrell_c(LATE, FOLLOW_UP),
        "stratified": harrell_c(RISK, FOLLOW_UP, STRATA),
        "uno": uno_c(RISK, FOLLOW_UP, 12),
        "difference": harrell_c(RISK, FOLLOW_UP) - harrell_c(LATE, FOLLOW_UP),
    }
    for name, expected in oracle("cox_concordance").iterrows():
        assert [found[name].value, found[name].error()] == pytest.approx(list(expected)), name


def test_repeating_the_patients_does_not_narrow_the_error():
    thrice = np.tile(np.arange(150), 3)
    found = harrell_c(RISK[thrice], FOLLOW_UP.subset(thrice), np.repeat([1, 2, 3], 150))
    assert found.error(thrice) == pytest.approx(harrell_c(RISK, FOLLOW_UP).error())


def test_auc_and_brier_score_by_hand():
    auc = dynamic_auc(np.array([9.0, 0, 2, 3, 1]), FIVE, 4).value
    assert auc == pytest.approx((1 + 4 / 3 / 2) / (1 + 4 / 3))
    brier = brier_score(np.array([0.2, 0.5, 0.4, 0.9, 0.7]), FIVE, 4)
    assert brier == pytest.approx((0.2**2 + 4 / 3 * (0.4**2 + 0.1**2 + 0.3**2)) / 5)


@pytest.mark.parametrize("risk", [RISK, LATE])
def test_the_area_under_the_curve_is_the_auc(risk):
    rates = np.linspace(0, 1, 5001)
    area = np.trapezoid(dynamic_roc(risk, FOLLOW_UP, 5, STRATA, rates), rates)
    assert area == pytest.approx(dynamic_auc(risk, FOLLOW_UP, 5, STRATA).value, abs=3e-4)


def test_no_comparable_pair_gives_no_value():
    assert np.isnan(harrell_c(np.arange(5.0), FIVE, np.arange(5)).value)
    assert np.isnan(dynamic_auc(np.arange(5.0), FIVE, 10).value)
