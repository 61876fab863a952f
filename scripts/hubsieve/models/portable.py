"""A model with all that it needs to predict new samples, on its own platform or another."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from hubsieve.models.model import Model
from hubsieve.models.platform import MIN_COVERAGE, Platform, nearest_batches
from hubsieve.models.profile import Profile
from hubsieve.models.trust import Trust
from hubsieve.stats.linear import unit_rows

MIN_RANKED_GENES = 20
SAME_GENES = 0.99
MIN_RANK_AGREEMENT = 0.5
CHUNK = 500  # Samples ranked at a time.


@dataclass(frozen=True)
class Portable:
    model: Model
    profile: Profile
    platform: Platform
    trust: Trust = field(default_factory=Trust)


@dataclass(frozen=True)
class Ranked:
    """Samples that have the same genes, put on the training scale by their ranks."""

    profile: Profile  # Of those genes.
    values: pd.DataFrame

    @property
    def unlike(self) -> np.ndarray:
        """Whose genes are not even in the order that the training samples have them."""
        if self.profile.level.std() < np.median(self.profile.spread):  # They have no order.
            return np.zeros(self.values.shape[1], dtype=bool)
        agreement = unit_rows(self.values.to_numpy().T) @ unit_rows(self.profile.level[None])[0]
        return agreement < MIN_RANK_AGREEMENT


def place(portable: Portable, values: pd.DataFrame) -> pd.DataFrame:
    """For each sample: batch, shift, `own` if it is from the model's platform, and `unlike`."""
    platform = portable.platform
    places = nearest_batches(values, portable.profile, portable.model.offsets)
    places["own"] = places["misfit"] <= platform.limit
    # The very same genes mean the same platform, so a poor fit then lies in the sample.
    same_platform = places["own"] | (places["coverage"] >= SAME_GENES)
    places["unlike"] = same_platform & (places["misfit"] > platform.usual)
    places["shift"] = 0.0
    steady = values.reindex(platform.scaling.levels.index)
    for batch, own in places[places["coverage"] >= MIN_COVERAGE].groupby("batch"):
        places.loc[own.index, "shift"] = platform.scaling.shifts(steady[own.index], str(batch))
    return places


def by_ranks(profile: Profile, values: pd.DataFrame) -> Iterator[Ranked]:
    """Samples with too few of the profile's genes are passed over."""
    values = values.loc[profile.genes.intersection(values.index, sort=False)]
    present, alike = values.notna().to_numpy(), dict[bytes, list[int]]()
    for column in range(values.shape[1]):
        alike.setdefault(np.packbits(present[:, column]).tobytes(), []).append(column)
    for columns in alike.values():
        rows = np.flatnonzero(present[:, columns[0]])
        if len(rows) < MIN_RANKED_GENES:
            continue
        shared = profile.only(profile.genes.get_indexer(values.index[rows]))
        for start in range(0, len(columns), CHUNK):
            part = values.iloc[rows, columns[start : start + CHUNK]]
            mapped = shared.by_rank(part.to_numpy())
            yield Ranked(shared, pd.DataFrame(mapped, part.index, part.columns))
