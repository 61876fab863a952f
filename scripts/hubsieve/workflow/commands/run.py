"""`hubsieve run`: a thin front for Snakemake."""

import os
import sys

from hubsieve.workflow.locations import ROOT


def main(arguments: list[str]) -> None:
    front = [sys.executable, "-m", "snakemake", f"--snakefile={ROOT / 'Snakefile'}"]
    os.execv(sys.executable, [*front, *arguments])
