from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import mutual_info_score

from hubsieve import api
from hubsieve.clustering.treecut import dynamic_cut
from hubsieve.clustering.trees import condensed
from hubsieve.evidence.differential import GeneTests
from hubsieve.messages import InputError
from hubsieve.networks import wgcna
from hubsieve.rankings import lasso
from hubsieve.rankings.ranking import rank_genes, top_genes
from hubsieve.rankings.registry import METHODS
from hubsieve.stats.linear import one_hot
from hubsieve.studies.dataset import Dataset
from support.data import dataset, frame, oracle, planted


def scores(method, data):
    return rank_genes(method, data, seed=1).set_index("gene")["score"].reindex(data.genes)


def literal_pseudo_f(tumours, normals, codes):
    """Equations 1 to 3 of the HSSG paper, with the degrees of freedom of its script."""
    count, vectors = len(tumours), tumours[:, None] - normals
    distances = np.linalg.norm(vectors[:, None] - vectors, axis=2)
    centring = np.eye(count) - 1 / count
    gower = centring @ (-(distances**2) / 2) @ centring
    design = one_hot(codes)
    hat = design @ np.linalg.inv(design.T @ design) @ design.T
    rest = np.eye(count) - hat
    ratio = np.trace(hat @ gower @ hat) / np.trace(rest @ gower @ rest)
    return ratio * (count - design.shape[1]) / (design.shape[1] - 1)


@given(st.integers(0, 10**6), st.integers(2, 5), st.integers(12, 40), st.integers(1, 9))
def test_hssg_equals_the_literal_equations_whatever_the_normals(seed, classes, samples, normals):
    rng = np.random.default_rng(seed)
    codes = np.r_[np.arange(classes), rng.integers(classes, size=samples - classes)]
    values = rng.normal(rng.uniform(0, 1000), 1, (4, samples))
    expected = [literal_pseudo_f(row, rng.normal(size=normals), codes) for row in values]
    np.testing.assert_allclose(scores("hssg", dataset(values, codes)), expected, rtol=1e-8)


def test_fisher_score_equals_the_papers_formula():
    data = planted(classes=3, samples=47)
    groups = [data.values[:, data.codes == code] for code in range(3)]
    between = sum(g.shape[1] * (g.mean(axis=1) - data.values.mean(axis=1)) ** 2 for g in groups)
    within = sum(g.shape[1] * g.var(axis=1) for g in groups)
    np.testing.assert_allclose(scores("fisher", data), between / within, rtol=1e-10)


def test_constant_gene_scores_zero_and_a_perfect_one_leads():
    values = np.array([[0.1] * 6, [1, 1, 1, 2, 2, 2], [1, 2, 3, 7, 8, 9]])
    ranking = rank_genes("hssg", dataset(values, list("aaabbb")), seed=1)
    assert ranking["gene"].tolist() == ["G0001", "G0002", "G0000"]
    assert np.isfinite(ranking["score"]).all()
    assert ranking["score"].iloc[-1] == 0


def test_statistics_match_r():
    data, expected = Dataset.of(oracle("values"), oracle("samples")), oracle("gene_statistics")
    np.testing.assert_allclose(scores("hssg", data), expected["pseudo_f"], rtol=1e-9)
    np.testing.assert_allclose(scores("kruskal", data), expected["kruskal"], rtol=1e-9)
    found = GeneTests(data).of_class("c")[["log2_fold_change", "t", "p", "fdr"]]
    np.testing.assert_allclose(found, expected[["change", "t", "p", "fdr"]], rtol=1e-8)


def test_wgcna_matches_r():
    from scipy.cluster.hierarchy import linkage

    similarity = np.abs(np.corrcoef(oracle("coexpression")))
    np.fill_diagonal(similarity, 0)
    fits, expected = wgcna.scale_free_fits(similarity), oracle("soft_threshold")
    np.testing.assert_allclose(fits, expected[["SFT.R.sq", "slope"]], rtol=1e-7)
    assert wgcna.soft_threshold(fits) == expected["chosen"].iloc[0]
    distance = wgcna.overlap_distance(similarity, 4)
    np.testing.assert_allclose(distance[:, :3], oracle("overlap_distance"), atol=1e-12)
    tree = linkage(condensed(distance), "average")
    for setting, modules in oracle("modules").items():
        found = dynamic_cut(tree, distance, *map(int, setting.split()))
        assert len(set(zip(found, modules, strict=True))) == modules.nunique() == len(set(found))
        assert ((found == 0) == (modules == 0)).all()


@pytest.mark.parametrize("loading", [0, 3])
def test_wgcna_on_noise_or_one_factor_gives_an_outcome(loading, said):
    rng = np.random.default_rng(0)
    values = rng.normal(size=(40, 30)) + loading * rng.normal(size=30)
    ranking = rank_genes("wgcna", dataset(values, np.arange(30) % 2), seed=1)
    assert ("found no module" in said()) == ranking.empty
    assert ranking.empty or "found 1 module" in said()


@pytest.mark.parametrize("classes", [2, 3])
def test_relieff_matches_fast_select(classes):
    from fast_select import ReliefF

    data = planted(classes=classes, genes=300, samples=50)
    peer = ReliefF(n_neighbors=10, backend="cpu", discrete_limit=0).fit(data.values.T, data.codes)
    np.testing.assert_allclose(scores("relieff", data), peer.feature_importances_, atol=1e-6)


