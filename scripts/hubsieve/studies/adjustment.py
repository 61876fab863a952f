"""The covariates that a set of samples can be adjusted for."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from hubsieve.cohorts.tissue import fold
from hubsieve.files.tables import find_column, require_column
from hubsieve.messages import InputError, caution
from hubsieve.studies.covariates import Covariate, known_values, learn_covariate
from hubsieve.studies.design import Design

KNOWN_SHARE = 0.5
USUAL_NAMES = {
    "stage": (
        *("pathologic_stage", "ajcc_pathologic_stage", "ajcc_pathologic_tumor_stage"),
        *("clinical_stage", "ajcc_clinical_stage", "figo_stage", "tumor_stage"),
    ),
    "age": ("age_at_initial_pathologic_diagnosis", "age_at_index", "diagnosis_age"),
    "sex": ("gender",),
    "gender": ("sex",),
}


def learn_covariates(
    samples: pd.DataFrame, names: Sequence[str], optional: bool = False
) -> list[Covariate]:
    """Those that vary and that half of the samples have. `optional` lets a column be absent."""
    covariates = []
    for name in names:
        if not optional and not _columns(samples, name):
            require_column(samples, [name], "The study's sample table", "Correct `covariates`.")
        values = _values(samples, name)
        covariate = learn_covariate(name, values, samples["patient"])
        terms = covariate.encode(values)[values != ""].dropna()
        if len(terms) < KNOWN_SHARE * len(samples):
            caution(
                f"Nothing is adjusted for {name}, as only {len(terms):,} of the {len(samples):,} "
                "samples have it."
            )
        elif not (terms.nunique() > 1).any():
            caution(f"Nothing is adjusted for {name}, as it hardly varies among these samples.")
        else:
            covariates.append(covariate)
    return covariates


def covariate_terms(samples: pd.DataFrame, covariates: Sequence[Covariate]) -> pd.DataFrame:
    """Samples by terms, missing where a sample lacks the value or the table lacks the field."""
    table = pd.DataFrame(index=samples.index)
    for covariate in covariates:
        table = table.join(covariate.encode(_values(samples, covariate.name)))
    return table


def _columns(samples: pd.DataFrame, name: str) -> list[str]:
    found = (find_column(samples, known) for known in (name, *USUAL_NAMES.get(fold(name), ())))
    return [column for column in found if column]


def _values(samples: pd.DataFrame, name: str) -> pd.Series:
    """Each sample's first known value under the name, or under one that TCGA uses for it."""
    values = pd.Series("", samples.index)
    for column in _columns(samples, name):
        values = values.mask(values == "", known_values(samples[column]))
    return values


def check_adjustable(design: Design) -> None:
    """Refuse a covariate that repeats the outcome; one that repeats a batch does no harm."""
    matrix, groups = design.matrix(), design.groups.max() + 1
    units = design.units().max() + 1
    others = np.c_[np.ones(len(matrix)), matrix[:, groups:]]
    rank = np.linalg.matrix_rank(matrix)
    if rank - np.linalg.matrix_rank(others) < groups - 1:
        raise InputError(
            f"The covariates ({', '.join(design.covariates)}) tell the classes apart by "
            "themselves, so adjusting for them would leave nothing to test. Take out of "
            "`covariates` the one that repeats the label."
        )
    if rank >= units:
        raise InputError(
            f"{units} patients are too few for {rank} terms of class, batch and covariates. Take "
            "some out of `covariates`, or use fewer batches."
        )
