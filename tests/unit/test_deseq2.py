"""DESeq2 against R, against PyDESeq2's own back end, and on designs at the edge."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydeseq2.dds import DeseqDataSet
from pydeseq2.ds import DeseqStats
from scipy import special, stats

from hubsieve.stats.deseq2.fit import fit_counts
from hubsieve.stats.deseq2.grouped import GroupedDesign
from hubsieve.stats.deseq2.inference import BatchedInference
from hubsieve.stats.linear import one_hot
from hubsieve.stats.linear_model import fit_rows

TOLERANCE = 0.02  # PyDESeq2's own, against R.
SECOND = np.array([-1, 1])


def oracle(name):
    return pd.read_csv(
        Path(__file__).parents[1] / f"oracles/deseq2_{name}.tsv", sep="\t", index_col=0
    )


def case(name):
    """Counts, design, pairs and contrast, as in make_deseq2.R."""
    counts, samples = oracle("counts").to_numpy(copy=True), oracle("samples")
    labels = one_hot(samples["label"].to_numpy())
    if name == "paired":
        return counts, np.c_[labels, samples["age"]], samples["patient"].to_numpy(), SECOND
    if name == "covariates":
        grades = one_hot(samples["grade"].to_numpy())
        return counts, np.c_[grades, samples[["batch", "age"]]], None, np.array([-1, 0, 1])
    if name in ("spiked", "spiked_few"):
        counts[:5, 0] = 100 * (counts[:5, 0] + 10)
    if name == "spiked_few":
        return counts[:, :10], labels[:10], None, SECOND
    return counts, labels, None, SECOND


def simulated(genes, samples, seed=0):
    rng = np.random.default_rng(seed)
    means = rng.lognormal(4, 1.5, (genes, 1)) * rng.lognormal(0, 0.3, samples)
    return rng.negative_binomial(5, 5 / (5 + means))


def alternating(samples, classes=2):
    return one_hot(np.arange(samples) % classes)


@pytest.mark.parametrize("name", ["unpaired", "spiked", "paired", "covariates"])
def test_results_are_those_of_r(name):
    counts, design, pairs, weights = case(name)
    fit, expected = fit_counts(counts, design, pairs, 1), oracle("answers")
    change, error, p = fit.contrast(weights)
    assert fit.means == pytest.approx(expected[f"{name}.mean"], rel=1e-5)
    z, expected_z = special.ndtri(p / 2), special.ndtri(expected[f"{name}.p"].to_numpy() / 2)
    agrees = (
        np.isclose(change, expected[f"{name}.change"], rtol=TOLERANCE, atol=1e-3)
        & np.isclose(error, expected[f"{name}.error"], rtol=TOLERANCE, atol=0)
        & np.isclose(z, expected_z, rtol=TOLERANCE, atol=0.01)
    )
    assert list(expected.index[~agrees]) == []


@pytest.mark.parametrize("name", ["spiked", "spiked_few", "paired", "covariates"])
def test_results_are_those_of_the_default_back_end(name):
    counts, design, pairs, weights = case(name)
    counts = counts[:80]
    fit = fit_counts(counts, design, pairs, 1)
    if pairs is not None:
        design, weights = np.c_[design[:, 1:], one_hot(pairs)], np.ones(1)
    samples = pd.RangeIndex(len(design)).astype(str)
    model = DeseqDataSet(
        counts=pd.DataFrame(counts.T, samples).rename(columns=str),
        metadata=pd.DataFrame(index=samples),
        design=pd.DataFrame(design, samples).rename(columns=str),
        n_cpus=1,
        quiet=True,
    )
    model.deseq2()
    padded = np.pad(weights, (0, design.shape[1] - len(weights)))
    test = DeseqStats(model, padded, independent_filter=False, n_cpus=1, quiet=True)
    test.summary()

    # Where its optimiser gives up, PyDESeq2 searches a grid without the prior.
    sound = model.var["_MAP_converged"].to_numpy(bool)
    assert sound.mean() > 0.95
    ours = np.column_stack([fit.means, *fit.contrast(case(name)[3])])
    theirs = test.results_df[["baseMean", "log2FoldChange", "lfcSE", "pvalue"]].to_numpy()
    np.testing.assert_allclose(ours[sound], theirs[sound], rtol=TOLERANCE, atol=1e-4)
    np.testing.assert_allclose(ours[sound, 3], theirs[sound, 3], rtol=TOLERANCE)
    assert fit.replaced[:5].all() == (name == "spiked")
    assert fit.outliers[:5].all() == (name == "spiked_few")


@given(st.integers(0, 1000), st.integers(1, 6), st.integers(0, 3))
def test_grouped_algebra_is_the_dense_algebra(seed, groups, others):
    rng = np.random.default_rng(seed)
    matrix = np.c_[rng.permutation(alternating(20, groups)), rng.normal(size=(20, others))]
    counts, sizes = simulated(3, 20, seed) + 5, rng.lognormal(0, 0.3, 20)
    dispersions = rng.lognormal(-1, 1, 3)
    fitted = BatchedInference(n_cpus=1).irls(counts.T, sizes, matrix, dispersions, 1e-9, 1e-12)
    coefficients, means, leverages, converged = fitted
    covariances = GroupedDesign.of(matrix).covariances(
        means.T.copy(), dispersions, np.eye(groups + others)
    )
    assert converged.all()
    assert means == pytest.approx(sizes[:, None] * np.exp(matrix @ coefficients.T))
    assert matrix.T @ ((counts.T - means) / (1 + dispersions * means)) == pytest.approx(0, abs=1e-6)
    for gene, weights in enumerate((means / (1 + dispersions * means)).T):
        inverse = np.linalg.inv(matrix.T * weights @ matrix)
        assert covariances[gene] == pytest.approx(inverse, abs=1e-10)
        assert leverages[:, gene] == pytest.approx(weights * np.diag(matrix @ inverse @ matrix.T))


def discoveries(counts, design):
    """The genes at FDR 5% by Wald's p, and by the guarded p."""
    fit = fit_counts(counts, design, None, 1)
    logs = np.log2(counts + 1)
    limma = fit_rows(logs - np.median(logs, axis=0), design, 2, np.arange(len(design)), True)
    limma_p = limma.contrast(SECOND).p
    both = fit.contrast(SECOND)[2], fit.guarded_p(SECOND, limma_p)
    return [stats.false_discovery_control(np.nan_to_num(p, nan=1)) < 0.05 for p in both]


