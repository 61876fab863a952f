"""Over-representation of a signature in every collection, whole and by direction of change."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from hubsieve.files.store import stack
from hubsieve.messages import describe
from hubsieve.signatures import over_representation
from hubsieve.signatures.over_representation import Collection
from hubsieve.stats.significance import false_discovery_rate

COLUMNS = ["collection", *over_representation.COLUMNS, "sample_p"]
LEVEL = 0.05


def enrich(
    genes: list[str],
    change: pd.Series,
    collections: Mapping[str, Collection],
    set_tests: pd.DataFrame | None,
    ease: bool,
) -> dict[str, pd.DataFrame]:
    """The tables `all`, `up` and `down`. `change` is each tested gene's effect.

    Genes chosen by the outcome come in correlated groups even from noise. For such a list,
    `set_tests` gives each set's p between samples, and the FDR comes from the larger p.
    """
    test = "the EASE score" if ease else "Fisher's one-sided test"
    describe(
        "Gene sets", f"Over-representation used {test} against the {len(change):,} tested genes."
    )
    own = change[change.index.intersection(genes)]
    lists = {"all": own.index, "up": own.index[own > 0], "down": own.index[own < 0]}
    return {
        part: stack(
            (_test(listed, name, sets, set_tests, ease) for name, sets in collections.items()),
            COLUMNS,
        )
        for part, listed in lists.items()
    }


def _test(
    genes: pd.Index, name: str, sets: Collection, set_tests: pd.DataFrame | None, ease: bool
) -> pd.DataFrame:
    table = sets.test(genes, ease).assign(collection=name, sample_p=np.nan)
    if set_tests is not None:
        between = set_tests[set_tests["collection"] == name].set_index("term")["p"]
        table["sample_p"] = between.reindex(table["term"]).fillna(1).to_numpy()
        without_hit = np.ones(len(sets.terms) - len(table))
        larger = np.r_[np.maximum(table["p"], table["sample_p"]), without_hit]
        table["fdr"] = false_discovery_rate(larger)[: len(table)]
    passing = table["fdr"] < LEVEL
    return pd.concat([table[passing], table[~passing]])[COLUMNS]
