import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from hubsieve.evidence.enrichment import enrich
from hubsieve.evidence.gsea import run_gsea
from hubsieve.rankings.limma import differential_expression
from hubsieve.signatures.over_representation import Collection
from hubsieve.signatures.protein_hubs import ProteinChain
from hubsieve.stats.hypergeometric import upper_tail
from support.data import dataset, study_settings

GENES = pd.Index([f"G{n:04}" for n in range(1000)])


def memberships(**sets):
    return pd.DataFrame(
        [(t, g) for t, genes in sets.items() for g in genes], columns=["term", "gene"]
    )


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
    """Field report 15."""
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
    sets = {"c": Collection(memberships(up=GENES[:10].str.lower(), down=GENES[10:20]), GENES)}
    found = enrich(list(GENES[:20]), change, sets, ease=False)
    assert [sorted(found[part]["term"]) for part in found] == [["down", "up"], ["up"], ["down"]]
    assert list(enrich([], change, sets, ease=False)["all"].columns[:3]) == [
        "collection",
        "term",
        "overlap",
    ]


def test_go_filter_wants_significance_and_more_than_ten_genes():
    sets = memberships(eleven=GENES[:11], ten=GENES[20:30], huge=GENES[30:])
    chain = ProteinChain(pd.DataFrame(), Collection(sets, GENES), {"top": 50, "ease": False})
    assert chain.genes(pd.DataFrame({"gene": GENES, "score": 1})) == list(GENES[:11])


def test_a_tie_across_the_hub_cut_is_reported():
    chain = ProteinChain(pd.DataFrame(), None, {"hubs": 2})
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
        run_gsea(statistic, sets, study_settings(gsea=options)["gsea"], 1)[0]
        .set_index("term")
        .sort_index()
        for options in (
            {"permutations": 5000},
            {"permutations": 5000, "method": "gseapy_permutation"},
            {"method": "multilevel"},
        )
    )
    np.testing.assert_allclose(ours["nes"], theirs["nes"], rtol=0.03)
    np.testing.assert_allclose(ours[["p", "fdr"]], theirs[["p", "fdr"]], atol=0.05)
    np.testing.assert_allclose(ours["p"], multilevel["p"], atol=0.1)
    assert ours["p"].min() > 0


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("case", "sign"), [("tumor", 1), ("normal", -1)])
def test_positive_nes_means_higher_in_the_case_and_both_ends_count(order, case, sign):
    """Field reports 14 and 16."""
    labels = np.repeat(["normal", "tumor"], 10)
    values = np.random.default_rng(0).normal(size=(1000, 20))
    values[:20, 10:] += 2
    values[20:40, 10:] -= 2
    tested = differential_expression(dataset(values[:, ::order], labels[::order]), case)
    sets = memberships(raised=GENES[:20], lowered=GENES[20:40])
    found = run_gsea(tested.set_index("gene")["t"], sets, study_settings()["gsea"], 1)[0].set_index(
        "term"
    )
    assert sign * found.at["raised", "nes"] > 2
    assert sign * found.at["lowered", "nes"] < -2
    assert found["p"].max() < 0.01


def test_gsea_warns_of_one_signed_scores_and_copes_with_no_set_in_range(said):
    ranks, settings = pd.Series(np.arange(1.0, 1001), GENES), study_settings()["gsea"]
    assert run_gsea(ranks, memberships(tiny=GENES[:3]), settings, 1)[0].empty
    assert "one direction" in said()
