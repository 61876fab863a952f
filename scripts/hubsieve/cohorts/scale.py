"""Bring values to the log2 scale, refusing a declared scale that they contradict."""

import numpy as np
import pandas as pd

from hubsieve.messages import InputError, note

LARGEST_LOG = 32  # No measurement reaches 2 to this power.


def geo2r_says_linear(values: np.ndarray) -> bool:
    low, quartile, high, top = np.nanquantile(values, [0, 0.25, 0.99, 1])
    return bool(high > 100 or (top - low > 50 and quartile > 0))


def undo_log2(matrix: pd.DataFrame, offset: float, where: str) -> pd.DataFrame:
    """From log2(x + offset) back to x. Rounding in the file may leave traces below zero."""
    if np.nanmax(matrix) > LARGEST_LOG or np.nanmin(matrix) < np.log2(offset) - 0.01:
        raise InputError(
            f"{where}: values from {np.nanmin(matrix):g} to {np.nanmax(matrix):g} cannot be "
            f"log2(x + {offset:g}). Correct or remove the cohort's log2_offset."
        )
    return (np.exp2(matrix) - offset).clip(lower=0)


def check_scale(values: np.ndarray, scale: str, where: str) -> None:
    low, high = np.nanmin(values), np.nanmax(values)
    fractional = (values[:: len(values) // 500 + 1] % 1 > 0).mean() > 0.25
    totals = np.nansum(values, axis=0)
    if scale == "log2":
        better = "linear or counts" if high > 2 * LARGEST_LOG else None
    elif (low < 0 and (values < 0).mean() > 0.3 * (scale == "linear")) or (
        high < LARGEST_LOG and fractional
    ):
        better = "log2"
    elif scale == "counts" and fractional and np.allclose(totals, 1e6, rtol=0.01):
        better = "linear, as each sample adds up to a million"
    else:
        better = None
    if better:
        raise InputError(
            f"{where}: the scale is given as {scale}, but the values run from {low:g} to "
            f"{high:g}. Set the cohort's scale to {better}."
        )


def log2_of_counts(counts: pd.DataFrame) -> pd.DataFrame:
    """log2(1000 x count / upper quartile of the sample's non-zero counts + 1)."""
    quartiles = [np.quantile(column[column > 0], 0.75) for column in counts.to_numpy().T]
    return np.log2(counts * (1000 / np.array(quartiles)) + 1)


def log2_of_linear(matrix: pd.DataFrame, intensities: bool, where: str) -> pd.DataFrame:
    """log2(x + 1), but plain log2 for array intensities and for ratios, which 1 would swamp."""
    if intensities or (np.nanmin(matrix) > 0 and np.nanquantile(matrix, 0.25) < 1):
        lost = (matrix.to_numpy() <= 0).sum()
        note(f"{where}: took log2(x)." + f" {lost:,} values ≤ 0 became missing." * bool(lost))
        return np.log2(matrix.where(matrix > 0))
    raised = (matrix.to_numpy() < 0).sum()
    note(f"{where}: took log2(x + 1)." + f" {raised:,} values < 0 became 0." * bool(raised))
    return np.log2(matrix.clip(lower=0) + 1)
