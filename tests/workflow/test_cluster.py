import shutil
import subprocess
from copy import deepcopy

import pytest

from support import slurm
from support.runs import ROOT, Project, assert_same_tables, small_config

GENERIC = ROOT / "profiles/generic"
# A stand-in for PBS, whose first job is killed before it can say a word.
QSUB = """\
echo "$@" >> calls
number=$(wc -l < calls)
status=271
if ((number > 1)); then bash "${@: -1}" > job.log 2>&1; status=$?; fi
printf 'job_state = F\\nExit_status = %s\\n' $status > "state.$number"
echo "$number"
"""


def write_command(path, text):
    path.write_text(f"#!/bin/bash\n{text}\n")
    path.chmod(0o755)


@pytest.mark.skipif(not shutil.which("slurmd"), reason="Slurm is not installed")
def test_slurm_gives_the_tables_of_a_local_run_beside_a_bad_cohort(
    small, tmp_path, tmp_path_factory
):
    config = small_config(tmp_path)
    config["cohorts"]["BAD"] = config["cohorts"]["A"] | {"scale": "log2"}
    config["studies"]["broken"] = deepcopy(config["studies"]["études"]) | {"cohorts": ["BAD"]}
    project, folder = Project(tmp_path, config), tmp_path_factory.mktemp("slurm")
    with slurm.cluster(folder) as variables:
        project.environment |= variables
        output = project.fail(
            *("--profile", ROOT / "profiles/slurm", "--seconds-between-status-checks=1"),
            # This cluster has no accounting database.
            *("--slurm-status-command=squeue", "--slurm-init-seconds-before-status-checks=1"),
            cores=None,
        )
    assert "localrule simulate_example" in output
    assert "Group job rankings_études" in output
    jobs = (folder / "jobs.txt").read_text()
    assert jobs.count("JobState=FAILED") == 3  # The bad cohort's tries.
    assert jobs.count("JobState=COMPLETED") == jobs.count("JobState=") - 3 > 15
    assert_same_tables(*(p.folder / "results/studies/études" for p in (small, project)))
    assert "Set the scale to linear or counts" in (tmp_path / "results/index.html").read_text()


def test_the_generic_profile_notices_a_killed_job_and_retries_it_with_more(tmp_path):
    write_command(tmp_path / "qsub", QSUB)
    write_command(tmp_path / "qstat", 'cat "state.${@: -1}"')
    project = Project(tmp_path, small_config(tmp_path))
    project.environment["PATH"] += f":{tmp_path}"
    target = "results/cohorts/A/samples.tsv"
    project.run(target, "--profile", GENERIC, "--seconds-between-status-checks=1", cores=None)
    assert len(project.table(target)) == 36
    first, second = (tmp_path / "calls").read_text().splitlines()
    assert "ncpus=1:mem=60" in first
    assert "walltime=600" in first
    assert "ncpus=1:mem=120" in second


@pytest.mark.parametrize(
    ("reply", "status"),
    [
        ("job_state = Q", "running"),
        ("qstat: cannot connect to server", "running"),
        ("job_state = F\nExit_status = 0", "success"),
        ("job_state = F\nExit_status = -29", "failed"),
        ("job_state = F", "failed"),  # Deleted before it started.
        ("qstat: Unknown Job Id 7", "failed"),
        ("qstat: PBS is not configured to maintain job history", None),
    ],
)
def test_the_generic_status_command_reads_each_reply_of_qstat(reply, status, tmp_path):
    write_command(tmp_path / "qstat", f"echo '{reply}'")
    command = [GENERIC / "status.sh", "7"]
    done = subprocess.run(command, env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert (done.stdout.strip() if done.returncode == 0 else None) == status
