"""Bring values to the log2 scale, refusing a declared scale that they contradict."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from hubsieve.messages import InputError, listing, note

LARGEST_LOG = 32  # No measurement reaches 2 to this power.
PROBED_ROWS = 2000


@dataclass(frozen=True)
class Spread:
    """What each sample's values look like."""

    samples: pd.Index
    low: np.ndarray
    high: np.ndarray
    total: np.ndarray
    negative: np.ndarray  # Shares of its values.
    fractional: np.ndarray

    @classmethod
    def of(cls, matrix: pd.DataFrame) -> Spread:
        values = matrix.to_numpy()
        probed = values[:: len(values) // PROBED_ROWS + 1]
        nonzero = np.maximum((np.abs(probed) > 0).sum(axis=0), 1)
        return cls(
            matrix.columns,
            low=np.fmin.reduce(values),
            high=np.fmax.reduce(values),
            total=values.sum(axis=0, where=~np.isnan(values)),
            negative=(probed < 0).sum(axis=0) / nonzero,
            fractional=(probed > np.floor(probed)).sum(axis=0) / nonzero,
        )

    @property
    def looks_logged(self) -> np.ndarray:
        return (self.high < LARGEST_LOG) & (self.fractional > 0.25)

    @property
    def adds_up_to_a_million(self) -> np.ndarray:
        return (self.fractional > 0.25) & np.isclose(self.total, 1e6, rtol=0.01)

    def allows(self, scale: str) -> bool:
        centred = self.negative.mean() > 0.3
        match scale:
            case "log2":
                return bool(self.high.max() <= 2 * LARGEST_LOG)
            case "intensity":
                return not centred
            case "linear":
                return not (centred or self.looks_logged.all())
        unlike_counts = self.looks_logged.all() or self.adds_up_to_a_million.all()
        return bool(self.low.min() >= 0 and not unlike_counts)


def guess_scale(matrix: pd.DataFrame, where: str) -> str:
    """GEO2R's rule, except that values too large to be logarithms never are."""
    low, quartile, high, top = np.nanquantile(matrix.to_numpy(), [0, 0.25, 0.99, 1])
    linear = high > 100 or (top - low > 50 and quartile > 0) or top > 2 * LARGEST_LOG
    scale = "linear" if linear else "log2"
    note(f"{where}: GEO2R's rule finds the values to be on the {scale} scale.")
    return scale


def undo_log2(matrix: pd.DataFrame, offset: float, where: str) -> pd.DataFrame:
    """From log2(x + offset) back to x. Rounding in the file may leave traces below zero."""
    if np.nanmax(matrix) > LARGEST_LOG or np.nanmin(matrix) < np.log2(offset) - 0.01:
        raise InputError(
            f"{where}: values from {np.nanmin(matrix):g} to {np.nanmax(matrix):g} cannot be "
            f"log2(x + {offset:g}). Correct or remove the cohort's log2_offset."
        )
    values = np.exp2(matrix.to_numpy())
    values -= offset
    return _like(matrix, np.maximum(values, 0, out=values))


def check_scale(matrix: pd.DataFrame, scale: str, where: str) -> None:
    """Any scale that a refusal advises is one that these values pass."""
    spread = Spread.of(matrix)
    _require_one_scale(spread, scale, where)
    if spread.allows(scale):
        return
    span = f"the values run from {spread.low.min():g} to {spread.high.max():g}"
    if spread.allows("log2"):
        better = "log2"
        if spread.low.min() > 0:
            better += ", or to intensity if they are ratios that were never logged"
    elif spread.allows("counts"):
        better = "linear or counts: counts only if they count reads"
    elif spread.allows("linear"):
        better = "linear"
        if spread.adds_up_to_a_million.all():
            better += ", as each sample adds up to a million"
    else:
        raise InputError(
            f"{where}: {span}, and {spread.negative.mean():.0%} are negative. These are centred "
            "linear values, which cannot be logged, and no `scale` fits them. Use the values from "
            "before centring, such as the raw data in a series' supplement."
        )
    raise InputError(
        f"{where}: the scale is given as {scale}, but {span}. Set the scale to {better}."
    )


def _require_one_scale(spread: Spread, scale: str, where: str) -> None:
    logged, fractional = spread.looks_logged, spread.fractional > 0.25
    largest_logged = spread.high[logged].max(initial=0)
    shares = logged & (spread.low >= 0) & (spread.high <= 1)
    clashes = {
        "logged or small values": (logged, spread.high > max(10 * largest_logged, 100)),
        "values between 0 and 1, as p-values are": (shares, spread.low > 1),
        "values centred on zero": (spread.negative > 0.3, spread.low > 2),
    }
    if scale == "counts":
        clashes["fractions that add up to a million"] = (spread.adds_up_to_a_million, ~fractional)
    for kind, (some, others) in clashes.items():
        if some.any() and others.any():
            first, second = np.argmax(some), np.argmax(others)
            raise InputError(
                f"{where} has samples on two scales: {listing(spread.samples[some], 4)} have "
                f"{kind} ({spread.low[first]:g} to {spread.high[first]:g}), unlike "
                f"{listing(spread.samples[others], 4)} ({spread.low[second]:g} to "
                f"{spread.high[second]:g}). Bring them to one scale, or put each kind in a file "
                "and a cohort of its own."
            )


def log2_of_counts(counts: pd.DataFrame) -> pd.DataFrame:
    """log2(1000 x count / upper quartile of the sample's non-zero counts + 1)."""
    logged = np.empty(counts.shape, order="F")
    for sample, column in enumerate(counts.to_numpy().T):
        logged[:, sample] = np.log2(column * (1000 / np.quantile(column[column > 0], 0.75)) + 1)
    return _like(counts, logged)


def log2_of_intensities(matrix: pd.DataFrame, where: str) -> pd.DataFrame:
    values = matrix.to_numpy()
    note(f"{where}: took log2(x).")
    if lost := (values <= 0).sum():
        note(f"{where}: {lost:,} intensities ≤ 0 became missing.")
    return _like(matrix, np.log2(np.where(values > 0, values, np.nan)))


def are_ratios(column: np.ndarray) -> bool:
    """Whether a sample's linear values are so small that adding 1 would swamp them.

    Sequencing values reach into the hundreds, or else have many zeros. One zero decides nothing.
    """
    positive = column[column > 0]
    if not len(positive) or (column <= 0).sum() > max(1, 0.01 * len(column)):
        return False
    return bool(positive.max() < 100 and np.quantile(positive, 0.25) < 1)


def log2_of_linear(matrix: pd.DataFrame, ratios: np.ndarray, where: str) -> pd.DataFrame:
    """log2(x + 1), but plain log2 for ratios, where a zero takes the sample's least value."""
    logged = np.empty(matrix.shape, order="F")
    for sample, column in enumerate(matrix.to_numpy().T):
        if ratios[sample]:
            logged[:, sample] = np.log2(np.maximum(column, column[column > 0].min()))
        else:
            logged[:, sample] = np.log2(np.maximum(column, 0) + 1)
    if ratios.any():
        note(f"{where}: took log2(x) for {ratios.sum():,} samples, whose values are small ratios.")
    if not ratios.all():
        note(f"{where}: took log2(x + 1).")
    if raised := (matrix.to_numpy() < 0).sum():
        note(f"{where}: {raised:,} values < 0 counted as 0.")
    return _like(matrix, logged)


def _like(matrix: pd.DataFrame, values: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame(values, matrix.index, matrix.columns, copy=False)
