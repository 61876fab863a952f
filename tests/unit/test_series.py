from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from hubsieve.messages import InputError
from hubsieve.prognosis.genes import gene_tests
from hubsieve.report.series.figures import FIGURES, drawings
from hubsieve.report.series.page import series_page
from hubsieve.report.series.summary import summarise
from hubsieve.report.series.tables import main_tables
from hubsieve.series.effects import hazard_effects, pooled_genes
from hubsieve.series.modules import module_families
from hubsieve.series.recurrence import gene_set_tally, hub_table
from hubsieve.settings.config import read_config
from hubsieve.settings.series import TCGA
from hubsieve.stats.cox import cox_each
from hubsieve.stats.pooling import pool_effects
from support import services
from support.pages import label_faults
from support.series import (
    GENES,
    OTHERS,
    OWN,
    SHARED,
    modules_of,
    results_of,
    simulated_member,
    tables_of,
)

TISSUES = ("normal", "tumor")
LOCAL = {"source": "local", "expression": "x.tsv", "scale": "log2"}


def studies(count, labels=None):
    return [simulated_member(name, n, labels) for n, name in enumerate(TCGA[:count])]


def test_tcga_is_33_xena_cohorts_unless_the_config_has_its_own():
    series = {"t": {"each": "TCGA", "label": "tissue"}}
    config = read_config({"cohorts": {"BRCA": LOCAL}, "studies": series})
    assert config.series == {"t": [f"t_{name}" for name in sorted(services.PROJECTS)]}
    assert config.studies["t_UVM"].cohorts == ["UVM"]
    assert (config.cohorts["UVM"].project, config.cohorts["BRCA"].source) == ("UVM", "local")


def test_a_member_is_not_validated_in_itself_and_takes_no_other_studys_name():
    cohorts, series = {"A": LOCAL, "B": LOCAL}, {"each": ["B", "A"], "label": "x", "validate": "B"}
    config = read_config({"cohorts": cohorts, "studies": {"s": series}})
    assert [study.validation for study in config.studies.values()] == [["B"], []]
    clash = {"s": series, "s_A": {"cohorts": "A", "label": "x"}}
    with pytest.raises(InputError, match="two studies are s_A"):
        read_config({"cohorts": cohorts, "studies": clash})
    with pytest.raises(InputError, match="no cohort is named C"):
        read_config({"cohorts": cohorts, "studies": {"s": series | {"each": ["A", "C"]}}})


@pytest.mark.parametrize("labels", [TISSUES, None])
def test_pooling_finds_the_shared_genes_and_not_those_of_one_cohort(labels):
    tables = tables_of(studies(10, labels))
    pooled = tables["pooled"].set_index("gene")
    assert set(pooled.index[pooled["fdr"] < 0.05]) == set(SHARED)
    assert (pooled.loc[SHARED, "effect"] > 0).all()
    assert pooled.loc[OWN[:10], "heterogeneity"].mean() > 0.5 > pooled["heterogeneity"].mean()
    own = tables["genes"].query("gene == 'OWN3'")
    alone = pool_effects(own[["effect"]].to_numpy().T, own[["standard_error"]].to_numpy().T)
    for column in ("effect", "p", "heterogeneity", "n_cohorts"):
        assert pooled.at["OWN3", column] == pytest.approx(alone.at[0, column])


def test_a_hazard_ratio_is_per_standard_deviation_whatever_the_scale():
    _, data, _ = simulated_member("A", 0)
    standard = data.values / data.values.std(axis=1, ddof=1, keepdims=True)
    expected = cox_each(standard, data.design.follow_up)
    stretched = replace(data, values=3 * data.values)
    tests = gene_tests(stretched.values, data.genes, data.design)
    found = hazard_effects(tests, stretched).set_index("gene").loc[data.genes]
    np.testing.assert_allclose(found["effect"], expected.coefficients, atol=1e-6)
    np.testing.assert_allclose(found["standard_error"], expected.errors, atol=1e-6)


def test_effects_that_their_own_studies_distrust_do_not_pass_when_pooled():
    rows = [(g, c, p) for g, p in (("sound", 1e-6), ("extreme", 0.6)) for c in "ABCDEF"]
    effects = pd.DataFrame(rows, columns=["gene", "cohort", "robust_p"])
    effects = effects.assign(effect=0.49, standard_error=0.1, p=1e-6, fdr=effects["robust_p"])
    pooled = pooled_genes(effects).set_index("gene")
    assert pooled.at["sound", "p"] == pooled.at["extreme", "p"] < 0.001
    for column in ("fdr", "common_fdr"):
        assert pooled.at["sound", column] < 0.001 < 0.05 < pooled.at["extreme", column]


def test_only_cohorts_that_make_the_same_comparison_are_pooled():
    labels = {"A": TISSUES, "B": ("Normal", "TUMOR"), "C": TISSUES[::-1], "D": ("polyp", "tumor")}
    series = [simulated_member(name, n, own) for n, (name, own) in enumerate(labels.items())]
    tables = tables_of(series, {"E": "No normals."})
    cohorts = tables["cohorts"].set_index("cohort")
    assert cohorts["status"].tolist() == [*["pooled"] * 2, *["not pooled"] * 2, "no answer"]
    assert "compares normal against tumor, but A tumor against normal" in cohorts.at["C", "reason"]
    assert set(tables["pooled"]["n_cohorts"]) == {2}
    assert set(tables["transfer"].query("protocol == 'carried'")["cohort"]) == {"A", "B"}


