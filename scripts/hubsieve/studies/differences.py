"""Tests of class differences under a design, for genes or for any other rows of values."""

import numpy as np

from hubsieve.stats.linear import group_means
from hubsieve.stats.linear_model import LinearFit, fit_rows
from hubsieve.studies.design import Classes, Design


def fit_design(values: np.ndarray, design: Design, moderated: bool = True) -> LinearFit:
    """Samples of one patient and class are averaged; a patient with two classes is a pair."""
    return _fit_units(values, design.matrix(), len(design.classes.names), design, moderated)


def fit_terms(values: np.ndarray, terms: np.ndarray, design: Design) -> LinearFit:
    """Further terms, samples by terms, fitted in front of the design's own."""
    return _fit_units(values, np.c_[terms, design.matrix()], terms.shape[1], design, False)


def _fit_units(
    values: np.ndarray, matrix: np.ndarray, tested: int, design: Design, moderated: bool
) -> LinearFit:
    patients, units = design.patients, design.units()
    if units.max() + 1 < len(units):
        values, matrix = group_means(values, units), group_means(matrix.T, units).T
        patients = patients[design.first_of_units()]
    numbered = np.unique_inverse(patients).inverse_indices
    return fit_rows(values, matrix, tested, numbered, moderated)


def against_rest(classes: Classes, name: str) -> np.ndarray:
    """The weights of one class against the mean of the others."""
    weights = np.full(len(classes.names), -1 / (len(classes.names) - 1))
    weights[classes.names.index(name)] = 1
    return weights


def any_difference(classes: Classes) -> np.ndarray:
    """Each further class against the first, a row each."""
    count = len(classes.names)
    return np.eye(count)[1:] - np.eye(count)[0]


def paired_patients(design: Design) -> int:
    """The number of patients who have samples of more than one class."""
    return int((np.unique_counts(design.patients[design.first_of_units()]).counts > 1).sum())
