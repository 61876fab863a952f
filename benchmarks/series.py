"""One series over 33 simulated cohorts: `python -m benchmarks.series small`, or `tcga`."""

import argparse
from typing import Any

from benchmarks import projects
from benchmarks.whole_run import show

# About as many samples as TCGA's projects have, from ACC to UVM.
TCGA_SIZES = (
    *(80, 430, 1220, 310, 45, 510, 50, 200, 170, 570, 90, 610, 320, 170, 530, 420, 580),
    *(550, 90, 310, 180, 190, 550, 180, 270, 470, 450, 160, 570, 120, 580, 60, 80),
)
SHAPES: dict[str, tuple[tuple[int, ...], int]] = {
    "small": ((24,) * 33, 150),
    "tcga": (TCGA_SIZES, 20_000),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shape", choices=SHAPES)
    parser.add_argument("--cohorts", type=int, help="take only the first so many")
    parser.add_argument("--methods", nargs="+", help="as the study's key; by default all")
    parser.add_argument("--survival", action="store_true", help="in place of two classes")
    given = parser.parse_args()
    sizes, genes = SHAPES[given.shape]
    sizes = sizes[: given.cohorts]
    series: dict[str, Any] = {"outcome": "OS"} if given.survival else {"label": "kind"}
    series["each"] = projects.cohort_names(len(sizes))
    if given.methods:
        series["methods"] = given.methods
    usage = projects.run(sizes, genes, {"series": series}, mirna=False)
    show({f"{len(sizes)} studies, {genes:,} genes, {sum(sizes):,} samples in all": usage})


if __name__ == "__main__":
    main()