def test_entropy_is_the_mutual_information_with_deciles():
    data = planted(classes=3, samples=120, genes=30)
    expected = [mutual_info_score(data.codes, pd.qcut(row, 10).codes) for row in data.values]
    np.testing.assert_allclose(scores("entropy", data), np.array(expected) / np.log(2), atol=1e-10)


def test_lasso_chooses_the_genes_that_scikit_learn_does():
    from sklearn.linear_model import Lasso
    from sklearn.preprocessing import scale

    data = planted(effect=1, genes=40, samples=200, markers=5)
    genes = scale(data.values.T)
    penalty = 0.02 * np.abs(genes.T @ (data.codes - 0.5)).max() / 200
    expected = np.abs(Lasso(penalty, tol=1e-10).fit(genes, data.codes).coef_)
    np.testing.assert_allclose(scores("lasso", data).clip(lower=0), expected, atol=1e-4)


@pytest.mark.parametrize("classes", [2, 4])
def test_lasso_on_its_working_genes_is_the_fit_of_all_genes(classes, monkeypatch):
    from sklearn.linear_model import MultiTaskLasso
    from sklearn.preprocessing import scale

    monkeypatch.setattr(lasso, "MOST_ENTERING", 7)
    data = planted(classes=classes, effect=1, genes=600, samples=80, markers=12)
    genes, members = scale(data.values.T), one_hot(data.codes)[:, int(classes == 2) :]
    pulls = np.linalg.norm(genes.T @ (members - members.mean(axis=0)), axis=1) / 80
    fit = MultiTaskLasso(0.02 * pulls.max(), tol=1e-10, max_iter=10**5).fit(genes, members)
    expected = np.linalg.norm(fit.coef_, axis=0)
    np.testing.assert_allclose(scores("lasso", data).clip(lower=0), expected, atol=5e-4)


@given(st.integers(0, 10**6))
def test_lasso_converges_on_two_genes_that_are_nearly_alike(seed):
    from sklearn.linear_model import Lasso
    from sklearn.preprocessing import scale

    rng, codes = np.random.default_rng(seed), np.arange(40) % 2
    values = codes + rng.normal(size=40) + rng.normal(0, 0.4, (2, 40))
    genes = scale(values.T)
    penalty = 0.02 * np.abs(genes.T @ (codes - 0.5)).max() / 40
    expected = np.abs(Lasso(penalty, tol=1e-12, max_iter=10**5).fit(genes, codes).coef_)
    found = scores("lasso", dataset(values, codes)).clip(lower=0)
    np.testing.assert_allclose(found, expected, atol=1e-3)


def test_lasso_chooses_no_constant_gene():
    assert scores("lasso", dataset(np.ones((3, 8)), np.arange(8) % 2)).eq(0).all()


def counted(classes):
    data = planted(classes=classes, genes=60, samples=24, markers=12, effect=3)
    counts = frame(np.random.default_rng(1).poisson(2**data.values))
    return Dataset.of(np.log2(counts + 1), pd.DataFrame({"label": data.codes}), counts)


def test_deseq2_score_is_the_square_of_pydeseq2s_wald_statistic():
    from pydeseq2.dds import DeseqDataSet
    from pydeseq2.ds import DeseqStats

    data = counted(2)
    counts = frame(data.counts.astype(int)).T
    metadata = pd.DataFrame({"kind": data.codes.astype(str)}, counts.index)
    model = DeseqDataSet(counts=counts, metadata=metadata, design="~kind", n_cpus=1, quiet=True)
    model.deseq2()
    test = DeseqStats(model, ["kind", "1", "0"], n_cpus=1, quiet=True)
    test.summary()
    np.testing.assert_allclose(
        scores("deseq2", data), test.results_df["stat"] ** 2, rtol=0.02, atol=1e-3
    )


def test_deseq2_takes_three_classes():
    assert set(scores("deseq2", counted(3)).nlargest(12).index) == set(counted(3).genes[:12])


def test_deseq2_refuses_fractional_counts_and_offers_limma(said):
    data = counted(2)
    data = replace(data, counts=data.counts + 0.5)
    assert rank_genes("deseq2", data, seed=1).empty
    assert "fractional" in said()
    assert "limma" in said()


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("method", [m for m in METHODS if m not in ("random", "deseq2")])
def test_every_method_finds_planted_markers_on_any_number_of_threads(method, classes):
    data = planted(classes=classes, markers=140, genes=500, samples=80, effect=3)
    ranking = rank_genes(method, data, seed=1)
    assert np.isin(top_genes(ranking, 10), data.genes[:140]).sum() == 10
    pd.testing.assert_frame_equal(ranking, rank_genes(method, data, 1, threads=2), check_exact=True)


def test_api_matches_labels_to_samples_by_name():
    data = planted()
    expression = frame(data.values)
    labels = pd.Series(data.codes, expression.columns).sample(frac=1, random_state=0)
    assert set(api.rank_genes(expression, labels)["gene"][:20]) == set(data.genes[:20])
    with pytest.raises(InputError, match="samples in its columns"):
        api.rank_genes(expression.T, labels)
    with pytest.raises(InputError, match="missing values: G0000"):
        api.rank_genes(expression.mask(expression == expression.iat[0, 0]), labels)
