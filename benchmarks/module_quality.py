"""Judge modules by what played no part in finding them. Module 0 is no module."""

from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.metrics import adjusted_mutual_info_score

from hubsieve.references.gene_sets import read_gene_sets
from hubsieve.references.interactions import read_interactions
from hubsieve.signatures.over_representation import Collection
from hubsieve.stats.hypergeometric import upper_tail

STRING = "string/string_v11.5_human_gt700_symbols.tsv.gz"
GENE_SETS = (
    *("go_bp_direct.symbols.gmt.gz", "go_cc_direct.symbols.gmt.gz"),
    *("c2.cp.reactome.v6.2.symbols.gmt", "h.all.v6.2.symbols.gmt"),
)


class Judge:
    def __init__(self, folder: Path, genes: pd.Index):
        edges = read_interactions(folder / STRING, None, 0, pd.DataFrame())
        ends = np.column_stack([genes.get_indexer(edges[end]) for end in ("gene1", "gene2")])
        self.edges = ends[(ends >= 0).all(axis=1)]
        files = (read_gene_sets(folder / "genesets" / name, pd.DataFrame()) for name in GENE_SETS)
        sets = [own for file in files for own in Collection(file, genes, 10, 500).members()]
        self.sizes = np.array([len(own) for own in sets])
        places = np.repeat(np.arange(len(sets)), self.sizes), np.concatenate(sets)
        self.sets = sparse.csr_array(
            (np.ones(self.sizes.sum(), int), places), (len(sets), len(genes))
        )

    def f1(self, modules: np.ndarray) -> float:
        """Of the pairs that share a module, against all of STRING's edges among the genes."""
        sizes = np.bincount(modules)[1:]
        first, second = modules[self.edges.T]
        both = np.count_nonzero((first == second) & (first > 0))
        return 2 * both / (np.sum(sizes * (sizes - 1) / 2) + len(self.edges))

    def enriched(self, modules: np.ndarray) -> int:
        """The sets enriched in some module, at 5% after Bonferroni over sets and modules."""
        inside = [modules == module for module in np.unique(modules[modules > 0])]
        p = np.array(
            [upper_tail(self.sets @ own, self.sizes, own.sum(), len(own)) for own in inside]
        )
        return int((p * p.size < 0.05).any(axis=0).sum())


def agreement(first: np.ndarray, second: np.ndarray) -> float:
    """Adjusted mutual information over all genes; those in no module count as one group."""
    return adjusted_mutual_info_score(first, second)


def agreement_where_placed(first: np.ndarray, second: np.ndarray) -> float:
    """The same, over the genes that have a module on both sides."""
    placed = (first > 0) & (second > 0)
    return adjusted_mutual_info_score(first[placed], second[placed])
