"""The `hubsieve` command: a thin front for Snakemake."""

import os
import sys
from importlib.metadata import version

from hubsieve.workflow.locations import CONFIG, ROOT

USAGE = f"""\
usage: hubsieve run [SNAKEMAKE ARGUMENTS]   run {CONFIG}, or the example if there is none
       hubsieve init                        write a commented {CONFIG} to start from
       hubsieve path                        print the folder of the Snakefile and the profiles
       hubsieve --version

example: hubsieve run --cores 2"""


def main() -> None:
    match sys.argv[1:]:
        case ["run", *arguments]:
            front = [sys.executable, "-m", "snakemake", f"--snakefile={ROOT / 'Snakefile'}"]
            os.execv(sys.executable, [*front, *arguments])
        case ["init"]:
            if CONFIG.exists():
                sys.exit(f"{CONFIG} exists and was left as it is.")
            CONFIG.parent.mkdir(exist_ok=True)
            CONFIG.write_bytes((ROOT / CONFIG).read_bytes())
            print(f"Wrote {CONFIG}. Edit it, then: hubsieve run --cores 2")
        case ["path"]:
            print(ROOT)
        case ["--version"]:
            print(version("hubsieve"))
        case [] | ["-h" | "--help"]:
            print(USAGE)
        case _:
            sys.exit(USAGE)
