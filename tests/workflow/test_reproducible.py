"""No stale or partial result is ever served."""

import os
import resource
import shutil
import signal
import subprocess
import time
from copy import deepcopy

import pytest

from support.runs import ROOT, Project, assert_same_tables, small_config, write_cohort

REPORT = {"record_sources", "record_run", "draw_figures", "write_report", "write_index", "all"}
FROM_FOLDS = {"compare_methods", "fit_model", "analyse_survival", "describe_modules"}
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
    assert not (figures / ".snakemake_timestamp").exists()
    project.run("--unlock")
    project.run(cores=1)
    assert_same_tables(small.folder / "results/studies", folder / "rés ultats/studies")


@pytest.mark.parametrize(
    ("change", "rerun"),
    [
        ({"gsea": {"permutations": 200}}, {"run_gsea"}),
        ({"survival": {"horizon_years": 5}}, {"analyse_survival", "describe_modules"}),
        ({"held_out": {"folds": 4}}, {"split_folds", "evaluate_fold", *FROM_FOLDS}),
        (
            {"case": "alpha"},
            {"test_differences", "enrich", "run_gsea", "compare_methods", "describe_modules"},
        ),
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
    pages = {"write_report", "write_index", "all"}
    for path, line, rerun in (
        ("hubsieve/messages.py", "# A comment.", set()),
        ("hubsieve/report/page_files/style.css", "", pages),
        ("hubsieve/evidence/gsea.py", "EDITED = 1", {"run_gsea", "draw_figures", *pages}),
        ("record_run.py", "EDITED = 1", {"record_run", "run_gsea", "draw_figures", *pages}),
    ):
        with (tmp_path / "scripts" / path).open("a") as file:
            file.write(f"{line}\n")
        assert project.pending() == rerun


def test_a_copy_without_snakemakes_own_folder_knows_its_seed(small, tmp_path):
    shutil.copytree(
        small.folder,
        tmp_path / "copy",
        ignore=shutil.ignore_patterns(".snakemake"),
        copy_function=shutil.copy,
    )
    assert Project(tmp_path / "copy", small.config).pending() == set()
    rerun = Project(tmp_path / "copy", small.config | {"seed": 7}).pending()
    assert {"split_folds", "rank_genes", "write_report"} < rerun
    assert "read_cohort" not in rerun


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
    if os.geteuid() == 0:
        project.prefix = ["setpriv", "--bounding-set=-dac_override"]
    assert "Check free space and permissions" in project.fail("results/cohorts/A/samples.tsv")
    assert list(folder.glob("*")) == []
