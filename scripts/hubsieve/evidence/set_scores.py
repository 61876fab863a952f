"""Whether a gene set differs between samples: the test that its correlated genes cannot fool.

Drawing genes at random treats a set's members as independent, though they rise and fall together.
So a set must also differ in its mean standardised score, tested under the study's design.
"""

import numpy as np
import pandas as pd
from scipy import sparse

from hubsieve.messages import describe
from hubsieve.signatures.over_representation import Collection
from hubsieve.stats.linear import z_scores
from hubsieve.studies.association import associate
from hubsieve.studies.dataset import Dataset

COLUMNS = ["collection", "term", "contrast", "effect", "p"]


def score_sets(data: Dataset, collections: dict[str, pd.DataFrame], threads: int) -> pd.DataFrame:
    """A row for each set and contrast. `collections` hold a term and a gene in each row."""
    genes, standardised = data.genes[data.expressed], z_scores(data.values[data.expressed])
    describe(
        "Gene sets",
        "Each gene set's mean standardised expression was tested between the samples under "
        "the design. False discovery rates, over each collection, come from the larger of "
        "that p and the set's p among genes.",
    )
    parts = []
    for name, memberships in collections.items():
        sets = Collection(memberships, genes)
        if not len(sets.terms):
            continue
        shares = 1 / sets.sizes[sets.term]
        averaging = sparse.csr_array(
            (shares, (sets.term, sets.gene)), (len(sets.terms), len(genes))
        )
        tests = associate(averaging @ standardised, data.design, threads)
        parts += [
            table.assign(collection=name, term=np.asarray(sets.terms), contrast=contrast)[COLUMNS]
            for contrast, table in tests.items()
        ]
    return pd.concat(parts, ignore_index=True) if parts else pd.DataFrame(columns=COLUMNS)
