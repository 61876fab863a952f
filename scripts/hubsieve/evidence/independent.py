"""The samples of a validation cohort that may judge a study."""

import numpy as np
import pandas as pd

from hubsieve.cohorts.barcodes import as_barcode
from hubsieve.messages import caution, note
from hubsieve.settings.studies import StudySettings
from hubsieve.studies import selection
from hubsieve.studies.twins import find_twins


def independent_samples(
    expression: pd.DataFrame,
    table: pd.DataFrame,
    study: pd.DataFrame,
    uncorrected: pd.DataFrame,
    settings: StudySettings,
) -> pd.DataFrame:
    """All of the cohort's, with `left_out` for those that fail the filter or were in the study."""
    cohort = table["cohort"].iloc[0]
    samples = selection.pool_samples({cohort: table})
    if samples["tissue"].any():
        selection.apply_tissue(samples, settings)
    selection.apply_where_outside(samples, settings.where, "Validation")
    genes = uncorrected.index.intersection(expression.index)
    both = np.hstack([uncorrected.loc[genes], expression.loc[genes, samples.index]])
    sides = np.repeat(["study", "new"], [len(study), len(samples)])
    twins = samples.index[find_twins(both, sides, sides)[:, 1] - len(study)]
    seen = samples["patient"].isin(study["patient"]) & samples["patient"].map(as_barcode).notna()
    seen |= samples["patient"].isin(samples.loc[twins, "patient"])
    if seen.any():
        caution(f"Validation in {cohort} leaves out {seen.sum():,} samples seen in the study.")
    selection.leave_out(samples, seen, "in the study")
    kept = len(selection.taken(samples))
    tell = note if kept else caution
    tell(f"Validation in {cohort} has {kept:,} of its {len(samples):,} samples to work with.")
    return samples
