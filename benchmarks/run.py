"""Each heavy step beside its peer: `make bench`, or `python -m benchmarks.run STEP...`."""

import os
import shutil
import sys
from collections.abc import Callable
from typing import Any

from benchmarks import deseq2, rankings, steps, survival
from benchmarks.inputs import tumours
from benchmarks.measure import measure
from hubsieve.studies.dataset import Dataset

STEPS = steps.STEPS | rankings.STEPS | survival.STEPS | deseq2.STEPS
IN_R = ("limma", "wgcna", "consensus", "cutoff", "forest_r", "lasso", *survival.STEPS, *deseq2.IN_R)


def side(name: str, which: int, data: Dataset) -> Callable[[], Any]:
    return STEPS[name].sides(data)[which]


def main() -> None:
    data, disagreed = tumours(), []
    print("Tumours:", "real lung" if os.environ.get("HUBSIEVE_DATA") else "simulated")
    print("| Step | Peer | hubsieve | Peer's | Ratio | MB, ours / peer's | Answers |")
    print("|---" * 7 + "|")
    for name in sys.argv[1:] or STEPS:
        step = STEPS[name]
        if name in IN_R and not shutil.which("Rscript"):
            print(f"| {step.title} | {step.peer} | skipped: R is not installed |")
            continue
        ours, theirs = (measure(side, name, which, data) for which in (0, 1))
        agreed, how = step.agree(ours.answer, theirs.answer)
        disagreed += [name] * (not agreed)
        ratio = f"{theirs.seconds / ours.seconds:.1f}x" if agreed else "ANSWERS DIFFER"
        times = [f"{measured.seconds:.3g} s" for measured in (ours, theirs)]
        memory = f"{ours.megabytes:,.0f} / {theirs.megabytes:,.0f}"
        cells = [step.title, step.peer, *times, ratio, memory, how]
        print(f"| {' | '.join(cells)} |", flush=True)
    if disagreed:
        sys.exit(f"The answers differ: {', '.join(disagreed)}")


if __name__ == "__main__":
    main()
