import math
from itertools import combinations

import igraph
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score

from hubsieve import api
from hubsieve.messages import InputError
from hubsieve.networks.cliques import clique_centrality
from hubsieve.networks.distances import direct_pair_sums, distances_from, gene_distances
from hubsieve.networks.gene_network import edge_weights
from hubsieve.networks.pair_sums import sorted_pair_sums
from hubsieve.networks.walktrap import modularity, walktrap
from hubsieve.stats.linear import centre
from support.data import frame


def literal_distances(values):
    """Equation 5."""
    matrices = np.abs(values[:, :, None] - values[:, None])
    distances = np.array([np.linalg.norm(matrices - one, axis=(1, 2)) for one in matrices])
    return distances / distances.max()


def random_graph(seed, nodes, share):
    upper = np.triu(np.random.default_rng(seed).random((nodes, nodes)) < share, 1)
    return upper | upper.T


@given(st.integers(0, 10**6), st.integers(3, 140), st.integers(3, 90), st.integers(0, 3))
def test_both_distance_paths_equal_equation_5(seed, genes, samples, decimals):
    values = np.random.default_rng(seed).normal(9, 3, (genes, samples)).round(decimals)
    values[0], values[1] = 4, values[2] + 1  # A constant gene, and two alike.
    expected = literal_distances(values) if values[2].std() else None
    for sums in (direct_pair_sums(values), sorted_pair_sums(centre(values), threads=2)):
        assert expected is None or np.abs(distances_from(sums) - expected).max() < 1e-9


def test_distances_do_not_depend_on_threads():
    values = centre(np.random.default_rng(0).normal(size=(200, 300)))
    assert (sorted_pair_sums(values, 1) == sorted_pair_sums(values, 2)).all()


@pytest.mark.parametrize("threshold", [0.12, 0.2, 0.35, 0.7, 1])
@pytest.mark.parametrize("seed", range(4))
def test_walktrap_gives_igraphs_partition(seed, threshold):
    rng = np.random.default_rng(seed)
    values = rng.normal(size=(5, 40))[rng.integers(5, size=150)] + rng.normal(0, 0.5, (150, 40))
    weights = edge_weights(gene_distances(values * rng.uniform(0.3, 2, (150, 1))), threshold)
    graph = igraph.Graph.Weighted_Adjacency(weights, mode="undirected")
    expected = graph.community_walktrap("weight", 7).as_clustering().membership
    found = walktrap(weights, 7)
    assert adjusted_rand_score(found, expected) == 1
    assert modularity(weights, found) == pytest.approx(graph.modularity(expected, "weight"))


def test_walktrap_keeps_separate_components_and_lone_nodes_apart():
    weights = np.zeros((9, 9))
    weights[:4, :4] = weights[4:8, 4:8] = 1 - np.eye(4)
    assert walktrap(weights).tolist() == [0] * 4 + [1] * 4 + [2]
    assert walktrap(np.zeros((3, 3))).tolist() == [0, 1, 2]


@given(st.integers(0, 10**6), st.integers(2, 150), st.floats(0.01, 0.6))
def test_clique_centrality_equals_the_sum_over_igraphs_cliques(seed, nodes, share):
    adjacent, expected = random_graph(seed, nodes, share), [0] * nodes
    for clique in igraph.Graph.Adjacency(adjacent, mode="undirected").maximal_cliques(min=2):
        for node in clique:
            expected[node] += math.factorial(len(clique) - 1)
    assert clique_centrality(adjacent) == expected


def test_clique_centrality_is_exact_where_floats_tie():
    edges = [*combinations([f"N{n:02}" for n in range(40)], 2), ("N39", "leaf")]
    top = api.hub_scores(pd.DataFrame(edges)).head(2)
    assert top["gene"].tolist() == ["N39", "N00"]
    assert top["MCC"].tolist() == [math.factorial(39) + 1, math.factorial(39)]


def test_too_many_cliques_are_refused_with_the_mend():
    with pytest.raises(InputError, match="min_score"):
        clique_centrality(random_graph(0, 100, 0.9), max_steps=10_000)


def test_path_scores_match_igraph():
    adjacent = random_graph(1, 40, 0.08)
    edges = pd.DataFrame(np.argwhere(adjacent)).map("{:02}".format)
    found = api.hub_scores(edges).set_index("gene").sort_index()
    graph, nodes = igraph.Graph.Adjacency(adjacent, mode="undirected"), found.index.astype(int)
    np.testing.assert_allclose(found["Betweenness"], 2 * np.array(graph.betweenness())[nodes])
    inner = [v for s in range(40) for path in graph.get_all_shortest_paths(s) for v in path[1:-1]]
    assert found["Stress"].tolist() == np.bincount(inner, minlength=40)[nodes].tolist()


def test_percolation_of_a_path_has_its_expected_size():
    found = api.hub_scores(pd.DataFrame([("a", "b"), ("b", "c")])).set_index("gene")
    np.testing.assert_allclose(
        found.loc[["a", "b"], "EPC"], [1 + 0.3 + 0.3**2, 1 + 2 * 0.3], atol=0.08
    )
    assert found.loc[["a", "b"], "BottleNeck"].tolist() == [1, 3]


def test_api_gives_modules_from_a_frame():
    rng = np.random.default_rng(0)
    values = rng.normal(size=(2, 50)).repeat(10, axis=0) + rng.normal(0, 0.1, (20, 50))
    modules = api.gene_modules(api.gene_distances(frame(values)))
    assert modules["module"].tolist() == [1] * 10 + [2] * 10
    assert (modules["degree"] == 9).all()
