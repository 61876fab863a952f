"""A whole run on simulated cohorts, written as the files that a user would bring."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import yaml

from benchmarks import inputs
from benchmarks.whole_run import Usage, watch


def cohort_names(cohorts: int) -> list[str]:
    return [f"C{number}" for number in range(cohorts)]


def run(sizes: Sequence[int], genes: int, studies: dict[str, Any], mirna: bool) -> Usage:
    """`sizes` has each cohort's number of samples."""
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder), sizes, genes, studies, mirna)
        return watch(["--configfile", "config.yaml"], Path(folder))


def write(
    folder: Path, sizes: Sequence[int], genes: int, studies: dict[str, Any], mirna: bool
) -> None:
    cohorts = {
        name: _write_cohort(folder, number, genes, sizes[number], mirna)
        for number, name in enumerate(cohort_names(len(sizes)))
    }
    config = {"cohorts": cohorts, "references": _write_references(folder, genes)}
    (folder / "config.yaml").write_text(yaml.safe_dump(config | {"studies": studies}))


def _write_cohort(folder: Path, seed: int, genes: int, samples: int, mirna: bool) -> dict[str, Any]:
    rng, matrix = np.random.default_rng(seed), inputs.simulated(genes, samples, seed)
    (2**matrix).round().astype(int).to_csv(folder / f"{seed}.csv")
    table = pd.DataFrame({"sample": matrix.columns, "kind": np.arange(samples) % 2})
    table = table.assign(time=rng.integers(1, 4000, samples), status=rng.integers(2, size=samples))
    table.to_csv(folder / f"{seed}.samples.csv", index=False)
    cohort: dict[str, Any] = {
        "source": "local",
        "scale": "counts",
        "expression": f"{seed}.csv",
        "samples": f"{seed}.samples.csv",
        "survival": {"unit": "days"},
        "simulated": True,
    }
    if mirna:
        levels = 2 ** inputs.simulated(200, samples, seed).add_prefix("mir-", axis=0)
        levels.round(2).to_csv(folder / f"{seed}.mirna.csv")
        cohort["mirna"] = {"expression": f"{seed}.mirna.csv", "scale": "linear"}
    return cohort


def _write_references(folder: Path, genes: int) -> dict[str, Any]:
    names = inputs.simulated(genes, 4).index
    sets = inputs.gene_sets(names).astype(str).groupby("term")["gene"].agg("\t".join)
    lines = (f"{term}\t\t{members}\n" for term, members in sets[::4].head(2 * genes).items())
    (folder / "sets.gmt").write_text("".join(lines))
    pairs = np.random.default_rng(0).choice(names, (10 * genes, 2))
    pd.DataFrame(pairs, columns=["gene1", "gene2"]).to_csv(folder / "edges.csv", index=False)
    return {"gene_sets": {"go_bp": "sets.gmt"}, "ppi": "edges.csv"}
