"""Gene sets in GMT form, from MSigDB, Enrichr or anywhere."""

import re
from pathlib import Path

import pandas as pd

from hubsieve.files.grids import Row
from hubsieve.files.rows import read_rows
from hubsieve.messages import InputError, note
from hubsieve.references.symbols import settle_names

NO_GENE = re.compile(r"^https?://|\s")
FORM = "Each line needs a name, a description and then genes, with tabs between them."


def read_gene_sets(path: Path, symbols: pd.DataFrame) -> pd.DataFrame:
    """A term and a gene per row. Lines with the same term are one set."""
    rows = list(read_rows(path))
    first_gene = 1 if _lacks_descriptions(rows) else 2
    if first_gene == 1:
        note(f"{path.name}: the second column holds genes, not descriptions.")
    _refuse_shifted(rows, first_gene, path)
    pairs, empty = [], 0
    for line, cells in rows:
        # Enrichr may put a weight after a gene.
        genes = [gene for cell in cells[first_gene:] if (gene := cell.partition(",")[0].strip())]
        term = cells[0].strip()
        if genes and (not term or term.startswith(("http://", "https://"))):
            raise InputError(f"{path}, line {line}: the set has no name. {FORM}")
        pairs += [(term, gene) for gene in genes]
        empty += not genes
    if not pairs:
        raise InputError(f"{path} holds no gene set. {FORM}")
    if empty:
        note(f"{path.name}: {empty:,} lines without genes were passed over.")
    table = pd.DataFrame(pairs, columns=["term", "gene"])
    table["gene"] = settle_names(table["gene"], symbols, path.name)
    table = table.query("gene != ''").drop_duplicates().sort_values(["term", "gene"])
    return table.reset_index(drop=True).astype("category")


def _refuse_shifted(rows: list[Row], first_gene: int, path: Path) -> None:
    """Columns count by their place, so an added or moved one would turn words into genes."""
    strays = [
        (line, cell)
        for line, cells in rows
        for cell in cells[first_gene:]
        if NO_GENE.search(cell.partition(",")[0].strip())
    ]
    if 2 * len({line for line, _ in strays}) > len(rows):
        line, cell = strays[0]
        raise InputError(
            f"{path}, line {line}: '{cell}' stands among the genes, as does such text on most "
            f"lines. Was a column added or moved? {FORM}"
        )


def _lacks_descriptions(rows: list[Row]) -> bool:
    """Whether most lines have, in place of one, a gene of other sets that their own set lacks."""
    sets = [cells for _, cells in rows if len(cells) > 2]
    genes = {gene for cells in sets for gene in cells[2:]} - {"", "NA", "na"}
    strays = sum(cells[1] in genes and cells[1] not in (cells[0], *cells[2:]) for cells in sets)
    return 2 * strays > len(sets)
