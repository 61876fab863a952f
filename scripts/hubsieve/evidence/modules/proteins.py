"""What the protein network says of each gene's place in its module."""

import numpy as np
import pandas as pd

from hubsieve.stats.hypergeometric import upper_tail


def protein_support(members: pd.DataFrame, interactions: pd.DataFrame) -> pd.DataFrame:
    """`members` with each gene's protein partners in its module, and the chance of so many.

    The chance is hypergeometric, given its partners among all the network's genes. Both are
    missing outside modules, and for a gene that the protein network does not know.
    """
    count, labels = len(members), members["module"].to_numpy()
    partners, p = np.full((2, count), np.nan)
    if len(interactions) and labels.any():
        genes = pd.Index(members["gene"])
        known = genes.isin(interactions["gene1"]) | genes.isin(interactions["gene2"])
        ends = np.column_stack([genes.get_indexer(interactions[end]) for end in ("gene1", "gene2")])
        ends = ends[(ends >= 0).all(axis=1)]
        together = labels[ends[:, 0]] == labels[ends[:, 1]]
        anywhere = np.bincount(ends.ravel(), minlength=count)
        inside = np.bincount(ends[together].ravel(), minlength=count)
        for module in np.unique(labels[known & (labels > 0)]):
            own = known & (labels == module)
            partners[own] = inside[own]
            p[own] = upper_tail(inside[own], anywhere[own], own.sum() - 1, known.sum() - 1)
    return members.assign(protein_partners=pd.array(partners, dtype="Int64"), protein_p=p)


def hub_support(modules: pd.DataFrame, members: pd.DataFrame) -> pd.DataFrame:
    """`modules` with its hubs' protein partners beside them, as in "CDK1 (52); KIF4A (31)"."""
    hubs = members[members["hub"] & members["protein_partners"].notna()]
    texts = hubs["gene"].astype(str) + " (" + hubs["protein_partners"].astype(str) + ")"
    listed = texts.groupby(hubs["module"]).agg("; ".join)
    return modules.assign(hub_partners=listed.reindex(modules["module"], fill_value="").to_numpy())
