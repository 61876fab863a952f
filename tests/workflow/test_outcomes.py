"""Faults stop a run with their cause; empty results do not."""

import numpy as np
import pandas as pd
import pytest

from hubsieve.files import store
from support.data import frame
from support.runs import Project, small_config


@pytest.mark.parametrize(
    ("section", "change", "cause"),
    [
        ("study", {"lable": "x"}, "unknown key 'lable'. Did you mean 'label'?"),
        ("cohort", {"samples": "gone.tsv"}, "the samples file gone.tsv does not exist"),
        ("cohort", {"scale": "log2"}, "Set the scale to linear or counts"),
        ("study", {"batch": "subtype"}, "The batch is confounded with the label"),
    ],
)
def test_the_last_words_of_a_failed_run_name_the_cause(section, change, cause, tmp_path):
    config = small_config(tmp_path)
    {"study": config["studies"]["études"], "cohort": config["cohorts"]["A"]}[section].update(change)
    output = Project(tmp_path, config).fail("results/studies/études/samples.tsv")
    assert cause in "\n".join(output.splitlines()[-8:])
    assert "Traceback" not in output


def test_an_empty_network_and_no_enriched_term_are_reported_outcomes(tmp_path):
    config = small_config(tmp_path)
    (tmp_path / "other.gmt").write_text("foreign\t\tX1\tX2\n")
    config["references"]["gene_sets"]["go_bp"] = "other.gmt"
    study = {"methods": ["hssg"], "network": {"threshold": 0}, "held_out": {"folds": 2}}
    config["studies"]["études"] |= study
    project = Project(tmp_path, config)
    project.run()
    page = (tmp_path / "results/studies/études/report.html").read_text()
    assert "network has no edges" in page
    assert "there are no protein hubs" in page
    assert project.table("results/studies/études/enrichment/hssg_top.tsv").empty


def test_discovered_classes_are_marked_and_noise_has_no_structure(tmp_path):
    config = small_config(tmp_path) | {"references": {}}
    frame(np.random.default_rng(0).normal(8, 1, (300, 60))).to_csv(tmp_path / "noise.csv")
    config["cohorts"]["N"] = {"source": "local", "expression": "noise.csv", "scale": "log2"}
    config["studies"] = {
        "found": {"cohorts": ["A", "B"], "discover": {"max_k": 3}, "methods": ["hssg"]},
        "noise": {"cohorts": ["N"], "discover": {"max_k": 3}},
    }
    project, studies = Project(tmp_path, config), tmp_path / "results/studies"
    project.run()
    samples = store.read_samples(studies / "found/samples.tsv")
    assert pd.crosstab(samples["label"], samples["subtype"]).max(axis=1).sum() >= 0.9 * len(samples)
    assert "label" in set(
        project.table("results/studies/found/survival/signatures.tsv")["signature"]
    )
    scores = project.table("results/studies/found/comparison/accuracy.tsv")
    assert (set(scores["protocol"]), set(scores["labels"])) == ({"in_sample"}, {"discovered"})
    page = (studies / "found/report.html").read_text()
    assert "Discovered classes" in page
    assert "How well it holds" not in page
    assert "No structure was found" in (studies / "noise/report.html").read_text()
    assert "Nothing to be done" in project.run()
