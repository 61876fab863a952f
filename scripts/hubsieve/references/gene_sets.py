"""Gene sets in GMT form, from MSigDB, Enrichr or anywhere."""

from pathlib import Path

import pandas as pd

from hubsieve.files.rows import read_rows
from hubsieve.messages import InputError, note
from hubsieve.references.symbols import settle_names


def read_gene_sets(path: Path, symbols: pd.DataFrame) -> pd.DataFrame:
    """A term and a gene per row. Lines with the same term are one set."""
    pairs, empty = [], 0
    for _, (term, *rest) in read_rows(path):
        # Enrichr may put a weight after a gene.
        genes = [gene for cell in rest[1:] if (gene := cell.partition(",")[0].strip())]
        pairs += [(term.strip(), gene) for gene in genes]
        empty += not genes
    if not pairs:
        raise InputError(
            f"{path} holds no gene set. Each line needs a name, a description and then genes, "
            "with tabs between them."
        )
    if empty:
        note(f"{path.name}: {empty:,} lines without genes were passed over.")
    table = pd.DataFrame(pairs, columns=["term", "gene"])
    table["gene"] = settle_names(table["gene"], symbols, path.name)
    table = table.query("gene != ''").drop_duplicates().sort_values(["term", "gene"])
    return table.reset_index(drop=True).astype("category")
