"""`hubsieve init`"""

import argparse

from hubsieve.messages import InputError
from hubsieve.workflow.locations import CONFIG, ROOT


def main(arguments: list[str]) -> None:
    purpose = f"Write a commented {CONFIG} to start from."
    argparse.ArgumentParser(prog="hubsieve init", description=purpose).parse_args(arguments)
    if CONFIG.exists():
        raise InputError(f"{CONFIG} exists and was left as it is.")
    CONFIG.parent.mkdir(exist_ok=True)
    CONFIG.write_bytes((ROOT / CONFIG).read_bytes())
    print(f"Wrote {CONFIG}. Edit it, then: hubsieve run --cores 2")