def test_guarded_p_finds_planted_genes_and_not_heavy_tails():
    rng = np.random.default_rng(0)
    logs = rng.uniform(5, 9, (600, 1)) + 0.6 * rng.standard_t(4, (600, 60)).clip(-8, 8)
    logs[:20, 1::2] += 1.5
    wald, guarded = discoveries(rng.poisson(np.exp(logs)), alternating(60))
    assert guarded[:20].all()
    assert guarded[20:].sum() <= 2 < wald[20:].sum()


@pytest.mark.parametrize("samples", [6, 40])
def test_guarded_p_finds_nothing_in_shuffled_tumours(real, samples):
    counts = pd.read_csv(real / "tcga/LUSC.counts.tsv.gz", sep="\t", index_col=0, nrows=2500)
    counts = counts[counts.median(axis=1) >= 10].filter(regex="-01$")
    draws = (counts.sample(samples, axis=1, random_state=seed).to_numpy() for seed in range(20))
    found = [np.any(discoveries(draw, alternating(samples)), axis=1) for draw in draws]
    wald, guarded = np.sum(found, axis=0)
    assert guarded <= 2 < wald


def test_threads_change_nothing():
    counts = simulated(1200, 100)
    design = np.c_[alternating(100), np.arange(100) < 30]
    one, three = (fit_counts(counts, design, None, threads) for threads in (1, 3))
    np.testing.assert_array_equal(one.contrast(SECOND), three.contrast(SECOND))


def test_chi_square_is_walds_over_33_classes():
    counts, design = simulated(300, 33 * 6), alternating(33 * 6, 33)
    counts[:10, ::33] *= 8
    fit = fit_counts(counts, design, None, 1)
    scores = fit.chi_square(33)
    assert set(np.argsort(-scores)[:10]) == set(range(10))
    assert scores[10:].mean() == pytest.approx(32, rel=0.1)


