from importlib import import_module

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize
from sklearn import metrics as peer
from sklearn.cluster import KMeans

from hubsieve.clustering.agreement import confusion, matched, metrics
from hubsieve.clustering.consensus import consensus_clusters, consensus_matrices
from hubsieve.clustering.kmeans import SampleSpace, kmeans
from hubsieve.clustering.trees import cut, euclidean, ward_d
from hubsieve.multiomics import iclusterbayes, intnmf, lracluster
from hubsieve.multiomics.registry import METHODS, module_of
from hubsieve.settings.steps import DiscoverySettings
from hubsieve.stats import nnls
from hubsieve.stats.linear import centre
from hubsieve.studies.discovery import discover
from support.data import frame, oracle, planted


@pytest.mark.parametrize("genes", [3, 200])
@pytest.mark.parametrize("k", [2, 5])
def test_kmeans_objective_is_real_and_no_worse_than_scikit_learns(genes, k):
    values = planted(classes=k, samples=100).values[:genes]
    space = SampleSpace(values[:2])
    space.add(values[2:])
    clusters, scatter = kmeans(space, k, np.random.default_rng(0))
    assert scatter == pytest.approx(
        sum((centre(values[:, clusters == c]) ** 2).sum() for c in range(k))
    )
    assert scatter <= KMeans(k, n_init=10, random_state=0).fit(values.T).inertia_ * 1.01


def test_kmeans_copes_with_fewer_distinct_points_than_clusters():
    clusters, scatter = kmeans(
        SampleSpace(np.array([[0.0, 0, 0, 5, 5]])), 3, np.random.default_rng(0)
    )
    assert clusters.tolist() == [0, 0, 0, 1, 1]
    assert scatter == pytest.approx(0, abs=1e-9)


@given(st.integers(0, 10**6), st.integers(2, 5))
def test_metrics_match_scikit_learn_and_ignore_cluster_numbers(seed, k):
    rng = np.random.default_rng(seed)
    truth = np.arange(60) % k
    predicted = np.where(rng.random(60) < 0.8, truth, rng.integers(k, size=60))
    assert (matched(truth, rng.permutation(k)[predicted]) == predicted).all()
    found = metrics(confusion(truth, predicted), case=0)
    stacked = metrics(np.array([confusion(truth, truth), confusion(truth, predicted)]), case=0)
    assert {name: both.tolist() for name, both in stacked.items()} == {
        name: [1, pytest.approx(value)] for name, value in found.items()
    }
    recall = peer.recall_score(truth, predicted, average=None)
    assert found["sensitivity"] == pytest.approx(recall[0] if k == 2 else recall.mean())
    assert k > 2 or found["specificity"] == pytest.approx(recall[1])
    for name, score in {
        "accuracy": peer.accuracy_score,
        "balanced_accuracy": peer.balanced_accuracy_score,
        "matthews": peer.matthews_corrcoef,
        "rand": peer.rand_score,
        "adjusted_rand": peer.adjusted_rand_score,
    }.items():
        assert found[name] == pytest.approx(score(truth, predicted))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("samples", [1, 5])
def test_samples_of_one_class_that_are_all_right_agree_fully(samples):
    found = metrics(confusion(np.zeros(samples, int), np.zeros(samples, int), 2), case=0)
    assert found["accuracy"] == found["rand"] == found["adjusted_rand"] == 1


def test_ward_d_matches_r():
    tree = ward_d(euclidean(oracle("values").to_numpy()))
    for k, (_, expected) in enumerate(oracle("ward_d").items(), start=2):
        assert (cut(tree, k) + 1 == expected).all()


def test_consensus_agrees_with_consensusclusterplus():
    expected = oracle("consensus")
    found = consensus_matrices(oracle("clustered").to_numpy(), [3], np.random.default_rng(0))[3]
    assert np.corrcoef(found.ravel(), expected.iloc[:, 1:].to_numpy().ravel())[0, 1] > 0.995
    assert peer.adjusted_rand_score(consensus_clusters(found, 3), expected["cluster"]) > 0.9


