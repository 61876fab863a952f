"""`hubsieve path`"""

import argparse

from hubsieve.workflow.locations import ROOT


def main(arguments: list[str]) -> None:
    purpose = "Print the folder of the Snakefile and the profiles."
    argparse.ArgumentParser(prog="hubsieve path", description=purpose).parse_args(arguments)
    print(ROOT)