def test_chi_square_of_two_classes_is_the_square_of_z():
    fit = fit_counts(*case("paired")[:3], 1)
    change, error, _ = fit.contrast(SECOND)
    assert fit.chi_square(2) == pytest.approx((change / error) ** 2)


def test_lone_samples_and_columns_that_patients_absorb_change_nothing():
    counts, design, pairs, _ = case("paired")
    expected = fit_counts(counts, design, pairs, 1).contrast(SECOND)
    counts = np.c_[counts, counts[:, :3]]
    pairs = np.r_[pairs, 97, 98, 99]
    design = np.c_[np.r_[design, design[:3]], pairs % 2, 1000 * np.sqrt(pairs)]
    np.testing.assert_allclose(fit_counts(counts, design, pairs, 1).contrast(SECOND), expected)


def test_a_class_that_shares_no_patient_cannot_be_compared(said):
    labels = np.r_[np.arange(12) % 2, 2, 2, 2, 2]
    fit = fit_counts(simulated(60, 16), one_hot(labels), np.arange(16) // 2, 1)
    change, error, _ = fit.contrast(np.array([-1, 1, 0]))
    assert fit.chi_square(3) == pytest.approx((change / error) ** 2)
    assert np.isnan(fit.contrast(np.array([-1, 0, 1]))).all()
    assert "within patients" in said()


def test_a_batch_that_follows_the_class_within_patients_is_not_called_a_class_effect():
    labels = np.arange(14) % 2
    pairs, batch = np.r_[np.arange(12) // 2, 8, 9], np.r_[labels[:12], 1, 0]
    fit = fit_counts(simulated(60, 14), np.c_[one_hot(labels), batch], pairs, 1)
    assert np.isnan(fit.contrast(SECOND)).all()
    assert np.isnan(fit.chi_square(2)).all()


@pytest.mark.parametrize("pairs", [None, np.arange(6) // 2])
def test_zeros_in_a_class_in_every_gene_and_throughout_a_gene(pairs):
    counts = simulated(60, 6)
    counts[np.arange(60), np.arange(60) % 6] = 0
    counts[0], counts[1] = [0, 900, 0, 1000, 0, 1100], 0
    fit = fit_counts(counts, alternating(6), pairs, 1)
    change, error, p = fit.contrast(SECOND)
    assert change[0] > 10
    assert p[0] == np.nanmin(p)
    assert fit.means[1] == 0
    assert list(np.flatnonzero(~np.isfinite(change + error + fit.chi_square(2)))) == [1]


def test_counts_that_do_not_vary_differ_nowhere():
    counts = np.repeat(np.arange(10, 70)[:, None], 6, axis=1)
    assert fit_counts(counts, alternating(6), None, 1).contrast(SECOND)[2] == pytest.approx(1)


@pytest.mark.parametrize(
    ("counts", "pairs", "reason"),
    [
        (simulated(60, 2), None, "no replicates"),
        (simulated(60, 6), np.arange(6), "no replicates"),
        (simulated(60, 6) * [1, 1, 1, 1, 1, 0], None, "too few reads"),
        (simulated(0, 6), None, "too few reads"),
    ],
)
def test_what_cannot_be_fitted_says_why(counts, pairs, reason, said):
    fit = fit_counts(counts, alternating(counts.shape[1]), pairs, 1)
    assert np.isnan(fit.contrast(SECOND)).all()
    assert np.isnan(fit.chi_square(2)).all()
    assert reason in said()


@settings(max_examples=20)
@given(st.integers(0, 1000), st.integers(1, 30), st.integers(4, 18), st.booleans())
def test_sparse_and_wild_counts_give_numbers(seed, genes, samples, paired):
    rng = np.random.default_rng(seed)
    counts = rng.poisson(rng.lognormal(0, 4, (genes, samples)).clip(max=1e8))
    counts[0] += 2
    pairs = np.arange(samples) // 2 if paired else None
    fit = fit_counts(counts, alternating(samples), pairs, 1)
    change, error, _ = fit.contrast(SECOND)
    assert fit.means[0] > 0
    assert np.isfinite(change + error + fit.chi_square(2))[fit.means > 0].all()