@given(st.integers(0, 10**6), st.integers(1, 8))
def test_nnls_matches_scipy(seed, size):
    rng = np.random.default_rng(seed)
    design, targets = rng.random((15, size)), rng.normal(0.3, 1, (15, 30))
    expected = np.array([optimize.nnls(design, target)[0] for target in targets.T]).T
    np.testing.assert_allclose(
        nnls.solve(design.T @ design, design.T @ targets), expected, atol=1e-8
    )


def test_lracluster_is_the_limit_of_the_published_iteration():
    values = planted(classes=3).values
    data, low_rank = centre(values).T, np.zeros(values.T.shape)
    for _ in range(80):
        left, singular, right = np.linalg.svd(low_rank + 0.5 * (data - low_rank), False)
        coordinates = left[:, :3] * (singular[:3] - singular[3])
        low_rank = coordinates @ right[:3]
    found = lracluster.coordinates([values[:120], values[120:]], 3)
    np.testing.assert_allclose(np.abs(found), np.abs(coordinates), atol=1e-6)


def test_intnmf_round_equals_one_with_scipys_nnls():
    rng = np.random.default_rng(0)
    joined, start = rng.random((30, 20)), intnmf.Start(rng.random((3, 20)))
    basis = (start.memberships / np.linalg.norm(start.memberships, axis=1, keepdims=True)).T
    profiles = np.array([optimize.nnls(basis, feature)[0] for feature in joined])
    expected = np.array([optimize.nnls(profiles, sample)[0] for sample in joined.T]).T
    intnmf._advance([start], joined)
    np.testing.assert_allclose(start.memberships, expected, atol=1e-9)
    assert (joined**2).sum() - start.gain == pytest.approx(
        ((joined - profiles @ expected) ** 2).sum()
    )


def test_iclusterbayes_recovers_the_factor_and_the_features_that_carry_it():
    rng = np.random.default_rng(0)
    factor, values = rng.normal(size=150), rng.normal(size=(60, 150)) * rng.uniform(0.5, 2, (60, 1))
    values[:20] += 1.5 * factor
    found, selected = iclusterbayes.posterior_means(centre(values), 1, rng)
    assert abs(np.corrcoef(found[0], factor)[0, 1]) > 0.98
    assert selected[:20].min() > 0.9
    assert np.median(selected[20:]) < 0.3


@pytest.mark.parametrize("method", METHODS)
def test_each_method_finds_clusters_that_only_the_layers_together_reveal(method):
    rng, truth = np.random.default_rng(0), np.arange(90) % 3
    layers = [rng.normal(8, 1, (size, 90)) for size in (120, 60)]
    for layer, apart in zip(layers, (0, 2), strict=True):
        layer[:15] += 3 * (truth == apart)
        layer[15:30] += 3 * (truth != apart)
    cluster = import_module(module_of(method)).cluster

    def agreement(chosen):
        return peer.adjusted_rand_score(truth, cluster(chosen, 3, np.random.default_rng(1)))

    # COCA must cut each layer into three, though each holds two groups; that costs it some samples.
    assert agreement(layers) > (0.7 if method == "coca" else 0.95)
    assert max(agreement([layer]) for layer in layers) < 0.6


@pytest.mark.parametrize("k", [2, 3, 4])
def test_discovery_finds_the_planted_number_of_classes(k):
    data = planted(classes=k, samples=80, markers=60)
    found = discover(
        frame(data.values), np.arange(80), DiscoverySettings(max_k=6), seed=1, threads=1
    )
    assert found.evidence.query("chosen")["k"].tolist() == [k]
    assert peer.adjusted_rand_score(found.labels, data.codes) == 1


@pytest.mark.parametrize("stretch", [0, 2])
@pytest.mark.parametrize("seed", range(3))
def test_discovery_finds_nothing_in_noise_or_along_a_gradient(seed, stretch):
    rng = np.random.default_rng(seed)
    values = rng.normal(size=(200, 80)) + stretch * np.outer(
        rng.normal(size=200), rng.normal(size=80)
    )
    found = discover(frame(values), np.arange(80), DiscoverySettings(max_k=4), seed=1, threads=1)
    assert found.labels.empty
    assert not found.evidence["chosen"].any()
