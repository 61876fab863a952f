"""Join cohorts into a study: shared genes, chosen samples, labels and batches."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from hubsieve.cohorts.barcodes import as_barcode
from hubsieve.files.rows import plain
from hubsieve.messages import InputError, caution, listing, note
from hubsieve.studies import selection
from hubsieve.studies.batches import check_separable, corrected
from hubsieve.studies.dataset import Dataset
from hubsieve.studies.twins import find_twins

MIN_GENES = 2
MAX_SAMPLES = 30_000
FIRST_COLUMNS = ["sample", "patient", "cohort", "tissue", "label", "batch"]


@dataclass(frozen=True)
class Study:
    samples: pd.DataFrame
    left_out: pd.DataFrame
    uncorrected: pd.DataFrame
    expression: pd.DataFrame


def assemble(
    matrices: Mapping[str, pd.DataFrame],
    tables: Mapping[str, pd.DataFrame],
    settings: Mapping[str, Any],
    discovered: pd.Series | None = None,
) -> Study:
    """A study that discovers its classes is assembled twice: without labels, then with them."""
    samples = selection.pool_samples(tables)
    selection.apply_filter(samples, settings)
    name = settings.get("label", "cluster")
    labels = selection.field(samples, name, "label") if "label" in settings else discovered
    batches = _batches(samples, settings)
    samples = samples.rename(columns={name: f"source_{name}" for name in FIRST_COLUMNS[4:]})
    samples["batch"], samples["label"] = batches, "all"
    if "label" in settings:
        selection.apply_label(samples, labels, name)
    values = join_matrices(matrices, selection.taken(samples))
    _leave_out_twins(samples, values)
    if labels is not None:  # Again, as a class may have lost samples.
        selection.apply_label(samples, labels, name)
    kept = selection.taken(samples).drop(columns="left_out")
    return _finish(kept, samples, values)


def assemble_layer(matrices: Mapping[str, pd.DataFrame], study_samples: pd.DataFrame) -> Study:
    """Another layer of an assembled study, on those of its samples that have that layer."""
    samples = study_samples.assign(left_out="")
    pairs = zip(samples["cohort"], samples["cohort_sample"], strict=True)
    absent = pd.Series([name not in matrices[cohort] for cohort, name in pairs], samples.index)
    selection.leave_out(samples, absent, "no miRNA")
    selection.apply_label(samples, samples["label"], "label of the samples with miRNA")
    kept = selection.taken(samples).drop(columns="left_out")
    return _finish(kept, samples, join_matrices(matrices, kept))


def assemble_counts(
    matrices: Mapping[str, pd.DataFrame], samples: pd.DataFrame, genes: pd.Index
) -> pd.DataFrame:
    """Raw counts in the shape of the study's expression; empty if a cohort has none."""
    if any(matrix.empty for matrix in matrices.values()):
        return pd.DataFrame()
    return join_matrices(matrices, samples).loc[genes]


def join_matrices(matrices: Mapping[str, pd.DataFrame], samples: pd.DataFrame) -> pd.DataFrame:
    """The samples' columns on the genes that all their cohorts have, in any letter case."""
    if not 0 < len(samples) <= MAX_SAMPLES:
        raise InputError(
            f"The study has {len(samples):,} samples, and takes 1 to {MAX_SAMPLES:,}. "
            "Change `where`."
        )
    used = {cohort: matrices[cohort] for cohort in sorted(set(samples["cohort"]))}
    keys = {cohort: matrix.index.str.upper() for cohort, matrix in used.items()}
    genes = next(iter(used.values())).index
    for cohort_keys in keys.values():
        genes = genes[genes.str.upper().isin(cohort_keys)]
    if len(genes) < MIN_GENES:
        seen = "; ".join(f"{cohort} has {listing(m.index, 3)}" for cohort, m in used.items())
        raise InputError(
            f"The cohorts have no shared genes: {seen}. Give those with probes or other ids an "
            "`annotation` file, so that all use gene symbols."
        )
    values = np.empty((len(genes), len(samples)))
    for cohort, matrix in used.items():
        own = (samples["cohort"] == cohort).to_numpy()
        block = matrix[samples.loc[own, "cohort_sample"]].to_numpy()
        values[:, own] = block[keys[cohort].get_indexer(genes.str.upper())]
    return pd.DataFrame(values, genes, samples.index)


def _batches(samples: pd.DataFrame, settings: Mapping[str, Any]) -> pd.Series | str:
    if "label" in settings:
        cohorts_differ = plain(settings["label"]) == "cohort"
    else:  # TCGA's cohorts share one pipeline and differ by cancer, which discovery should see.
        cohorts_differ = samples["cohort_sample"].map(as_barcode).notna().all()
    name = settings.get("batch", "none" if cohorts_differ else "cohort")
    if plain(name) == "none":
        return "all"
    batches = selection.field(samples, name, "batch")
    selection.leave_out(samples, batches == "", f"no {name}")
    return batches


def _leave_out_twins(samples: pd.DataFrame, values: pd.DataFrame) -> None:
    kept = samples.loc[values.columns]
    pairs = find_twins(values.to_numpy(), kept["cohort"].to_numpy(), kept["label"].to_numpy())
    named = kept.index.to_numpy()[pairs]
    for first, second in named:
        samples.loc[second, "left_out"] = "near-identical to a sample of another cohort"
        if kept.at[first, "label"] != kept.at[second, "label"]:
            samples.loc[[first, second], "left_out"] = "near-identical samples with two labels"
        else:  # What is known of either patient holds for both.
            same = samples["patient"] == samples.at[second, "patient"]
            samples.loc[same, "patient"] = samples.at[first, "patient"]
    if len(named):
        twins = listing((f"{first} = {second}" for first, second in named), 3)
        caution(f"Near-identical samples across cohorts; at most one of each is kept: {twins}.")


def _finish(kept: pd.DataFrame, samples: pd.DataFrame, values: pd.DataFrame) -> Study:
    left_out = samples.query("left_out != ''").rename(columns={"left_out": "reason"})
    for reason, own in left_out.groupby("reason"):
        tell = note if reason == "not a tumour" or " is not " in reason else caution
        tell(f"Samples left out, {reason} ({len(own):,}): {listing(own.index, 3)}.")
    values = values[kept.index] if len(kept) < values.shape[1] else values
    varying = np.ptp(values.to_numpy(), axis=1) > 0
    note(
        f"The cohorts share {len(values):,} genes; {(~varying).sum():,} constant ones were dropped."
    )
    if varying.sum() < MIN_GENES:
        raise InputError("No gene differs between the study's samples. Check the matrices.")
    values = values if varying.all() else values[varying]
    data = Dataset.of(values, kept)
    check_separable(data)
    return Study(
        kept[[*FIRST_COLUMNS, *kept.columns.drop(FIRST_COLUMNS)]],
        left_out[["sample", "cohort", "reason"]],
        values,
        pd.DataFrame(corrected(data).values, values.index, values.columns),
    )
