"""New samples on the scale of a risk model, and their risks. No sample affects another."""

from collections.abc import Iterator

import pandas as pd

from hubsieve.models.calls import AS_STORED, BY_RANKS
from hubsieve.models.portable import Portable, by_ranks, place

MAIN_MODEL = "genes"


def as_trained(portable: Portable, values: pd.DataFrame, places: pd.DataFrame) -> pd.DataFrame:
    """Samples of the model's own platform, less their shifts and batches."""
    corrected = portable.model.corrected(values - places["shift"], places["batch"].to_numpy())
    return pd.DataFrame(corrected, values.index, values.columns)


def call_risks(portable: Portable, values: pd.DataFrame) -> pd.DataFrame:
    """By sample: what `RiskModel.predict` gives, with model, n_genes and unlike."""
    places, model = place(portable, values), portable.model.risks[MAIN_MODEL]
    parts = []
    for route, own, unlike in _routes(portable, values, places):
        found = model.predict(own.to_numpy(), own.index, own_platform=route == AS_STORED)
        used = own.loc[own.index.intersection(model.genes)].count()
        parts.append(found.set_axis(own.columns).assign(model=route, n_genes=used, unlike=unlike))
    return pd.concat(parts).reindex(values.columns).drop(columns="gene_risk")


def _routes(
    portable: Portable, values: pd.DataFrame, places: pd.DataFrame
) -> Iterator[tuple[str, pd.DataFrame, pd.Series]]:
    own = places[places["own"]]
    yield AS_STORED, as_trained(portable, values[own.index], own), own["unlike"]
    for ranked in by_ranks(portable.profile, values.loc[:, ~places["own"]]):
        yield BY_RANKS, ranked.values, places.loc[ranked.values.columns, "unlike"] | ranked.unlike
