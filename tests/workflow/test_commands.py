"""`hubsieve predict` and `hubsieve gene`, on the example's results."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

from hubsieve import api
from hubsieve.example import simulation
from hubsieve.files import store
from hubsieve.messages import InputError
from hubsieve.workflow.commands import gene, predict

STUDIES = "results/example/studies"
MODELS = Path(__file__).parents[1] / "models"


def test_predict_needs_only_the_model_and_gives_the_workflows_calls(example, tmp_path):
    study = example.folder / STUDIES / "simulated_subtypes"
    shutil.copy(study / "model.json", tmp_path)
    files = [str(example.folder / f"resources/example/SIM_{name}.counts.tsv") for name in "AB"]
    predict.main([str(tmp_path), *files, "--scale", "counts", "--output", str(tmp_path / "calls")])
    calls = store.read_samples(tmp_path / "calls")
    own = store.read_tsv(study / "comparison/predictions.tsv")
    own = own.query("signature == 'panel' and protocol == 'in_sample'").set_index("sample")
    assert calls.columns[:3].tolist() == ["sample", "predicted", "probability"]
    assert calls.loc[own.index, "predicted"].tolist() == own["predicted"].tolist()
    assert set(calls.loc[own.index, "model"]) == {"stored"}
    assert calls.loc[own.index, "probability"].astype(float).mean() > 0.9


def test_predicted_risks_are_the_workflows(example):
    study = example.folder / STUDIES / "simulated_survival"
    risks = api.predict(
        study, example.folder / "resources/example/SIM_B.counts.tsv", scale="counts"
    )
    own = store.read_tsv(study / "prognosis/predictions.tsv")
    own = own.query("model == 'genes' and protocol == 'in_sample' and batch == 'SIM_B'")
    found = risks.set_index("sample").loc[own["patient"] + "-T"]
    assert found["risk"].tolist() == pytest.approx(own["risk"].tolist(), abs=1e-6)
    assert found["risk_group"].tolist() == own["risk_group"].tolist()


def test_missing_genes_are_named_and_foreign_ids_refused(example):
    study = example.folder / STUDIES / "simulated_subtypes"
    panel = store.read_genes(study / "signatures/panel.tsv")
    cohort = simulation.simulate_cohort("SIM_C", 2)
    one = cohort.log2.iloc[:, [0]].drop(panel[0]).rename(index=str.lower)
    call = api.predict(study, one).iloc[0]
    assert (call["missing_genes"], call["model"]) == (panel[0], "ranks")
    assert call["predicted"] == cohort.samples["subtype"][0]
    with pytest.raises(InputError, match="too few of the model's genes"):
        api.predict(study, one.add_prefix("other", axis=0))


def test_predict_never_overwrites_its_input(example):
    path = str(example.folder / "resources/example/SIM_A.counts.tsv")
    with pytest.raises(InputError, match="one of the inputs"):
        predict.main([STUDIES, path, "--scale", "counts", "--output", path])


@pytest.mark.parametrize("name", ["classes", "survival"])
def test_a_model_of_format_1_still_gives_its_predictions(name):
    found = api.predict(MODELS / f"1_{name}.json", MODELS / "samples.tsv")
    expected = pd.read_csv(MODELS / f"1_{name}.tsv", sep="\t")
    pd.testing.assert_frame_equal(found[expected.columns], expected, check_dtype=False)


def test_gene_tells_what_every_study_knows(example, tmp_path, capsys):
    gene.main(["simhub01", "--results", str(example.folder / "results"), "--output", str(tmp_path)])
    printed = capsys.readouterr().out
    tables = (
        f"{STUDIES}/simulated_subtypes/{name}.tsv" for name in ("differential", "survival/genes")
    )
    change, hazard = (example.table(path).set_index("gene").loc["SIMHUB01"] for path in tables)
    assert f"beta over the rest: {change['log2_fold_change']:+.2f}" in printed
    assert f"per doubling HR {hazard['hazard_ratio']:.2f}" in printed
    assert printed.count("Hub: yes") == 2
    assert len(list(tmp_path.glob("*.png"))) == 3
    with pytest.raises(InputError, match="Did you mean SIMHUB"):
        gene.main(["SIMHUBB1", "--results", str(example.folder / "results")])
