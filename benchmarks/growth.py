"""Whole runs on simulated data with more samples, more genes or more cohorts: `make growth`."""

import sys

from benchmarks import projects
from benchmarks.whole_run import Usage, show
from hubsieve.rankings.registry import METHODS

# Cohorts, genes, and samples in each cohort.
SHAPES = {
    "1,000 samples": (1, 2000, 1000),
    "10,000 samples": (1, 2000, 10_000),
    "60,000 genes": (1, 60_000, 1000),
    "30 cohorts": (30, 2000, 33),
}
MOST_WITH_MIRNA = 1000  # Consensus clustering's 500 trees grow with the square of the samples.


def run(cohorts: int, genes: int, samples: int, methods: list[str]) -> Usage:
    names = projects.cohort_names(cohorts)
    studies = {
        "classes": {
            "cohorts": names,
            "label": "kind",
            "methods": methods,
            "network": {"genes": 500},
        },
        "survival": {"cohorts": names, "outcome": "OS"},
    }
    return projects.run(
        [samples] * cohorts, genes, studies, mirna=cohorts * samples <= MOST_WITH_MIRNA
    )


if __name__ == "__main__":
    chosen = sys.argv[1:] or list(METHODS)
    show({title: run(*shape, chosen) for title, shape in SHAPES.items()})
