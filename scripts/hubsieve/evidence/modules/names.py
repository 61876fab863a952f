"""Name each module by its best enriched term."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from hubsieve.signatures.over_representation import Collection

LEVEL = 0.05
SET_SIZES = (10, 500)  # Smaller sets name too little of a module, and larger ones say little.
MIN_OVERLAP = 3
NAMING_HUBS = 3


def name_modules(
    modules: pd.DataFrame, members: pd.DataFrame, gene_sets: Iterable[pd.DataFrame]
) -> pd.DataFrame:
    """`modules` with a name, and with the overlap and adjusted p of the term that gave it.

    The background is the network's genes, and Bonferroni's correction counts every term in every
    module. A module with no term past it is named by its hubs.
    """
    background = pd.Index(members["gene"], dtype=object)
    collections = [Collection(sets, background, *SET_SIZES) for sets in gene_sets if len(modules)]
    tests = len(modules) * sum(len(collection.terms) for collection in collections)
    names, overlaps, adjusted = [], [], []
    for module in modules["module"]:
        own = members[members["module"] == module]
        best = _best_term(own["gene"], collections)
        if best is not None and best["p"] * tests < LEVEL:
            names.append(best["term"])
            overlaps.append(best["overlap"])
            adjusted.append(best["p"] * tests)
        else:
            names.append(", ".join(own.nlargest(NAMING_HUBS, "membership")["gene"]))
            overlaps.append(0)
            adjusted.append(np.nan)
    named = modules.assign(term_overlap=overlaps, term_adjusted_p=adjusted)
    named.insert(1, "name", names)
    return named


def _best_term(genes: pd.Series, collections: list[Collection]) -> pd.Series | None:
    tables = (collection.test(genes) for collection in collections)
    enough = (table[table["overlap"] >= MIN_OVERLAP] for table in tables)
    firsts = [table.iloc[0] for table in enough if len(table)]
    return min(firsts, key=lambda row: row["p"], default=None)
