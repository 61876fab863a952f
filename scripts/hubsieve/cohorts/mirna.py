"""A cohort's miRNA, for the samples that have RNA."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from hubsieve.cohorts.layer import read_layer
from hubsieve.cohorts.matching import records_for
from hubsieve.cohorts.samples import keyed_tables
from hubsieve.messages import InputError, note
from hubsieve.settings.cohorts import MirnaSettings

SEQUENCERS = {"mirna": "HiSeq", "mirna_ga": "GA"}  # A sample on both keeps the first.


@dataclass(frozen=True)
class Mirna:
    expression: pd.DataFrame  # log2
    samples: pd.DataFrame  # sample, and batch: the sequencer, if there are two


def read_mirna(files: Mapping[str, Path], settings: MirnaSettings, samples: pd.DataFrame) -> Mirna:
    """`samples` is the cohort's table. The role mirna_ga may only repeat mirna."""
    tables = [samples[["sample"]]]
    if files["mirna"].is_dir():  # A sample sheet may name its files.
        tables += keyed_tables(files, "samples").values()
    matrices: dict[str, pd.DataFrame] = {}
    for role, sequencer in SEQUENCERS.items():
        if role in files and (role == "mirna" or files[role] != files["mirna"]):
            layer = read_layer({"expression": files[role]}, settings, tables, pd.DataFrame())
            matrices[sequencer] = layer.expression
    joined = pd.concat(matrices, axis=1, join="inner").sort_index()
    if joined.empty:
        raise InputError(f"{files['mirna']} and {files['mirna_ga']} have no miRNA in common.")
    listed = joined.columns.to_frame(index=False, name=["batch", "id"]).drop_duplicates("id")
    rows = records_for(listed[["id"]], samples["sample"], files["mirna"]).index.to_frame(False)
    if extra := len(listed) - rows["line"].nunique():
        note(f"{files['mirna'].name}: {extra:,} samples have miRNA but no RNA, and are left out.")
    rows = rows.sort_values(["sample", "line"]).drop_duplicates("sample")
    batches = listed.loc[rows["line"], "batch"]
    table = pd.DataFrame({"sample": rows["sample"].to_numpy(), "batch": batches.to_numpy()})
    if batches.nunique() > 1:
        sizes = " and ".join(f"{size:,} on {name}" for name, size in batches.value_counts().items())
        note(
            f"The miRNA was sequenced {sizes}. They share {len(joined):,} miRNAs, and are batches."
        )
    else:
        table["batch"] = ""
    return Mirna(joined.iloc[:, rows["line"]].set_axis(table["sample"].tolist(), axis=1), table)