def test_a_carried_panel_has_the_auc_of_its_own_scores():
    series = studies(2, TISSUES)
    panel, data = series[0][2].classifiers["panel"], series[1][1]
    scores = panel.scores(data.rows(panel.genes))
    table = tables_of(series)["transfer"].set_index(["trained_on", "cohort"])
    expected = roc_auc_score(data.codes, scores[1] - scores[0])
    assert table.at[("ACC", "BLCA"), "score"] == pytest.approx(expected)
    assert table.loc[("ACC", "ACC"), ["protocol", "score"]].tolist() == ["held_out", 0.91]


def test_a_carried_risk_model_has_harrells_c_on_the_genes_that_are_measured():
    source, (member, data, model) = studies(2)
    data = data.only(np.arange(len(GENES)) % 2 == 0)
    member = replace(member, genes=data.genes, tests=member.tests.query("gene in @data.genes"))
    found = tables_of([source, (member, data, model)])["transfer"].query("cohort == 'BLCA'").iloc[0]
    risk = source[2].risks["genes"].gene_risk(data.values, data.genes, clip=False)
    time, event = data.design.follow_up.time, data.design.follow_up.event
    comparable = (time[:, None] < time) & (event[:, None] == 1)
    assert found["score"] == pytest.approx((risk[:, None] > risk)[comparable].mean())
    assert found["low"] < found["score"] < found["high"]
    assert 0.3 < found["coverage"] < 0.7


@pytest.mark.parametrize("by_barcode", [True, False])
def test_a_patient_of_two_cohorts_judges_no_model_and_is_pooled_once(by_barcode):
    series = studies(3)
    if by_barcode:
        for place, first in ((0, 0), (1, 40)):
            member, data, model = series[place]
            patients = np.array([f"TCGA-AA-{first + n:04}" for n in range(60)])
            design = replace(member.design, patients=patients)
            series[place] = replace(member, design=design), data, model
    else:
        series[1][1].values[:, :20] = series[0][1].values[:, 40:] + 1
    tables = tables_of(series)
    carried = tables["transfer"].set_index(["trained_on", "cohort"])
    assert carried.loc[("ACC", "BLCA"), ["patients", "shared_patients"]].tolist() == [40, 20]
    assert carried.loc[("ACC", "BRCA"), ["patients", "shared_patients"]].tolist() == [60, 0]
    reasons = tables["cohorts"]["reason"].tolist()
    assert reasons == ["", "20 of its 60 samples are of patients in ACC too.", ""]
    assert set(tables["pooled"]["n_cohorts"]) == {2}


def test_a_hub_is_particular_only_where_another_cohort_measured_it():
    first, second = (member for member, _, _ in studies(2))
    first = replace(first, hubs={"stable_hubs": ["SHARED0", "OWN0", "OWN5"]})
    second = replace(second, hubs={"stable_hubs": ["SHARED0"]}, genes=second.genes.drop("OWN5"))
    scopes = hub_table([first, second]).set_index("gene")["scope"].to_dict()
    assert scopes == {"SHARED0": "recurrent", "OWN0": "particular", "OWN5": "unclear"}


def test_modules_recur_by_their_genes_and_not_along_a_chain():
    groups = [[OTHERS[12 * n : 12 * n + 30], SHARED] for n in range(5)]
    groups[0].append(OWN)
    members = []
    for (member, _, _), own in zip(studies(5), groups, strict=True):
        modules, genes = modules_of(own)
        members.append(replace(member, modules=modules, module_genes=genes))
    table = module_families(members)
    assert table.query("family == 1")["module"].tolist() == [2] * 5
    chain = table.query("module == 1")
    assert chain["n_cohorts"].max() == 3
    assert chain.query("family == 2")["jaccard"].tolist() == pytest.approx([1, 18 / 42, 18 / 42])
    assert table.query("scope == 'particular'")["module"].tolist() == [3]


def test_gene_sets_are_counted_by_direction():
    sets = pd.DataFrame({"cohort": list("ABCD"), "nes": [2, 1, -2, 3], "fdr": [0, 0, 0, 0.2]})
    found = gene_set_tally(sets.assign(collection="c", term="t")).iloc[0]
    assert found[["n_up", "n_down", "n_cohorts", "up", "down"]].tolist() == [2, 1, 4, "A;B", "C"]


@pytest.mark.parametrize(
    ("labels", "discovered", "words"),
    [
        ([], False, "No cohort of the 1 has an answer"),
        ([None], False, "Only ACC has an answer"),
        ([TISSUES, ("a", "b")], False, "Nothing is pooled"),
        ([("1", "2"), ("1", "2")], True, "Classes were discovered in 2 of 3 cohorts"),
    ],
)
def test_a_series_with_nothing_to_pool_says_so(tmp_path, labels, discovered, words):
    series = [simulated_member(TCGA[n], n, own) for n, own in enumerate(labels)]
    results = results_of(tmp_path, series, {"X": "It has <no> normals."}, discovered)
    summary = summarise(results)
    assert summary["answer"][0].startswith(words)
    assert not summary["answered"]
    assert results["pooled"].empty
    assert results.carried.empty
    assert "gene_heatmap" not in dict(drawings(results))
    page = series_page(results, summary, main_tables(results), tmp_path)
    assert "It has &lt;no&gt; normals." in page
    assert "../../studies/s_X/report.html" in page


@pytest.mark.parametrize(("count", "labels"), [(3, TISSUES), (33, None)])
def test_no_label_overlaps_or_is_cut_with_three_cohorts_or_33(tmp_path, count, labels):
    results = results_of(tmp_path, studies(count, labels))
    faults = {name: label_faults(drawing.figure) for name, drawing in drawings(results)}
    assert faults == {draw.__name__: [] for draw in FIGURES}
