"""One sample's counts without a header: STAR's ReadsPerGene.out.tab, and htseq-count's output."""

from hubsieve.files.layouts.columns import gene_columns
from hubsieve.files.layouts.layout import GeneColumns, Head, Layout, Preview
from hubsieve.files.layouts.measures import choose_measure
from hubsieve.files.layouts.wide import lacks_header

STAR_HEADER = ["gene_id", "unstranded", "stranded_first", "stranded_second"]


def recognise_star(head: Head) -> Layout | None:
    """The unstranded counts hold for any library, and GDC takes them too."""
    for place, (_, cells) in enumerate(head.rows[:5]):
        filled = [cell.strip() for cell in cells if cell.strip()]
        # Unmapped reads have no strand, so STAR writes the same number three times.
        if filled[0] == "N_unmapped" and len(filled) == 4 and len(set(filled[1:])) == 1:
            if any(sum(map(bool, above)) > 1 for _, above in head.rows[:place]):
                return None
            table = Preview(head.grid.path, STAR_HEADER, head.rows[place:])
            return Layout(table, GeneColumns(0), {1: ""}, choose_measure(STAR_HEADER[1:2], head))
    return None


def recognise_htseq(head: Head) -> Layout | None:
    """An id, perhaps a symbol, and one value. GDC's older FPKM files look the same."""
    found = head.table
    width = max(index for index, cell in enumerate(found.header) if cell) + 1
    value = width - 1
    if width not in (2, 3) or not lacks_header(found, [value]):
        return None
    ids = found.cells(0)
    if width == 3 and (1 not in found.texts or len(set(ids)) < len(ids)):
        return None
    above = [row for row in head.rows if row[0] < found.body[0][0]]
    table = Preview(
        head.grid.path, [*["gene_id", "gene_name"][:value], "value"], [above[-1], *found.body]
    )
    return Layout(table, gene_columns(table, range(value)), {value: ""})
