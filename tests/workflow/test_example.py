import hashlib
import zipfile

import pandas as pd

from hubsieve.example.simulation import HUBS, MARKERS, MIRNA_MARKERS
from hubsieve.files import store
from hubsieve.rankings.registry import METHODS

STUDY = "results/example/studies/simulated_subtypes"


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
    assert set(METHODS) - set(scores["method"]) == {"deseq2"}
    assert scores.query("method in ('panel', 'hssg_top')")["accuracy"].min() > 0.93
    assert example.table(f"{STUDY}/validation/accuracy.tsv")["accuracy"].min() > 0.75
    layers = example.table(f"{STUDY}/multiomics/accuracy.tsv").query("features == 'selected'")
    assert len(layers) == 5
    assert layers[["accuracy", "held_out_accuracy"]].min(axis=None) > 0.8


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
