"""GCT 1.2 and 1.3, whose second line counts the rows and columns of values and of metadata."""

from itertools import islice

from hubsieve.files.grids import PREVIEW
from hubsieve.files.layouts.columns import gene_columns
from hubsieve.files.layouts.layout import Head, Layout, Preview
from hubsieve.messages import InputError

VERSION_1_2_METADATA = [1, 0]  # A Description column, and no rows about the samples.


def recognise(head: Head) -> Layout | None:
    rows = head.grid.rows()
    top = [cells for _, cells in islice(rows, 3)]
    if len(top) < 3 or top[0][0].strip() not in ("#1.2", "#1.3"):
        return None
    sizes = [int(size) for size in " ".join(top[1]).split() if size.isdigit()]
    if len(sizes) == 2:
        sizes += VERSION_1_2_METADATA
    header = [cell.strip() for cell in top[2]]
    if len(sizes) != 4 or sum(map(bool, header[1:])) != sizes[1] + sizes[2]:
        raise InputError(
            f"{head.grid.path}: the sizes on GCT's second line do not fit the header's "
            f"{len(header)} columns. Correct them."
        )
    genes, samples, gene_fields, sample_fields = sizes
    table = Preview(
        head.grid.path, header, list(islice(rows, sample_fields, sample_fields + PREVIEW))
    )
    first = 1 + gene_fields
    values = {index: header[index] for index in range(first, first + samples)}
    # GTEx numbers its rows under `id`, and gives the gene's id as `Name`.
    own = 1 if header[:2] == ["id", "Name"] and 0 not in table.texts else 0
    return Layout(table, gene_columns(table, range(own, first)), values, promised_rows=genes)
