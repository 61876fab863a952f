"""How far methods choose the same genes."""

from collections.abc import Mapping
from itertools import combinations

import pandas as pd

from hubsieve.evidence.predictions import MATCHED_SIZES
from hubsieve.signatures.learning import Learned


def overlap_with_hssg(learned: Learned, best_sizes: Mapping[str, int]) -> pd.DataFrame:
    """Table 4 of the HSSG paper: each method at its best size. Random gets its expectation."""
    rows, hssg = [], learned.rankings["hssg"]["gene"]
    for method, size in best_sizes.items():
        genes = set(learned.rankings[method]["gene"].head(size))
        targets = {name: learned.signatures[name] for name in MATCHED_SIZES}
        for name, target in {**targets, "hssg_same_size": hssg.head(size)}.items():
            expected = size * len(target) / len(hssg)
            shared = expected if method == "random" else len(genes.intersection(target))
            rows.append((method, size, name, len(target), shared, shared / size))
    columns = ["method", "n_genes", "signature", "signature_size", "overlap", "overlap_rate"]
    return pd.DataFrame(rows, columns=columns)


def hub_overlap(signatures: Mapping[str, list[str]]) -> pd.DataFrame:
    """The protein hubs that each two methods share."""
    hubs = {name: genes for name, genes in signatures.items() if name.endswith("_ppi_hubs")}
    rows = [
        (first, second, len(shared := sorted({*hubs[first]} & {*hubs[second]})), ";".join(shared))
        for first, second in combinations(hubs, 2)
    ]
    return pd.DataFrame(rows, columns=["signature", "other", "overlap", "genes"])
