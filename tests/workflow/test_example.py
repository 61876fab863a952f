import hashlib
import re
import zipfile

import igraph
import pandas as pd
import pytest

from hubsieve.example.simulation import HUBS, MARKERS, MIRNA_MARKERS
from hubsieve.files import store
from hubsieve.rankings.registry import METHODS
from hubsieve.report.bibliography import WORKS

STUDY = "results/example/studies/simulated_subtypes"
SURVIVAL = "results/example/studies/simulated_survival"


def test_planted_markers_hubs_and_processes_are_recovered(example):
    assert set(example.table(f"{STUDY}/rankings/hssg.tsv")["gene"][:60]) == {*HUBS, *MARKERS}
    assert set(example.table(f"{STUDY}/mirna/rankings/hssg.tsv")["gene"][:10]) == set(MIRNA_MARKERS)
    assert set(example.table(f"{STUDY}/signatures/fisher_ppi_hubs.tsv")["gene"]) == set(HUBS)
    assert example.table(f"{STUDY}/enrichment/fisher_top.tsv")["term"][0] == "simulated hub process"
    assert "lower in beta" in example.table(f"{STUDY}/enrichment/down/fisher_top.tsv")["term"][0]
    assert example.table(f"{STUDY}/gsea/go_bp.tsv")["term"][0] == "simulated hub process"


def test_the_planted_survival_effect_is_recovered(example):
    hubs = example.table(f"{STUDY}/survival/genes.tsv").set_index("gene").loc[HUBS]
    assert (hubs[["hazard_ratio", "adjusted_hazard_ratio"]] > 1).all(axis=None)
    assert (hubs["fdr"] < 0.05).all()
    assert (hubs["n_high"] + hubs["n_low"] == 120).all()


def test_the_batch_is_removed(example):
    def gap(name):
        matrix = pd.read_parquet(example.folder / STUDY / f"{name}.parquet")
        means = [matrix.filter(like=cohort).mean(axis=1) for cohort in ("SIM_A", "SIM_B")]
        return (means[0] - means[1]).abs().median()

    assert gap("expression") < 0.05 < 0.5 < gap("uncorrected")


def test_signatures_hold_on_held_out_and_independent_patients(example):
    scores = example.table(f"{STUDY}/comparison/accuracy.tsv").query("protocol == 'held_out'")
    assert set(METHODS) <= set(scores["method"])
    assert scores.query("method in ('panel', 'hssg_top')")["accuracy"].min() > 0.93
    assert example.table(f"{STUDY}/validation/accuracy.tsv")["accuracy"].min() > 0.75
    layers = example.table(f"{STUDY}/multiomics/accuracy.tsv").query("features == 'selected'")
    assert len(layers) == 5
    assert layers[["accuracy", "held_out_accuracy"]].min(axis=None) > 0.8


def test_modules_and_stable_hubs_are_the_planted_ones(example):
    assert set(example.table(f"{STUDY}/signatures/stable_hubs.tsv")["gene"]) == set(HUBS)
    modules = example.table(f"{STUDY}/coexpression/modules.tsv").sort_values("p")
    assert modules["name"].iloc[0] == "simulated hub process"
    assert (modules["fdr"] < 0.05).tolist() == [True, True, False]
    assert (example.table(f"{STUDY}/coexpression/preservation.tsv")["z"] > 2).any()
    assert igraph.Graph.Read_GraphML(str(example.folder / STUDY / "coexpression/network.graphml"))


def test_the_users_list_stands_beside_the_others(example):
    for table, column in (
        ("comparison/accuracy", "method"),
        ("comparison/roc", "signature"),
        ("validation/accuracy", "signature"),
        ("survival/signatures", "signature"),
    ):
        assert "my_genes" in set(example.table(f"{STUDY}/{table}.tsv")[column])
    assert example.table(f"{STUDY}/lists/random_lists.tsv")["p"].item() <= 0.05
    assert example.table(f"{STUDY}/enrichment/my_genes.tsv")["term"][0] == "simulated hub process"


def test_the_study_of_survival_finds_the_planted_hazard(example):
    genes = example.table(f"{SURVIVAL}/prognosis/genes.tsv").set_index("gene").loc[HUBS]
    assert ((genes["hazard_ratio"] > 1) & (genes["fdr"] < 0.01)).all()
    assert set(example.table(f"{SURVIVAL}/signatures/cox_ppi_hubs.tsv")["gene"]) == set(HUBS)
    scores = example.table(f"{SURVIVAL}/prognosis/concordance.tsv").query("protocol == 'held_out'")
    low = scores.set_index("model")["low"]
    assert low["genes"] > 0.55 > low["clinical"]
    answer = " ".join(store.read_json(example.folder / SURVIVAL / "summary.json")["answer"])
    assert "Do the genes add to age? Yes" in answer


@pytest.mark.parametrize("study", [STUDY, SURVIVAL])
def test_methods_tell_what_ran_and_list_all_that_they_cite(example, study):
    methods = store.read_json(example.folder / study / "summary.json")["methods"]
    text = " ".join(methods["paragraphs"].values())
    assert "120 samples of 120 patients" in text
    assert "30 (not a tumour)" in text
    assert ("limma's moderated t" in text) == (study == STUDY) != ("Efron" in text)
    assert "go_bp" not in text
    cited = re.findall(r"([A-Z]\w+(?: et al\.| and \w+)?) \(?((?:19|20)\d\d)\)", text)
    assert {" ".join(work) for work in cited} <= set(WORKS)
    assert len(methods["references"]) == len(set(cited))


def test_a_second_run_does_nothing(example):
    assert "Nothing to be done" in example.run()


def test_the_run_is_recorded(example):
    record = store.read_json(example.folder / "results/example/run.json")
    assert record["config"]["seed"] == 1
    assert record["config"]["studies"]["simulated_subtypes"]["network"]["threshold"] == 0.7
    assert record["versions"]["pandas"] == pd.__version__
    entry = next(e for e in record["inputs"] if e["role"] == "cohorts/SIM_A/expression")
    content = (example.folder / "resources/example" / entry["file"]).read_bytes()
    assert entry["sha256"] == hashlib.sha256(content).hexdigest()


def test_snakemakes_own_report_has_the_figures_and_captions(example, tmp_path):
    example.run("--report", tmp_path / "report.zip")
    with zipfile.ZipFile(tmp_path / "report.zip") as archive:
        assert sum(name.endswith(".png") for name in archive.namelist()) >= 20
        page = archive.read("report/report.html").decode()
    assert "Simulated data. Kaplan-Meier curves of hub genes" in page
    assert '"simulated_subtypes"' in page
