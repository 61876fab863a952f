"""Whole runs on simulated data at ten times the samples, genes and cohorts: `make growth`."""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import yaml

from benchmarks import inputs
from benchmarks.whole_run import Usage, show, watch
from hubsieve.rankings.registry import METHODS

# Cohorts, genes, and samples in each cohort.
SHAPES = {
    "1,000 samples": (1, 2000, 1000),
    "10,000 samples": (1, 2000, 10_000),
    "60,000 genes": (1, 60_000, 1000),
    "30 cohorts": (30, 2000, 333),
}


def run(cohorts: int, genes: int, samples: int, methods: list[str]) -> Usage:
    with tempfile.TemporaryDirectory() as name:
        folder, sources = Path(name), {}
        for number in range(cohorts):
            rng, matrix = np.random.default_rng(number), inputs.simulated(genes, samples, number)
            (2**matrix).round().astype(int).to_csv(folder / f"{number}.csv")
            mirna = 2 ** inputs.simulated(200, samples, number).add_prefix("mir-", axis=0)
            mirna.round(2).to_csv(folder / f"{number}.mirna.csv")
            table = pd.DataFrame({"sample": matrix.columns, "kind": np.arange(samples) % 2})
            table = table.assign(
                time=rng.integers(1, 4000, samples), status=rng.integers(2, size=samples)
            )
            table.to_csv(folder / f"{number}.samples.csv", index=False)
            files = {"expression": f"{number}.csv", "samples": f"{number}.samples.csv"}
            sources[f"C{number}"] = {
                "source": "local",
                "scale": "counts",
                "mirna": {"expression": f"{number}.mirna.csv", "scale": "linear"},
                "survival": {"unit": "days"},
                "simulated": True,
                **files,
            }
        sets = inputs.gene_sets(matrix.index).astype(str).groupby("term")["gene"].agg("\t".join)
        (folder / "sets.gmt").write_text("".join(f"{t}\t\t{g}\n" for t, g in sets[::4].items()))
        pairs = np.random.default_rng(0).choice(matrix.index, (10 * genes, 2))
        pd.DataFrame(pairs, columns=["gene1", "gene2"]).to_csv(folder / "edges.csv", index=False)
        study = {
            "cohorts": list(sources),
            "label": "kind",
            "methods": methods,
            "network": {"genes": 500},
        }
        config = {
            "cohorts": sources,
            "references": {"gene_sets": {"go_bp": "sets.gmt"}, "ppi": "edges.csv"},
            "studies": {"classes": study, "survival": {"cohorts": list(sources), "outcome": "OS"}},
        }
        (folder / "config.yaml").write_text(yaml.safe_dump(config))
        return watch(["--configfile", "config.yaml"], folder)


if __name__ == "__main__":
    chosen = sys.argv[1:] or list(METHODS)
    show({title: run(*shape, chosen) for title, shape in SHAPES.items()})
