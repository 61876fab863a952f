"""Whether a new sample was measured as the training samples were, and like which batch."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from hubsieve.models.profile import Profile
from hubsieve.studies.scaling import Scaling

MOST_GENES = 3000
MIN_COVERAGE = 0.9
NORMAL_MISFIT = 0.67  # That of normal noise.
WANDER = 4.5  # About four standard errors of it, times the root of the number of genes.
LIMITS = (0.9, 1.3)  # Whatever the training samples show.
MARGIN = 1.1
USUAL_SHARE = 0.99


@dataclass(frozen=True)
class Platform:
    scaling: Scaling
    limit: float  # A sample that fits worse is taken to be from another platform.
    usual: float  # One that fits worse is unlike nearly all training samples.


def learn_platform(
    uncorrected: pd.DataFrame, profile: Profile, offsets: pd.DataFrame, scaling: Scaling
) -> Platform:
    misfit = nearest_batches(uncorrected, profile, offsets)["misfit"]
    # The median of a few genes wanders, and new samples fit worse than those that set the profile.
    floor = max(LIMITS[0], NORMAL_MISFIT + WANDER / np.sqrt(len(profile.genes)))
    limit = max(floor, min(MARGIN * misfit.max(), LIMITS[1]))
    usual = np.clip(misfit.quantile(USUAL_SHARE), floor, limit)
    return Platform(scaling, float(limit), float(usual))


def probe_of(profile: Profile) -> Profile:
    """The even spread of genes on which samples are compared with it."""
    return profile.only(np.arange(0, len(profile.genes), len(profile.genes) // MOST_GENES + 1))


def nearest_batches(values: pd.DataFrame, profile: Profile, offsets: pd.DataFrame) -> pd.DataFrame:
    """For each sample: batch, misfit, and coverage: its share of the profile's genes."""
    present = values.index.isin(profile.genes)
    coverage = values.notna().to_numpy()[present].sum(axis=0) / len(profile.genes)
    probe = probe_of(profile)
    gaps = values.reindex(probe.genes).to_numpy() - probe.level[:, None]
    by_batch = offsets.reindex(probe.genes, fill_value=0.0)
    misfits = np.array([_misfit(gaps - by_batch[[batch]].to_numpy(), probe) for batch in by_batch])
    misfit = np.where(coverage >= MIN_COVERAGE, misfits.min(axis=0), np.inf)
    batches = by_batch.columns[misfits.argmin(axis=0)]
    return pd.DataFrame({"batch": batches, "misfit": misfit, "coverage": coverage}, values.columns)


def _misfit(gaps: np.ndarray, probe: Profile) -> np.ndarray:
    """What no shift, class or known factor explains, on the quieter genes, in units of noise.

    Biology moves the variable genes; a platform moves the quiet ones just as far.
    """
    classes = probe.means[:, 1:] - probe.means[:, :1]
    known = np.c_[np.ones(len(gaps)), probe.loadings, classes] / probe.noise[:, None]
    scaled = np.nan_to_num(gaps / probe.noise[:, None])
    residuals = np.abs(scaled - known @ (np.linalg.pinv(known) @ scaled))
    return np.median(residuals[probe.spread <= np.median(probe.spread)], axis=0)
