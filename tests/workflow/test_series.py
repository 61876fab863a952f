"""Series in the workflow. HUBSIEVE_PANCANCER=few or all also runs config/pancancer.yaml whole."""

import os
import shutil
import subprocess

import pandas as pd
import pytest

from hubsieve.cohorts.cohort import read_cohort
from hubsieve.downloads.cache import Cache
from hubsieve.downloads.roles import fetch_role
from hubsieve.evidence.screening import obstacle
from hubsieve.example.simulation import HUBS
from hubsieve.files import store
from hubsieve.series.across import series_tables
from hubsieve.settings.config import read_config
from hubsieve.workflow.configuration import read_yaml, resolve
from hubsieve.workflow.input_files import InputFiles
from hubsieve.workflow.plan import StudyPlan
from hubsieve.workflow.series_inputs import answer_files
from hubsieve.workflow.stored_series import StoredSeries
from support import services
from support.pages import browser_page
from support.runs import ROOT, Project
from support.series import pancancer, tcga_files

TOO_FEW = {
    "tumor": {project for project, normals in services.FEW_NORMALS.items() if normals < 3},
    "os": set(services.FEW_DEATHS),
}
EACH = {"few": {"tumor": ["ACC", "GBM", "LUAD"], "os": ["GBM", "LUAD", "PRAD"]}, "all": {}}


@pytest.fixture(scope="module")
def tcga():
    with services.serving(tcga_files()) as server:
        yield server


def test_screening_passes_the_cancers_that_have_normals_or_deaths(tcga, tmp_path, said):
    config = read_config(read_yaml(ROOT / "config/pancancer.yaml") | {"services": tcga.services})
    cache, inputs = Cache(tmp_path, config.services), InputFiles(config)
    blocked = {series: {} for series in config.series}
    for name, settings in config.cohorts.items():
        roles = inputs.downloads(f"cohorts/{name}")
        files = {role: fetch_role(cache, settings, role, None) for role in roles}
        cohort = read_cohort(name, files, settings, pd.DataFrame())
        for series, reasons in blocked.items():
            study = config.studies[f"{series}_{name}"]
            if reason := obstacle({name: cohort.samples}, {name: cohort.survival}, study, True):
                reasons[name] = reason
    assert {series: set(reasons) for series, reasons in blocked.items()} == TOO_FEW
    assert "normal (1 patients)" in blocked["tumor"]["SKCM"]
    assert "too few events: 2 among 24" in blocked["os"]["PRAD"]
    assert said().count("Nothing is adjusted for stage") == len(services.NO_STAGE)


def test_a_series_in_which_no_cohort_answers_still_reaches_its_report(tcga, tmp_path):
    config = pancancer(tcga, tumor=["ACC"]) | {"references": {"symbols": False}}
    del config["studies"]["os"]
    output = Project(tmp_path, config).run(cores=1)
    results = tmp_path / "results/pancancer"
    assert "No cohort of the 1 has an answer" in output
    assert "across/tumor/report.html" in (results / "index.html").read_text()
    assert "tumor (24 patients)" in (results / "across/tumor/report.html").read_text()
    assert store.read_tsv(results / "across/tumor/pooled.tsv").empty


@pytest.mark.parametrize("study", ["simulated_subtypes", "simulated_survival"])
def test_a_study_and_its_copy_are_read_and_known_for_the_same_patients(example, tmp_path, study):
    source = example.folder / "results/example/studies" / study
    plan = StudyPlan(resolve(store.read_json(source / "provenance.json")["config"]), study)
    summary, summaries, tables = store.read_json(source / "summary.json"), [], []
    for cohort in "AB":
        folder = shutil.copytree(source, tmp_path / cohort)
        store.write_json(summary | {"cohorts": [cohort]}, folder / "summary.json")
        summaries.append(str(folder / "summary.json"))
        tables += [str(folder / path) for path in answer_files(plan)]
    series = StoredSeries(summaries, tables)
    found = series_tables(series.members, {}, series.model, series.values)
    assert "120 of its 120 samples are of patients in A" in found["cohorts"]["reason"].iloc[1]
    assert found["pooled"].empty
    assert found["transfer"]["score"].gt(0.55).tolist() == [True, False, False, True]
    assert (found["genes"].query("gene in @HUBS")["effect"] > 0).all()
    assert set(HUBS) <= set(found["hubs"].query("scope == 'recurrent'")["gene"])
    assert set(found["modules"]["jaccard"]) == {1}
    assert "simulated hub process" in set(found["gene_sets"]["term"])


@pytest.mark.parametrize("size", EACH)
def test_the_pancancer_config_runs_to_its_reports(tcga, tmp_path, size):
    if os.environ.get("HUBSIEVE_PANCANCER") != size:
        pytest.skip(f"HUBSIEVE_PANCANCER is not {size}")
    project = Project(tmp_path, pancancer(tcga, **EACH[size]))
    # Without the time limit of other runs.
    command = project.command(cores=os.cpu_count())
    subprocess.run(command, cwd=tmp_path, env=project.environment, check=True)
    for series, too_few in TOO_FEW.items():
        folder = tmp_path / "results/pancancer/across" / series
        status = store.read_json(folder / "summary.json")["cohorts"]
        assert status == {name: "no answer" if name in too_few else "pooled" for name in status}
        assert len(status) == len(EACH[size].get(series, services.PROJECTS))
        hubs = store.read_tsv(folder / "pooled.tsv").set_index("gene").loc[HUBS]
        assert (hubs["effect"] > 0).all()
        assert size == "few" or (hubs["fdr"] < 0.05).all()
        assert store.read_tsv(folder / "transfer.tsv")["score"].median() > 0.55
        with browser_page(folder / "report.html") as page:
            page.wait_for_selector("a[href*='/studies/']")
            assert page.locator("a[href*='/studies/']").count() == len(status)
    assert not project.pending()
