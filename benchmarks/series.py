"""One series over simulated cohorts: `python -m benchmarks.series COHORTS GENES SAMPLES`."""

import sys

from benchmarks import projects
from benchmarks.whole_run import show

if __name__ == "__main__":
    cohorts, genes, samples = map(int, sys.argv[1:])
    series = {"each": projects.cohort_names(cohorts), "label": "kind"}
    usage = projects.run(cohorts, genes, samples, {"classes": series}, mirna=False)
    show({f"{cohorts} studies of {genes:,} genes by {samples:,} samples": usage})
