"""Read a cohort from a config and files, as the rules do but without Snakemake."""

from contextlib import chdir
from pathlib import Path

import pandas as pd

from hubsieve.cohorts.cohort import read_cohort
from hubsieve.references.hgnc import read_hgnc
from hubsieve.settings.config import read_config
from hubsieve.workflow.input_files import InputFiles


def write_files(folder, contents):
    """Text is written with tabs in place of ¦, so that tables in tests can be read."""
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = content.replace("¦", "\t").encode()
        (folder / name).write_bytes(content)


def read_configured(folder, given):
    """The cohort X."""
    with chdir(folder):
        config = read_config(given)
        inputs = InputFiles(config)
        inputs.check()
        files = {role: Path(path) for role, path in inputs.files("cohorts/X").items()}
        hgnc = config.references.symbols
        symbols = read_hgnc(Path(hgnc.file)) if hgnc else pd.DataFrame()
        return read_cohort("X", files, config.cohorts["X"], symbols)


def read_written(folder, contents, **cohort):
    """A local cohort of m.tsv, unless told otherwise. A file hgnc.tsv gives the symbols."""
    write_files(folder, contents)
    if "source" not in cohort:
        cohort = {"source": "local", "expression": "m.tsv", "scale": "counts", **cohort}
    references = {"symbols": {"file": "hgnc.tsv"}} if "hgnc.tsv" in contents else {}
    return read_configured(folder, {"cohorts": {"X": cohort}, "references": references})
