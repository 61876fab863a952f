"""No stale or partial result is ever served."""

import os
import resource
import shutil
import signal
import subprocess
import time
from copy import deepcopy

import pytest

from hubsieve.workflow import fingerprint
from support.runs import ROOT, Project, assert_same_tables, small_config, write_cohort

REPORT = {"record_sources", "record_run", "draw_figures", "write_report", "write_index", "all"}
STUDY = "results/studies/études"


def test_a_killed_run_on_one_core_with_reordered_input_resumes_to_the_same_tables(small, tmp_path):
    folder = tmp_path / "mes données (2)"
    folder.mkdir()
    project = Project(folder, small_config(folder, shuffle=True) | {"results": "rés ultats"})
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    run = subprocess.Popen(
        project.command(cores=1),
        cwd=folder,
        env=project.environment,
        start_new_session=True,
        **quiet,
    )
    figures = folder / "rés ultats/studies/études/figures"
    while not any(figures.glob("*.png")):
        assert run.poll() is None
        time.sleep(0.02)
    os.killpg(run.pid, signal.SIGKILL)
    run.wait()
    assert not (figures / "forest.png").exists()
    project.run("--unlock")
    project.run(cores=1)
    assert_same_tables(small.folder / "results/studies", folder / "rés ultats/studies")


@pytest.mark.parametrize(
    ("change", "rerun"),
    [
        ({"gsea": {"permutations": 200}}, {"run_gsea"}),
        ({"survival": {"horizon_years": 5}}, {"analyse_survival"}),
        ({"held_out": {"folds": 4}}, {"split_folds", "evaluate_fold", "compare_methods"}),
        ({"case": "alpha"}, {"test_differences", "enrich", "run_gsea", "compare_methods"}),
    ],
)
def test_a_changed_setting_reruns_only_what_depends_on_it(change, rerun, small):
    config = deepcopy(small.config)
    config["studies"]["études"] |= change
    assert Project(small.folder, config).pending() == rerun | REPORT


def test_a_new_cohort_and_study_leave_the_old_ones_alone(small):
    config = deepcopy(small.config)
    config["cohorts"]["N"] = write_cohort(small.folder, "N", 5)
    config["studies"]["new"] = {"cohorts": ["A", "N"], "label": "tissue"}
    project = Project(small.folder, config)
    assert "assemble_study" in project.pending()
    assert project.pending(f"{STUDY}/report.html") == set()


def test_edited_library_code_reruns_the_rules_that_use_it(small, tmp_path):
    for name in ("scripts", "config"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    project = Project(small.folder, small.config)
    project.environment["PYTHONPATH"] = str(tmp_path / "scripts")
    assert project.pending() == set()
    for path, rerun in (
        ("report/page_files/style.css", {"write_report", "write_index", "all"}),
        (
            "stats/logrank.py",
            {"analyse_survival", "draw_figures", "write_report", "write_index", "all"},
        ),
    ):
        with (tmp_path / "scripts/hubsieve" / path).open("a") as file:
            file.write("\n")
        assert project.pending() == rerun


def test_an_upgraded_package_changes_the_fingerprint_of_the_rules_that_use_it(monkeypatch):
    code_of, version = fingerprint.code_of.__wrapped__, fingerprint._version
    before = [code_of(rule) for rule in ("analyse_survival", "read_cohort")]
    monkeypatch.setattr(fingerprint, "_version", lambda p: "99" if p == "lifelines" else version(p))
    assert code_of("analyse_survival") != before[0]
    assert code_of("read_cohort") == before[1]


def test_a_full_disk_gives_a_clear_error_and_no_result(tmp_path):
    """A limit on file size stands in for the full disk."""
    project = Project(tmp_path, small_config(tmp_path))
    limit = 100_000
    output = project.fail(
        "results/cohorts/A/samples.tsv",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )
    assert "Check free space and permissions" in output
    assert list(tmp_path.glob("results/cohorts/A/*")) == []


def test_a_read_only_folder_gives_a_clear_error_and_no_result(tmp_path):
    project = Project(tmp_path, small_config(tmp_path))
    folder = tmp_path / "results/cohorts/A"
    folder.mkdir(parents=True)
    folder.chmod(0o555)
    # Root may write anywhere unless it gives up that right.
    project.prefix = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
    assert "Check free space and permissions" in project.fail("results/cohorts/A/samples.tsv")
    assert list(folder.glob("*")) == []
