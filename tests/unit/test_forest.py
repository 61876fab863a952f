import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import rankdata
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

from hubsieve.rankings import random_forest
from hubsieve.stats.decision_trees import tree_gains
from support.data import dataset, planted


def gains_of(values, codes, weights):
    ranks = (rankdata(values, "min", axis=1) - 1).astype(np.uint16)
    return tree_gains(ranks, codes, weights, len(values), np.random.default_rng(0))


def peer_gains(values, codes, weights, seed=0):
    tree = DecisionTreeClassifier(random_state=seed).fit(values.T, codes, sample_weight=weights)
    return tree.tree_.compute_feature_importances(normalize=False) * weights.sum()


@given(st.integers(0, 10**6), st.integers(2, 5), st.integers(130, 400))
def test_a_tree_gains_what_scikit_learns_does(seed, classes, samples):
    """Few levels keep every node large, so that no two splits tie and the tree is the only one."""
    rng = np.random.default_rng(seed)
    values = rng.integers(3, size=(3, samples)).astype(float)
    codes, weights = rng.integers(classes, size=samples), rng.integers(0, 1000, samples)
    expected = peer_gains(values, codes, weights)
    np.testing.assert_allclose(gains_of(values, codes, weights), expected, rtol=1e-6)


def test_a_tree_on_distinct_values_removes_all_impurity_and_ignores_samples_not_drawn():
    values = np.array([np.r_[0:200], np.zeros(200)], dtype=float)
    codes, weights = np.arange(200) // 7 % 2, np.arange(200) % 3
    totals = np.bincount(codes, weights)
    impurity = totals.sum() - (totals**2).sum() / totals.sum()
    np.testing.assert_allclose(gains_of(values, codes, weights), [impurity, 0])


@pytest.mark.parametrize("classes", [2, 4])
def test_the_forest_is_as_close_to_scikit_learns_as_its_own_reruns_are(classes):
    data = planted(classes=classes, effect=1, genes=150, samples=60, markers=8)
    first, second = (
        RandomForestClassifier(500, random_state=seed)
        .fit(data.values.T, data.codes)
        .feature_importances_
        for seed in (0, 1)
    )
    ours = random_forest.score(data, np.random.default_rng(0), 1)
    assert np.abs(ours - first).mean() < 1.25 * np.abs(second - first).mean()


def test_threads_change_nothing_and_constant_genes_score_zero():
    values = np.vstack([planted(genes=30, samples=40).values, np.ones((300, 40))])
    data = dataset(values, np.arange(40) % 2)
    one, three = (random_forest.score(data, np.random.default_rng(0), n) for n in (1, 3))
    np.testing.assert_array_equal(one, three)
    assert one[:30].sum() == pytest.approx(1)
