"""`hubsieve predict`: a study's model on new patients."""

import argparse
import sys
from pathlib import Path

from hubsieve.files import store
from hubsieve.messages import InputError
from hubsieve.models.calls import AS_STORED, BY_RANKS
from hubsieve.workflow.prediction import SCALES, predict_files

ROUTES = {
    AS_STORED: "by the model as stored",
    BY_RANKS: "by their ranks within the sample, as they are not from the study's platform",
}


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser("hubsieve predict", description=__doc__)
    parser.add_argument("study", type=Path, help="a study's folder, or its model.json")
    parser.add_argument("files", type=Path, nargs="+", help="matrices, single samples or folders")
    parser.add_argument("--scale", required=True, type=str.lower, choices=SCALES)
    parser.add_argument("--output", type=Path, help="a TSV file; by default the table is printed")
    parser.add_argument("--annotation", type=Path, help="a table from the files' ids to symbols")
    parser.add_argument("--symbols", type=Path, help="HGNC's table; by default the study's own")
    parser.add_argument("--samples-in", choices=("columns", "rows"))
    given = parser.parse_intermixed_args(arguments)
    inputs = [
        given.study,
        given.study / "model.json",
        *given.files,
        given.annotation,
        given.symbols,
    ]
    if given.output and given.output.resolve() in {path.resolve() for path in inputs if path}:
        raise InputError(f"--output {given.output} is one of the inputs. Name another file.")
    table = predict_files(
        given.study, given.files, given.scale, given.annotation, given.symbols, given.samples_in
    )
    if given.output:
        store.write_tsv(table, given.output)
    else:
        table.to_csv(sys.stdout, sep="\t", index=False, float_format="%.4g")
    for route, count in table["model"].value_counts().items():
        if route in ROUTES:
            print(f"{count:,} predicted {ROUTES[str(route)]}.", file=sys.stderr)
    for flag, count in table.loc[table["flag"] != "", "flag"].value_counts().items():
        print(f"{count:,} flagged: {flag}.", file=sys.stderr)
