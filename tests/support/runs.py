"""Run the workflow in a folder of its own, as a user would."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import yaml

from hubsieve.example import simulation
from hubsieve.files import store

ROOT = Path(__file__).parents[2]
ENVIRONMENT = {
    **os.environ,
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
}


class Project:
    snakefile = "Snakefile"

    def __init__(self, folder, config=None, root=ROOT):
        self.folder, self.config, self.root = Path(folder), config, root
        self.folder.mkdir(parents=True, exist_ok=True)
        self.environment, self.prefix = dict(ENVIRONMENT), []

    def command(self, *arguments, cores=2):
        command = [*self.prefix, sys.executable, "-m", "snakemake", *map(str, arguments)]
        command += ["--snakefile", str(self.root / self.snakefile)]
        if cores:
            command.append(f"--cores={cores}")
        if self.config is not None:
            (self.folder / "my.yaml").write_text(yaml.safe_dump(self.config, sort_keys=False))
            command += ["--configfile", "my.yaml"]
        return command

    def attempt(self, *arguments, cores=2, **options):
        return subprocess.run(
            self.command(*arguments, cores=cores),
            cwd=self.folder,
            env=self.environment,
            text=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=840,
            **options,
        )

    def run(self, *arguments, cores=2):
        done = self.attempt(*arguments, cores=cores)
        assert done.returncode == 0, done.stdout[-6000:]
        return done.stdout

    def fail(self, *arguments, **options):
        done = self.attempt(*arguments, **options)
        assert done.returncode != 0, done.stdout[-3000:]
        return done.stdout

    def pending(self, *arguments):
        """The rules that a run would start."""
        return set(re.findall(r"^(?:local)?rule (\w+):", self.run(*arguments, "--dry-run"), re.M))

    def table(self, path):
        return store.read_tsv(self.folder / path)


def write_cohort(folder, name, seed, shuffle=False):
    """A simulated cohort's files, and its part of a config."""
    cohort = simulation.simulate_cohort(name, seed, tumours=30, normals=6)
    counts, samples, survival = cohort.counts, cohort.samples, cohort.survival
    if shuffle:
        counts = counts.sample(frac=1, random_state=1).sample(frac=1, axis=1, random_state=2)
        samples, survival = samples[::-1], survival[::-1]
    for kind, table in {
        "counts": counts.reset_index(),
        "samples": samples,
        "survival": survival,
    }.items():
        store.write_tsv(table, Path(folder, f"{name} {kind}.tsv"))
    files = {"samples": f"{name} samples.tsv", "survival": f"{name} survival.tsv"}
    return {
        "source": "local",
        "scale": "counts",
        "expression": f"{name} counts.tsv",
        "simulated": True,
        **files,
    }


def small_config(folder, shuffle=False):
    names = ["B", "A"] if shuffle else ["A", "B"]
    study = {"cohorts": names, "label": "subtype", "methods": ["relieff"], "ppi": {"top": 100}}
    return {
        "cohorts": {name: write_cohort(folder, name, ord(name), shuffle) for name in names},
        "references": {
            "ppi": {"file": "resources/example/simulated_interactions.tsv"},
            "gene_sets": {"go_bp": {"file": "resources/example/simulated_processes.gmt"}},
        },
        "studies": {"études": study},
    }


def assert_same_tables(first, second):
    """Every table of the studies, apart from run times and notes that name files."""
    found = [
        {p.relative_to(top) for p in Path(top).rglob("*.tsv") if "notes" not in p.parts}
        for top in (first, second)
    ]
    assert found[0] == found[1]
    assert len(found[0]) > 40
    for path in sorted(found[0]):
        tables = [pd.read_csv(top / path, sep="\t", dtype=str) for top in (first, second)]
        tables = [table.drop(columns="seconds", errors="ignore") for table in tables]
        pd.testing.assert_frame_equal(*tables, obj=str(path))
