"""Users' signatures, and ordered classes."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score

from hubsieve.evidence.calls import roc_table
from hubsieve.evidence.differential import difference_tables
from hubsieve.messages import InputError
from hubsieve.models.trust import learn_trust
from hubsieve.references.gene_lists import read_gene_list
from hubsieve.signatures.logistic import fit_score
from hubsieve.signatures.own_lists import match_lists
from support.data import planted, study_settings
from support.studies import cohort, study


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        ("TOP2A\nCDK1\n", None),
        ("TOP2A, CDK1\n", None),
        ("gene,weight\nTOP2A,1\nCDK1,-3\nTotal,-2\n", [1, -3]),
        ("Gene\nTOP2A\n\nCDK1\n", None),
        ("gene\tnote\nTOP2A\tfirst one\nCDK1\tsecond one\n", None),
        ("TOP2A\t0.5\nCDK1\t-2\n", [0.5, -2]),
        ("My signature\nSymbol;Coefficient\r\nTOP2A;0,5\r\nCDK1;-2\r\n", [0.5, -2]),
        ("direction,gene\nUp,TOP2A\n-,CDK1\n", [1, -1]),
    ],
)
def test_lists_as_people_save_them(text, weights, tmp_path):
    (tmp_path / "list.txt").write_text(text)
    table = read_gene_list(tmp_path / "list.txt")
    assert table["given"].tolist() == ["TOP2A", "CDK1"]
    assert table["weight"].dropna().tolist() == (weights or [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("gene\tHR\nTOP2A\t1.5\nCDK1\t0.7\n", "is 'HR' a weight"),
        ("gene,weight\n,1\n,-3\n", "lists no gene in its column 'gene'"),
        ("gene\tweight\nTOP2A\t1.5\nCDK1\t\n", "CDK1 have no 'weight'"),
        ("name\tvalue\nTOP2A\t1.5\nCDK1\t2\n", "needs a header"),
    ],
)
def test_a_list_in_doubt_is_refused(text, message, tmp_path):
    (tmp_path / "list.txt").write_text(text)
    with pytest.raises(InputError, match=message):
        read_gene_list(tmp_path / "list.txt")


def test_names_match_in_any_case_and_the_unmeasured_are_listed(said):
    lists = study_settings(signatures={"mine": ["top2a", "TOP2A", "Gone1"]}).signatures
    table = match_lists(lists, pd.Index(["TOP2A"]), pd.DataFrame())
    assert table[["gene", "measured"]].to_numpy().tolist() == [["TOP2A", True], ["GONE1", False]]
    assert "not measured here: Gone1" in said()


def test_given_weights_keep_their_proportions():
    data = planted()
    slopes = fit_score(data, list(data.genes[:3]), np.array([-2, 1, -0.5])).slopes[1]
    np.testing.assert_allclose(slopes / slopes[1], [-2, 1, -0.5])


def test_the_area_under_the_curve_is_scikit_learns():
    data = planted(effect=1, samples=61)
    rows = pd.MultiIndex.from_product([["own"], data.classes], names=["signature", "class"])
    scores = pd.DataFrame(data.values[:2], rows, data.design.samples)
    area = roc_table([scores], data.design, ["own"], "class1")["auc"].iloc[0]
    assert area == pytest.approx(roc_auc_score(data.codes, data.values[1] - data.values[0]))


def test_overconfident_scores_are_scaled_to_the_truth():
    rng = np.random.default_rng(0)
    odds = rng.normal(0, 2, 4000)
    codes = 1 * (rng.random(4000) < 1 / (1 + np.exp(-odds)))
    trust = learn_trust(np.vstack([0 * odds, 5 * odds]), codes, np.full(4000, 1 / 4000))
    assert trust.scale == pytest.approx(0.2, rel=0.1)


def test_ordered_classes_keep_their_order_and_get_a_trend():
    order, steps = ["low", "Mid", "high"], np.arange(30) % 3
    values = np.random.default_rng(0).normal(8, 1, (300, 30))
    values[0] += 2 * steps
    values[1] += 4 * (steps == 1)
    given = cohort("A", np.array(order)[steps], values)
    data = study(given, order=["low", "mid", "high"]).corrected
    tables = difference_tables(data, "high")
    assert tables["markers"]["class"].unique().tolist() == data.classes == order
    assert tables["markers"].query("`class` == 'Mid'").nlargest(1, "t")["gene"].item() == "G0001"
    trend = tables["trend"]
    assert trend.query("fdr < 0.01")["gene"].tolist() == ["G0000"]
    assert trend["log2_fold_change"][0] == pytest.approx(stats.linregress(steps, values[0]).slope)
    with pytest.raises(InputError, match="`order` lacks the classes Mid"):
        study(given, order=["low", "high"])
