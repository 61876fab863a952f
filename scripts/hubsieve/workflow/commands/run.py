"""`hubsieve run`: Snakemake, with hubsieve's Snakefile and its progress bar."""

import argparse
import os
import sys

from hubsieve.workflow.locations import CONFIG, ROOT

# With these, the user wants Snakemake's own words or a logger of their choice.
OWN_LOGGING = {"--logger", "--verbose", "--debug", "--debug-dag", "--printshellcmds", "-p"}


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="hubsieve run",
        usage="hubsieve run [--full-log] [TARGET ...] [SNAKEMAKE ARGUMENTS]",
        description=f"Run {CONFIG}, or the example if there is none.",
        epilog="Other arguments go to Snakemake, such as --cores 2, --configfile my.yaml, "
        "--dry-run and --profile. See snakemake --help.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--full-log", action="store_true", help="show Snakemake's log in place of the progress bar"
    )
    own, others = parser.parse_known_args(arguments)
    command = [sys.executable, "-m", "snakemake", f"--snakefile={ROOT / 'Snakefile'}"]
    if not own.full_log and OWN_LOGGING.isdisjoint(word.partition("=")[0] for word in others):
        command.append("--logger=hubsieve")
    os.execv(sys.executable, [*command, *others])
