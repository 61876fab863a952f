"""`python -m benchmarks.calibration [TOPIC...]` prints the table, and fails if a level does."""

import logging
import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor

import pandas as pd
from threadpoolctl import threadpool_limits

from benchmarks.calibration import sources
from benchmarks.calibration.check import Check
from benchmarks.calibration.topics import TOPICS

PLANTED_DRAWS = 5


def run(check: Check, source: str) -> pd.DataFrame:
    logging.disable(logging.WARNING)
    with threadpool_limits(1):
        return check.run(source, check.draws, PLANTED_DRAWS)


def main() -> None:
    jobs = [
        (check, source)
        for topic in sys.argv[1:] or TOPICS
        for check in TOPICS[topic]
        for source in sources.available()
    ]
    print("| Statistic | Design | Values | Draws | False positives | Power |\n" + "|---" * 6 + "|")
    failed = 0
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("fork")) as pool:
        for table in pool.map(run, *zip(*jobs, strict=True)):
            failed += (~table["holds"]).sum()
            for row in table.itertuples():
                rate = f"{row.false_positives:.1%} ± {row.error:.1%}"
                rate += "" if row.holds else " TOO HIGH"
                power = "" if pd.isna(row.power) else f"{row.power:.0%}"
                cells = (row.statistic, row.design, row.source, row.draws, rate, power)
                print(f"| {' | '.join(map(str, cells))} |", flush=True)
    if failed:
        sys.exit(f"{failed} false-positive rates exceed 7.5% by more than two standard errors.")


if __name__ == "__main__":
    main()
