import shutil

import pytest

from support import slurm
from support.runs import ROOT, Project, assert_same_tables, small_config


@pytest.mark.skipif(not shutil.which("slurmd"), reason="Slurm is not installed")
def test_the_example_on_slurm_gives_the_tables_of_a_local_run(example, tmp_path, tmp_path_factory):
    project, folder = Project(tmp_path), tmp_path_factory.mktemp("slurm")
    with slurm.cluster(folder) as variables:
        project.environment |= variables
        output = project.run(
            *("--profile", ROOT / "profiles/slurm", "--seconds-between-status-checks=1"),
            # This cluster has no accounting database.
            *("--slurm-status-command=squeue", "--slurm-init-seconds-before-status-checks=1"),
            cores=None,
        )
    assert "localrule simulate_example" in output
    assert "Group job enrichment" in output
    jobs = (folder / "jobs.txt").read_text()
    assert jobs.count("JobState=COMPLETED") == jobs.count("JobState=") > 30
    assert_same_tables(*(p.folder / "results/example/studies" for p in (example, project)))


def test_the_generic_profile_submits_with_resources_and_retries_with_more(tmp_path):
    """The qsub here is a stand-in that refuses the first job and runs the next."""
    qsub = tmp_path / "qsub"
    qsub.write_text(
        '#!/bin/bash\necho "$@" >> calls\n(($(wc -l < calls) > 1)) || exit 1\n'
        'bash "${@: -1}" > job.log 2>&1\necho 1\n'
    )
    qsub.chmod(0o755)
    project = Project(tmp_path, small_config(tmp_path))
    project.environment["PATH"] += f":{tmp_path}"
    target = "results/cohorts/A/samples.tsv"
    project.run(
        target,
        "--profile",
        ROOT / "profiles/generic",
        "--seconds-between-status-checks=1",
        cores=None,
    )
    assert len(project.table(target)) == 36
    first, second = (tmp_path / "calls").read_text().splitlines()
    assert "ncpus=1:mem=60" in first
    assert "walltime=600" in first
    assert "ncpus=1:mem=120" in second
