"""The `hubsieve` command. Each subcommand parses its own arguments and pays for its own imports."""

import argparse
import signal
import sys
from importlib import import_module, metadata

from hubsieve.messages import InputError
from hubsieve.workflow.locations import CONFIG

COMMANDS = {
    "run": f"run {CONFIG}, or the example if there is none; takes Snakemake's arguments",
    "init": f"write a commented {CONFIG} to start from",
    "predict": "apply a study's model to new samples",
    "gene": "show all that the results know of a gene",
    "path": "print the folder of the Snakefile and the profiles",
}


def main() -> None:
    parser = _parser()
    command = parser.parse_args(sys.argv[1:2]).command
    if command is None:
        parser.print_help()
        return
    if command in ("predict", "gene"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # End quietly when piped into `head`.
    try:
        import_module(f"hubsieve.workflow.commands.{command}").main(sys.argv[2:])
    except InputError as error:
        sys.exit(f"hubsieve {command}: {error}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="hubsieve", epilog="example: hubsieve run --cores 2")
    parser.add_argument("--version", action="version", version=metadata.version("hubsieve"))
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")
    for name, purpose in COMMANDS.items():
        commands.add_parser(name, help=purpose)
    return parser
