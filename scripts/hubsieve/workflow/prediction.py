"""From files of new samples to their predictions, for the command and for notebooks."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from hubsieve.cohorts.new_samples import read_new_samples
from hubsieve.files import store
from hubsieve.messages import InputError, caution, listing
from hubsieve.models.new_patients import load_model, predict_samples
from hubsieve.references.hgnc import read_hgnc

SCALES = ("counts", "linear", "intensity", "log2")


def predict_files(
    study: Path,
    files: Sequence[Path],
    scale: str,
    annotation: Path | None = None,
    symbols: Path | None = None,
    samples_in: str | None = None,
) -> pd.DataFrame:
    if scale not in SCALES:
        raise InputError(f"There is no scale '{scale}'. Use one of {listing(SCALES)}.")
    model = load_model(study)
    if model.simulated:
        caution(f"The model of {model.study} was learned from simulated data.")
    folder = study.resolve() if study.is_dir() else study.resolve().parent
    names = read_hgnc(symbols) if symbols else stored_symbols(folder.parent.parent)
    values = read_new_samples(files, scale, names, annotation, samples_in).expression
    return predict_samples(model.portable, values)


def stored_symbols(results: Path) -> pd.DataFrame:
    """HGNC's table, if the run had one."""
    path = results / "references/symbols.parquet"
    return store.read_frame(path) if path.is_file() else pd.DataFrame()
