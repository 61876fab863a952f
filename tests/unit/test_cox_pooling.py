import numpy as np
import pytest

from hubsieve.stats.pooling import pool_effects
from support.data import oracle


def test_pooling_with_gaps_matches_metafor():
    table = oracle("cox_pooling")
    found = pool_effects(*(table.filter(regex=rf"^{name}\.").to_numpy() for name in ("y", "se")))
    np.testing.assert_allclose(found, table[found.columns], rtol=1e-6, atol=1e-9)


def test_one_cohort_keeps_its_own_test_and_none_gives_nothing():
    found = pool_effects(np.array([[0.392, np.nan], [np.nan, np.nan]]), np.full((2, 2), 0.2))
    assert found.loc[0, ["effect", "low", "p"]].tolist() == pytest.approx(
        [0.392, 0, 0.05], abs=1e-4
    )
    assert found.loc[1].drop("n_cohorts").isna().all()


@pytest.mark.parametrize("cohorts", [2, 3, 7, 33])
@pytest.mark.parametrize("between", [0, 0.1, 0.4])
def test_a_mean_of_zero_is_seldom_rejected_however_the_cohorts_differ(cohorts, between):
    rng = np.random.default_rng(cohorts)
    errors = rng.uniform(0.05, 0.25, (10_000, cohorts))
    p = pool_effects(rng.normal(0, np.hypot(errors, between)), errors)["p"]
    assert (p < 0.05).mean() < 0.065
    assert (p < 0.001).mean() < 0.0025
