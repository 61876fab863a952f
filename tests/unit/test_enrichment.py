import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from hubsieve.evidence.differential import GeneTests
from hubsieve.evidence.enrichment import enrich
from hubsieve.evidence.gsea import run_gsea
from hubsieve.evidence.set_scores import score_sets
from hubsieve.settings.steps import GseaSettings, ProteinSettings
from hubsieve.signatures.over_representation import Collection
from hubsieve.signatures.protein_chain import ProteinChain
from hubsieve.stats.hypergeometric import upper_tail
from hubsieve.stats.running_sum import null_scores, tail_share
from support.data import dataset

GENES = pd.Index([f"G{n:04}" for n in range(1000)])


def memberships(**sets):
    return pd.DataFrame(
        [(t, g) for t, genes in sets.items() for g in genes], columns=["term", "gene"]
    )


def no_tests(sets):
    return pd.DataFrame({"term": sets["term"].unique(), "effect": 0.0, "p": 1.0})


@given(st.integers(0, 10**6), st.integers(2, 20_000))
def test_tail_equals_scipys(seed, total):
    rng = np.random.default_rng(seed)
    drawn, sizes = int(rng.integers(total + 1)), rng.integers(total + 1, size=20)
    hits = rng.integers(np.minimum(sizes, drawn) + 1)
    expected = stats.hypergeom.sf(hits - 1, total, sizes, drawn)
    np.testing.assert_allclose(
        upper_tail(hits, sizes, drawn, total), expected, rtol=1e-8, atol=1e-300
    )


@pytest.mark.parametrize("measured", [200, 1000])
def test_background_is_the_measured_genes_and_is_printed(measured):
    sets = memberships(hit=[*GENES[:20], "UNMEASURED"])
    row = Collection(sets, GENES[:measured]).test(GENES[15:45]).iloc[0]
    assert (row["overlap"], row["set_size"], row["background"]) == (5, 20, measured)
    assert row["p"] == pytest.approx(stats.hypergeom.sf(4, measured, 20, 30))
    assert row["genes"] == ";".join(GENES[15:20])


def test_correction_counts_the_sets_without_a_hit():
    sets = memberships(**{f"set{n}": GENES[10 * n : 10 * n + 10] for n in range(20)})
    row = Collection(sets, GENES).test(GENES[:8]).iloc[0]
    assert row["fdr"] == pytest.approx(20 * row["p"])


def test_ease_gives_davids_example():
    genes = pd.Index([f"G{n}" for n in range(30_000)])
    collection = Collection(memberships(p53=genes[:40]), genes)
    assert collection.test(genes[37:337])["p"][0] == pytest.approx(0.007, abs=5e-4)
    assert collection.test(genes[37:337], ease=True)["p"][0] == pytest.approx(0.06, abs=1e-3)
    assert collection.test(genes[39:339], ease=True)["p"][0] == 1


def test_enrichment_splits_by_direction_and_copes_with_no_hit():
    change = pd.Series(np.where(np.arange(1000) < 10, 1, -1), GENES)
    sets = {"c": Collection(memberships(up=GENES[:10], down=GENES[10:20]), GENES)}
    found = enrich(list(GENES[:20]), change, sets, None, ease=False)
    assert [sorted(found[part]["term"]) for part in found] == [["down", "up"], ["up"], ["down"]]
    assert list(enrich([], change, sets, None, ease=False)["all"].columns[:3]) == [
        "collection",
        "term",
        "overlap",
    ]


def test_go_filter_wants_significance_and_more_than_ten_genes():
    sets = memberships(eleven=GENES[:11], ten=GENES[20:30], huge=GENES[30:])
    chain = ProteinChain(pd.DataFrame(), Collection(sets, GENES), ProteinSettings(top=50))
    assert chain.genes(pd.DataFrame({"gene": GENES, "score": 1})) == list(GENES[:11])


def test_a_tie_across_the_hub_cut_is_reported():
    chain = ProteinChain(pd.DataFrame(), None, ProteinSettings(hubs=2))
    assert "b, c" in chain.doubt(pd.DataFrame({"gene": list("abc"), "MCC": [9, 5, 5]}), 3)
    assert chain.doubt(pd.DataFrame({"gene": list("abc"), "MCC": [9, 9, 5]}), 3) is None


