"""Over-representation of a signature in every collection, whole and by direction of change."""

from collections.abc import Mapping

import pandas as pd

from hubsieve.files.store import stack
from hubsieve.signatures.over_representation import COLUMNS, Collection

PARTS = ("all", "up", "down")


def enrich(
    genes: list[str], change: pd.Series, collections: Mapping[str, Collection], ease: bool
) -> dict[str, pd.DataFrame]:
    """A table for each of PARTS. `change` is each gene's log fold change in the case."""
    own = change[genes]
    lists = dict(zip(PARTS, (own.index, own.index[own > 0], own.index[own < 0]), strict=True))
    columns = ["collection", *COLUMNS]
    return {
        part: stack(
            (
                c.test(listed, ease).assign(collection=name)[columns]
                for name, c in collections.items()
            ),
            columns,
        )
        for part, listed in lists.items()
    }
