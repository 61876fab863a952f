"""Wall time and memory of a run and of each rule: `python -m benchmarks.whole_run ARGUMENTS`."""

import re
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from hubsieve.workflow.locations import ROOT

SAMPLE_SECONDS = 1  # Looking more often takes time from the jobs.


@dataclass
class Usage:
    seconds: float = 0
    megabytes: float = 0
    rule_seconds: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    rule_megabytes: dict[str, float] = field(default_factory=lambda: defaultdict(float))


def watch(arguments: list[str], folder: Path = Path()) -> Usage:
    """Run Snakemake on two cores, sampling the memory of all its processes, shared pages once."""
    command = [sys.executable, "-m", "snakemake", *arguments, "-s", str(ROOT / "Snakefile")]
    usage, last = Usage(), time.perf_counter()
    run = subprocess.Popen([*command, "--cores", "2", "--quiet", "all"], cwd=folder)
    top = psutil.Process(run.pid)
    while run.poll() is None:
        time.sleep(SAMPLE_SECONDS)
        elapsed, total = time.perf_counter() - last, 0.0
        last += elapsed
        for process in [top, *top.children(recursive=True)]:
            with suppress(psutil.Error, ValueError):
                total += (megabytes := process.memory_full_info().pss / 2**20)
                if rule := _rule_of(process):
                    usage.rule_seconds[rule] += elapsed
                    usage.rule_megabytes[rule] = max(usage.rule_megabytes[rule], megabytes)
        usage.seconds, usage.megabytes = usage.seconds + elapsed, max(usage.megabytes, total)
    if run.returncode:
        sys.exit("The run failed.")
    return usage


def _rule_of(process: psutil.Process) -> str | None:
    """A job is known by the log that it holds open."""
    logs = (re.search(r"/logs/(\w+)", file.path) for file in process.open_files())
    return next((found[1] for found in logs if found), None)


def show(runs: dict[str, Usage]) -> None:
    print("| Rule | " + " | ".join(runs) + " |\n" + "|---" * (len(runs) + 1) + "|")
    print("| Whole run |", *(f"{u.seconds:.0f} s, {u.megabytes:,.0f} MB |" for u in runs.values()))
    rules = {rule for usage in runs.values() for rule in usage.rule_seconds}
    for rule in sorted(rules, key=lambda r: -max(u.rule_seconds[r] for u in runs.values())):
        cells = (
            f"{u.rule_seconds[rule]:.0f} s, {u.rule_megabytes[rule]:,.0f} MB |"
            for u in runs.values()
        )
        print(f"| {rule} |", *cells, flush=True)


if __name__ == "__main__":
    show({"Sum of jobs, largest job": watch(sys.argv[1:])})
