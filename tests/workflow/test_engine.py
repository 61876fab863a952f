"""Reruns by content, failures and the terminal, on a toy workflow with a checkpoint."""

import os
import re
import shutil

import pytest

from support.runs import ROOT, Project

CONFIG = {"studies": ["a", "b"], "methods": ["x", "y"], "seed": 1}
REPORT = {"draw", "write_report", "write_index", "all"}


class Toy(Project):
    snakefile = "tests/support/toy.smk"

    def command(self, *arguments, cores=2):
        profile = f"--workflow-profile={ROOT / 'profiles/default/profile.yaml'}"
        return super().command(*arguments, profile, cores=cores)

    def ran(self, *arguments):
        return set(re.findall(r"^(?:local)?(?:rule|checkpoint) (\w+):", self.run(*arguments), re.M))

    def files(self, below="results"):
        top = self.folder / below
        return {str(p.relative_to(top)): p.read_bytes() for p in top.rglob("*") if p.is_file()}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    project = Toy(tmp_path_factory.mktemp("toy"), CONFIG)
    for study in CONFIG["studies"]:
        (project.folder / f"{study}.txt").write_text("old\n")
    project.run()
    return project


@pytest.fixture
def toy(finished, tmp_path):
    """A copy without .snakemake/, in which every input is dated after what was made from it."""
    shutil.copytree(
        finished.folder, tmp_path / "copy", ignore=shutil.ignore_patterns(".snakemake*")
    )
    for path in (tmp_path / "copy").rglob("*"):
        reversed_date = 4e9 - path.stat().st_mtime * 1.5
        os.utime(path, (reversed_date, reversed_date))
    return Toy(tmp_path / "copy", dict(CONFIG))


def test_a_renamed_copy_does_nothing_until_the_seed_changes(toy):
    (toy.folder / "results").rename(toy.folder / "other")
    toy.config["results"] = "other"
    assert "Nothing to be done" in toy.run()
    toy.config["seed"] = 2
    before = toy.files("other")
    assert toy.pending() == {"rank"} | REPORT
    assert toy.files("other") == before
    assert toy.ran() == {"rank"} | REPORT
    assert toy.files("other")["studies/a/report.html"] == b"old\n2\n"
    assert not (toy.folder / "other/outdated").exists()


def test_an_older_input_of_the_same_size_reruns_its_study_and_spares_the_users_files(toy):
    (toy.folder / "a.txt").write_text("new\n")
    os.utime(toy.folder / "a.txt", (0, 0))
    study = toy.folder / "results/studies/a"
    (study / "figures/mine.png").write_text("mine")
    (study / "report.html").write_text("with my notes")
    assert "study=b" not in toy.run()
    assert (study / "report.html").read_text() == "new\n1\n"
    assert (study / "figures/mine.png").read_text() == "mine"
    assert list(toy.files("results/outdated").values()) == [b"with my notes"]


def test_what_the_config_drops_is_set_aside_and_comes_back_without_a_rerun(toy):
    (toy.folder / "results/studies/a/rankings/mine.tsv").write_text("mine")
    before = toy.files("results/studies")
    toy.config |= {"studies": ["a"], "methods": ["x"]}
    toy.run("results/studies/a/rankings/x.tsv")
    assert toy.files("results/studies") == before
    toy.run()
    assert set(toy.files("results/studies/a/rankings")) == {"x.tsv", "mine.tsv"}
    assert not (toy.folder / "results/studies/b").exists()
    toy.config = CONFIG
    output = toy.run()
    assert "rule rank:" not in output
    assert "study=b" not in output
    after = toy.files("results/studies")
    assert {path: after[path] for path in before} == before


def test_a_single_target_sets_aside_the_report_that_it_overtakes(toy):
    toy.config["seed"] = 2
    toy.run("results/studies/a/rankings/x.tsv")
    assert not (toy.folder / "results/studies/a/report.html").exists()
    assert (toy.folder / "results/outdated/studies/a/report.html").exists()
    assert (toy.folder / "results/studies/b/report.html").exists()


def test_a_bad_cohort_costs_only_its_own_study_and_the_terminal_says_why(toy):
    (toy.folder / "a.txt").write_text("bad\n")
    (toy.folder / "b.txt").write_text("new\n")
    lines = toy.fail("--logger=hubsieve", cores=1).splitlines()
    assert (toy.folder / "results/studies/b/report.html").read_text() == "new\n1\n"
    assert not (toy.folder / "results/studies/a").exists()
    index = (toy.folder / "results/index.html").read_text()
    assert "<b>Failed: read cohort (a).</b> Mend a.txt." in index
    assert "studies/b/report.html" in index
    assert "studies/a/report.html" not in index
    headline = ["b", "  It holds.", "  Caution: Few.", "  Report: results/studies/b/report.html"]
    assert lines[lines.index("b") :][:4] == headline
    assert {"Failed: read cohort (a)", "  Mend a.txt.", "No report: a"} < set(lines)
    assert len(lines) < 30
    (log,) = toy.folder.glob(".snakemake/log/*")
    assert "Error in rule read_cohort" in log.read_text()

    (toy.folder / "a.txt").write_text("old\n")
    assert toy.ran() == {"write_index", "all"}
    assert (toy.folder / "results/studies/a/report.html").read_text() == "old\n1\n"
    assert "Failed" not in (toy.folder / "results/index.html").read_text()


def test_a_folder_without_a_ledger_is_made_anew_and_loses_nothing(toy):
    shutil.rmtree(toy.folder / "results/ledger")
    study = toy.folder / "results/studies/a"
    for name in ("rankings/lasso.tsv", "rankings/mine.tsv"):
        (study / name).write_text(name)
    (study / "provenance.json").write_text("{}")
    before = toy.files("results/studies")
    assert {"read_cohort", "rank"} < toy.ran()
    assert set(toy.files("results/studies/a/rankings")) == {"x.tsv", "y.tsv", "mine.tsv"}
    (kept,) = toy.folder.glob("results/outdated/kept/*/studies")
    assert toy.files(kept) | {"a/rankings/mine.tsv": b"rankings/mine.tsv"} == before
