"""Over-representation of gene sets in a gene list. The protein hubs' GO filter uses it too."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from hubsieve.stats.hypergeometric import upper_tail
from hubsieve.stats.significance import false_discovery_rate

COLUMNS = ["term", "overlap", "set_size", "list_size", "background", "fold", "p", "fdr", "genes"]


class Collection:
    """Gene sets cut down to a study's expressed genes, which are the background."""

    def __init__(
        self, memberships: pd.DataFrame, background: pd.Index, min_size: int = 1, max_size: int = 0
    ):
        """`memberships` has a term and a gene per row. A `max_size` of 0 means no limit."""
        terms, genes = (memberships[name].astype("category").cat for name in ("term", "gene"))
        gene = background.get_indexer(genes.categories)[genes.codes]
        measured = gene >= 0
        term, gene = terms.codes.to_numpy()[measured], gene[measured]
        sizes = np.bincount(term, minlength=len(terms.categories))
        tested = (sizes >= min_size) & (sizes <= (max_size or len(background)))
        in_tested_set, number_among_tested = tested[term], np.cumsum(tested) - 1
        term, gene = number_among_tested[term[in_tested_set]], gene[in_tested_set]
        order = np.argsort(term * len(background) + gene)
        self.term, self.gene = term[order], gene[order]
        self.terms, self.sizes = terms.categories[tested], sizes[tested]
        self.background = background

    def members(self) -> list[np.ndarray]:
        """Each set's genes, as places in the background."""
        return np.split(self.gene, np.cumsum(self.sizes))[:-1]

    def test(self, genes: Iterable[str], ease: bool = False) -> pd.DataFrame:
        """The sets with a hit, by rising p. The correction counts the sets without one too.

        The EASE score is the same test with one hit taken away and the totals unchanged.
        """
        listed = self.background.isin(list(genes))
        hit = listed[self.gene]
        overlap = np.bincount(self.term[hit], minlength=len(self.terms))
        drawn, total = int(listed.sum()), len(listed)
        p = upper_tail(overlap - ease, self.sizes, drawn, total)
        names, ends = self.background.to_numpy()[self.gene[hit]].tolist(), np.cumsum(overlap)
        found = np.flatnonzero(overlap)
        found = found[np.argsort(p[found], kind="stable")]
        spans = zip((ends - overlap)[found].tolist(), ends[found].tolist(), strict=True)
        columns = (
            *(self.terms[found], overlap[found], self.sizes[found], drawn, total),
            overlap[found] * total / (self.sizes[found] * drawn),
            *(p[found], false_discovery_rate(p)[found]),
            [";".join(names[start:end]) for start, end in spans],
        )
        return pd.DataFrame(dict(zip(COLUMNS, columns, strict=True)))