def test_gsea_agrees_with_gseapy():
    rng = np.random.default_rng(0)
    statistic = pd.Series(rng.normal(size=1000), GENES)
    chances = {f"t{n}": np.exp(rng.normal(0, 0.4) * statistic) for n in range(60)}
    sets = memberships(
        **{
            t: rng.choice(GENES, rng.integers(10, 80), False, c / c.sum())
            for t, c in chances.items()
        }
    )
    ours, theirs, multilevel = (
        run_gsea(statistic, sets, no_tests(sets), GseaSettings(**options), 1)[0]
        .set_index("term")
        .sort_index()
        for options in (
            {"permutations": 5000},
            {"permutations": 5000, "method": "gseapy_permutation"},
            {"method": "multilevel"},
        )
    )
    np.testing.assert_allclose(ours["nes"], theirs["nes"], rtol=0.03)
    np.testing.assert_allclose(ours["gene_p"], theirs["gene_p"], atol=0.05)
    np.testing.assert_allclose(ours["gene_p"], multilevel["gene_p"], atol=0.1)
    assert ours["gene_p"].min() > 0


@pytest.mark.parametrize("size", [15, 200])
def test_the_fitted_tail_is_no_smaller_than_many_more_draws_show(size):
    rng = np.random.default_rng(0)
    weights = np.abs(np.sort(rng.normal(size=2000)))
    draws = null_scores(weights, np.array([size]), 60_000, rng)[0]
    far = np.quantile(draws[draws > 0], 1 - 5e-4)
    fitted = np.median([tail_share(far, part) for part in np.split(draws, 60)])
    assert 4e-4 < fitted < 4e-3


def test_a_set_of_correlated_genes_must_also_differ_between_the_samples():
    rng = np.random.default_rng(0)
    values, labels = rng.normal(size=(1000, 40)), np.arange(40) % 2
    values[:50] += 3 * np.resize([1.25, 1, -1, -1], 40)[::-1]
    values[50:100] += 0.5 * labels
    data, sets = dataset(values, labels), memberships(loose=GENES[:50], real=GENES[50:100])
    between = score_sets(data, {"c": sets}, 1).query("contrast == '1'")
    expected = stats.ttest_ind(*(stats.zscore(values[:50], 1).mean(0)[labels == c] for c in (0, 1)))
    assert between.set_index("term").at["loose", "p"] == pytest.approx(expected.pvalue)
    statistic = GeneTests(data).of_class("1").set_index("gene")["t"]
    found = run_gsea(statistic, sets, between, GseaSettings(), 1)[0].set_index("term")
    assert found.at["real", "fdr"] < 0.01
    assert found.at["loose", "gene_p"] < 0.05 < found.at["loose", "p"]
    assert (found["fdr"] >= found["p"]).all()
    collections = {"c": Collection(sets, GENES)}
    listed = enrich(list(GENES[:100]), statistic, collections, between, ease=False)["all"]
    assert (listed["p"] < 1e-20).all()
    assert listed.loc[listed["fdr"] < 0.05, "term"].tolist() == ["real"]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("case", "sign"), [("tumor", 1), ("normal", -1)])
def test_positive_nes_means_higher_in_the_case_and_both_ends_count(order, case, sign):
    labels = np.repeat(["normal", "tumor"], 10)
    values = np.random.default_rng(0).normal(size=(1000, 20))
    values[:20, 10:] += 2
    values[20:40, 10:] -= 2
    data = dataset(values[:, ::order], labels[::order])
    statistic = GeneTests(data).of_class(case).set_index("gene")["t"]
    sets = memberships(raised=GENES[:20], lowered=GENES[20:40])
    between = score_sets(data, {"c": sets}, 1).query("contrast == @case")
    found = run_gsea(statistic, sets, between, GseaSettings(), 1)[0].set_index("term")
    assert sign * found.at["raised", "nes"] > 2
    assert sign * found.at["lowered", "nes"] < -2
    assert found["p"].max() < 0.01


def test_gsea_warns_of_one_signed_scores_and_copes_with_no_set_in_range(said):
    ranks, sets = pd.Series(np.arange(1.0, 1001), GENES), memberships(tiny=GENES[:3])
    assert run_gsea(ranks, sets, no_tests(sets), GseaSettings(), 1)[0].empty
    assert "one direction" in said()
