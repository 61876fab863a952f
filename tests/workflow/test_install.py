"""The workflow outside its checkout."""

import json
import os
import shutil
import subprocess
import sys
import tomllib

import pytest
import yaml
from packaging.requirements import Requirement

from support.runs import ENVIRONMENT, ROOT, Project, assert_same_tables, small_config

EXAMPLE = "results/example/studies"
thorough = pytest.mark.skipif(
    not os.environ.get("HUBSIEVE_INSTALL"),
    reason="set HUBSIEVE_INSTALL=1 to build whole environments",
)


def call(*command, **options):
    done = subprocess.run(
        command, text=True, capture_output=True, **{"env": ENVIRONMENT, **options}
    )
    assert done.returncode == 0, done.stderr[-4000:]
    return done.stdout


def test_the_wheel_carries_the_workflow_and_its_command(tmp_path):
    site = tmp_path / "site"
    call(sys.executable, "-m", "pip", "install", "--no-deps", "--target", site, ROOT)
    here = {"cwd": tmp_path, "env": {**ENVIRONMENT, "PYTHONPATH": str(site)}}
    command = site / "bin/hubsieve"
    assert call(command, "path", **here).strip() == str(site / "hubsieve/bundle")
    call(command, "init", **here)
    config = tmp_path / "config/config.yaml"
    config.write_text(config.read_text().replace("results/example", "mine"))
    call(command, "run", "--cores", "2", "mine/cohorts/SIM_C/samples.tsv", **here)
    assert os.access(site / "hubsieve/bundle/profiles/generic/status.sh", os.X_OK)
    assert (site / "snakemake_logger_plugin_hubsieve/__init__.py").exists()
    assert (tmp_path / "mine/cohorts/SIM_C/expression.parquet").exists()
    assert subprocess.run([command, "init"], capture_output=True, **here).returncode == 1
    assert "results: mine" in config.read_text()


def test_it_runs_as_a_module_of_another_workflow(tmp_path):
    (tmp_path / "Snakefile").write_text(
        "from hubsieve.workflow.locations import ROOT\n"
        'module hubsieve:\n    snakefile: str(ROOT / "Snakefile")\n    config: config["hubsieve"]\n'
        "use rule * from hubsieve as hubsieve_*\n"
    )
    project = Project(tmp_path, {"hubsieve": small_config(tmp_path)}, root=tmp_path)
    ranking = "results/studies/études/rankings/hssg.tsv"
    project.run(ranking)
    assert project.table(ranking)["gene"][0].startswith(("SIMMARK", "SIMHUB"))
    assert {"hubsieve_write_report", "hubsieve_all"} < project.pending()


def test_both_lock_files_satisfy_pyproject():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    conda = yaml.safe_load((ROOT / "envs/hubsieve.yaml").read_text())["dependencies"][-1]["pip"]
    venv = (ROOT / "envs/requirements.txt").read_text().splitlines()[1:]
    pins, all_pins = (
        {pin.name: next(iter(pin.specifier)).version for pin in map(Requirement, lines)}
        for lines in (conda, venv)
    )
    assert pins.items() < all_pins.items()
    for wanted in map(Requirement, declared):
        assert pins[wanted.name] in wanted.specifier


@thorough
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_clean_install_runs_the_example(source, example, tmp_path):
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        call(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)
        package = next(tmp_path.glob("*.whl"))
    call(sys.executable, "-m", "venv", tmp_path / "env")
    call(tmp_path / "env/bin/pip", "install", package)
    bare = {**os.environ, "PATH": os.defpath}
    call(tmp_path / "env/bin/hubsieve", "run", "--cores", "2", cwd=tmp_path, env=bare)
    assert_same_tables(example.folder / EXAMPLE, tmp_path / EXAMPLE)


@thorough
@pytest.mark.skipif(not shutil.which("conda"), reason="conda is not installed")
def test_the_example_runs_in_the_conda_environment(example, tmp_path):
    assert "Activating conda environment" in Project(tmp_path).run("--sdm", "conda")
    record = json.loads((tmp_path / "results/example/run.json").read_text())
    (python,) = tmp_path.glob(".snakemake/conda/*/bin/python")
    assert call(python, "--version").split()[1] == record["versions"]["python"]
    assert_same_tables(example.folder / EXAMPLE, tmp_path / EXAMPLE)
