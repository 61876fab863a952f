"""Whole runs against simulated services on loopback."""

import shutil

import pandas as pd

from hubsieve.example.simulation import HUBS
from hubsieve.files import store
from hubsieve.workflow.configuration import read_yaml
from support.cohorts import write_files
from support.runs import ROOT, Project


def test_the_papers_config_runs_to_its_reports_from_a_filled_cache(server, tmp_path):
    config = read_yaml(ROOT / "config/papers.yaml") | {"services": server.services}
    for cohort in config["cohorts"].values():
        cohort["simulated"] = True
    config["references"]["gene_sets"]["kegg"] = {"source": "enrichr"}
    config["studies"]["liver"]["ppi"]["top"] = 60  # The simulated genome has 160 genes.
    project, results = Project(tmp_path, config), tmp_path / "results/papers"
    project.run("download")
    assert {path.name for path in results.iterdir()} == {"downloads", "ledger", "logs"}
    assert len(server.requests) == len(set(server.requests))
    server.requests.clear()
    project.run()
    assert server.requests == []
    for study in config["studies"]:
        summary = store.read_json(results / f"studies/{study}/summary.json")
        assert summary["signatures"][0]["held_out"]["accuracy"] > 0.9
    # The arrays call the first hub by an old symbol, which must still meet the protein network.
    assert set(store.read_genes(results / "studies/liver/signatures/fisher_ppi_hubs.tsv")) == set(
        HUBS
    )
    assert len(store.read_tsv(results / "studies/lung/multiomics/accuracy.tsv")) == 10
    assert server.services["string"] in (results / "studies/liver/report.html").read_text()
    config["services"] = dict.fromkeys(["geo_ftp", "xena_tcga"], server.services["string"])
    assert "fetch" not in project.pending()


def test_counts_come_back_whole_from_gdc_and_from_ncbi(server, tmp_path):
    cohorts = {
        "gdc": {"source": "xena", "project": "LUAD", "hub": "gdc"},
        "tcga": {"source": "xena", "project": "LUAD", "mirna": True},
        "geo": {"source": "geo", "accession": "GSE900"},
    }
    project = Project(tmp_path, {"cohorts": cohorts, "services": server.services})
    project.run("all", "results/cohorts/tcga/mirna/samples.tsv")
    assert set(project.table("results/cohorts/tcga/mirna/samples.tsv")["batch"]) == {"GA", "HiSeq"}
    read = lambda name: pd.read_parquet(tmp_path / f"results/cohorts/{name}.parquet")  # noqa: E731
    pd.testing.assert_frame_equal(read("gdc/counts"), (2 ** read("tcga/expression")).round())
    assert read("geo/counts").index.equals(read("gdc/counts").index)
    tissue = project.table("results/cohorts/geo/samples.tsv")["tissue"]
    assert tissue.tolist() == ["tumor"] * 7 + ["normal"] * 6
    shutil.rmtree(tmp_path / "resources/geo")
    assert "fetch" in project.pending("download")


def test_a_series_that_cannot_be_labelled_shows_its_fields(server, tmp_path):
    cohorts = {"G": {"source": "geo", "accession": "GSE41804"}}
    studies = {"s": {"cohorts": ["G"], "label": "tissue"}}
    config = {"cohorts": cohorts, "studies": studies, "references": {"symbols": False}}
    project = Project(tmp_path, config | {"services": server.services})
    for output in (project.run("fields"), project.fail()):
        assert 'tissue: "resected liver tumor" (10)' in output
        assert "tissue: {field:" in output
    assert "patient: {field: title" in (tmp_path / "results/cohorts/G/fields.txt").read_text()


def test_a_changed_file_in_a_folder_is_read_again(tmp_path):
    files = {f"out/{name}/counts.txt": "TP53¦5\nMYC¦70\n" for name in ("A", "B")}
    write_files(
        tmp_path, files | {"s.csv": "sample,patient\nA,1\nB,2\n", "p.csv": "patient,x\n1,u\n"}
    )
    cohort = {"source": "local", "expression": "out", "scale": "counts"}
    project = Project(tmp_path, {"cohorts": {"X": cohort | {"samples": ["s.csv", "p.csv"]}}})
    target = "results/cohorts/X/samples.tsv"
    project.run(target)
    assert project.table(target)["x"].fillna("").tolist() == ["u", ""]
    write_files(tmp_path, {"out/B/counts.txt": "TP53¦6\nMYC¦70\n"})
    assert project.pending(target) == {"read_cohort"}
