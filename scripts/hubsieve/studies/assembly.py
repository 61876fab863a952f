"""Join cohorts into a study: shared genes, normalised values and a design."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from hubsieve.messages import InputError, caution, listing, note
from hubsieve.studies import expressed, scaling, selection
from hubsieve.studies.adjustment import check_adjustable
from hubsieve.studies.batches import check_separable, corrected
from hubsieve.studies.checks import check_samples, warn_of_platforms
from hubsieve.studies.dataset import Dataset
from hubsieve.studies.design import Design
from hubsieve.studies.matrices import MIN_GENES, join_columns, join_matrices, shared_genes
from hubsieve.studies.question import Question
from hubsieve.studies.twins import join_repeats, leave_out_twins

FIRST_COLUMNS = ["sample", "patient", "cohort", "tissue", "label", "batch"]
EXPECTED_REASONS = ("not a tumour", "a patient's second")
Matrices = Mapping[str, pd.DataFrame]  # By cohort.


@dataclass(frozen=True)
class Study:
    samples: pd.DataFrame
    left_out: pd.DataFrame
    uncorrected: Dataset
    corrected: Dataset
    scaling: scaling.Scaling
    checks: pd.DataFrame


def assemble(
    question: Question, matrices: Matrices, counts: Matrices, discovered: pd.Series | None = None
) -> Study:
    """A study that discovers its classes is assembled twice: without labels, then with them.

    A cohort that has no counts has an empty matrix of them.
    """
    samples = question.samples
    genes = shared_genes(matrices, selection.taken(samples))
    values = join_matrices(matrices, selection.taken(samples), genes)
    leave_out_twins(samples, values)
    join_repeats(samples, _columns(values, selection.taken(samples)))
    question.check()
    if discovered is not None:
        selection.apply_label(samples, discovered, "cluster")
    kept, design = selection.taken(samples), question.design()
    check_separable(design)
    check_adjustable(design)
    warn_of_platforms(matrices, kept)
    values = _varying(_columns(values, kept))
    counted = {cohort for cohort in kept["cohort"] if not counts[cohort].empty}
    tested = expressed.expressed_genes(_detected(matrices, counts, kept, values.index), design)
    _check_enough(tested, counted)
    found, shifts = scaling.learn_scaling(values[tested], design.batches, bool(counted))
    _describe_scaling(found, shifts, tested)
    data = Dataset(values.to_numpy() - shifts * found.applied, values.index, design, tested)
    if counted == set(kept["cohort"]):
        data = replace(data, counts=join_matrices(counts, kept, values.index).to_numpy())
    level = corrected(data)
    checks = check_samples(level, kept, _libraries(counts, kept), shifts)
    return Study(_sample_table(kept), report_left_out(samples), data, level, found, checks)


def assemble_layer(
    matrices: Matrices, study_samples: pd.DataFrame, design: Design, sequencers: Matrices
) -> tuple[pd.DataFrame, pd.DataFrame, Dataset]:
    """The study's samples that have miRNA, those that lack it, and the uncorrected values."""
    samples = study_samples.assign(left_out="")
    pairs = zip(samples["cohort"], samples["cohort_sample"], strict=True)
    absent = pd.Series([name not in matrices[cohort] for cohort, name in pairs], samples.index)
    selection.leave_out(samples, absent, "no miRNA")
    selection.apply_label(samples, samples["label"], "label of the samples with miRNA")
    kept = selection.taken(samples)
    kept = kept.assign(batch=_with_sequencers(kept, sequencers))
    values = _varying(join_matrices(matrices, kept, shared_genes(matrices, kept)))
    data = Dataset.of(values, design.to_table().loc[kept.index].assign(batch=kept["batch"]))
    check_separable(data.design)
    return _sample_table(kept), report_left_out(samples), data


def _with_sequencers(kept: pd.DataFrame, tables: Matrices) -> pd.Series:
    """Where a cohort's miRNA comes from two sequencers, each is a batch. Others used the HiSeq."""
    pairs = zip(kept["cohort"], kept["cohort_sample"], strict=True)
    used = pd.Series([tables[cohort].at[name, "batch"] for cohort, name in pairs], kept.index)
    if not used.any():
        return kept["batch"]
    return kept["batch"] + "/" + used.mask(used == "", "HiSeq")


def report_left_out(samples: pd.DataFrame) -> pd.DataFrame:
    """sample, cohort and reason. A reason that the user did not ask for is a caution."""
    left_out = samples.query("left_out != ''").rename(columns={"left_out": "reason"})
    for reason, own in left_out.groupby("reason"):
        tell = note if reason in EXPECTED_REASONS or " is not " in reason else caution
        tell(f"Samples left out, {reason} ({len(own):,}): {listing(own.index, 3)}.")
    return left_out[["sample", "cohort", "reason"]]


def _sample_table(kept: pd.DataFrame) -> pd.DataFrame:
    others = kept.columns.drop([*FIRST_COLUMNS, "left_out", "repeat_of"], errors="ignore")
    return kept[[*FIRST_COLUMNS, *others]]


def _columns(values: pd.DataFrame, kept: pd.DataFrame) -> pd.DataFrame:
    return values if len(kept) == values.shape[1] else values[kept.index]


def _varying(values: pd.DataFrame) -> pd.DataFrame:
    varying = np.ptp(values.to_numpy(), axis=1) > 0
    note(
        f"The cohorts share {len(values):,} genes; {(~varying).sum():,} constant ones were dropped."
    )
    if varying.sum() < MIN_GENES:
        raise InputError("No gene differs between the study's samples. Check the matrices.")
    return values if varying.all() else values[varying]


def _detected(
    matrices: Matrices, counts: Matrices, kept: pd.DataFrame, genes: pd.Index
) -> np.ndarray:
    def in_cohort(cohort: str, names: pd.Series) -> pd.DataFrame:
        if counts[cohort].empty:
            own = matrices[cohort][names]
            return pd.DataFrame(expressed.detected_in_values(own.to_numpy()), own.index)
        own = counts[cohort][names]
        return pd.DataFrame(expressed.detected_in_counts(own.to_numpy()), own.index)

    return join_columns(in_cohort, kept, genes, bool).to_numpy()


def _check_enough(tested: np.ndarray, counted: set[str]) -> None:
    if counted and tested.sum() < scaling.MIN_GENES:
        raise InputError(
            f"The study has only {tested.sum()} expressed genes, and the counts of "
            f"{listing(sorted(counted))} cannot be normalised against so few: a change in some "
            "would move all the others. Give the counts of all genes, or values that are already "
            "normalised (such as TPM) with `scale: linear`."
        )
    if tested.sum() < MIN_GENES:
        raise InputError("Hardly any gene is expressed in these samples. Check the cohorts' scale.")


def _describe_scaling(found: scaling.Scaling, shifts: np.ndarray, tested: np.ndarray) -> None:
    note(f"{tested.sum():,} of {len(tested):,} genes are expressed enough to be tested.")
    if found.applied:
        note(f"Whole samples were shifted by {shifts.min():.2f} to {shifts.max():.2f}; undone.")


def _libraries(counts: Matrices, kept: pd.DataFrame) -> pd.Series:
    totals = {cohort: matrix.sum() for cohort, matrix in counts.items()}
    pairs = zip(kept["cohort"], kept["cohort_sample"], strict=True)
    return pd.Series([totals[cohort].get(name, np.nan) for cohort, name in pairs], kept.index)
