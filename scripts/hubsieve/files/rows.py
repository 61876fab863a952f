"""The header of a table and the rows below it, however the file was saved."""

import re
from collections.abc import Collection, Iterator
from itertools import chain, dropwhile, islice
from pathlib import Path

from hubsieve.files.grids import PREVIEW, Row, open_grid
from hubsieve.messages import InputError


def plain(name: str) -> str:
    """A name without case, spaces or punctuation: how columns are told apart."""
    return re.sub(r"[\W_]+", "", name.casefold())


def read_rows(path: Path) -> Iterator[Row]:
    """Every row that is not empty."""
    return open_grid(path).rows()


def without_comments(rows: Iterator[Row]) -> Iterator[Row]:
    """Without the `#` lines on top, of which some tools write hundreds. `#id` may head a column."""

    def is_comment(row: Row) -> bool:
        first, *others = row[1]
        return first.startswith("#") and (" =" in first or not any(map(str.strip, others)))

    return dropwhile(is_comment, rows)


def split_header(
    rows: Iterator[Row], path: Path, known: Collection[str] = ()
) -> tuple[list[str], Iterator[Row]]:
    """The header and the rows below it. `known` holds plain names that mark a header."""
    rows = without_comments(rows)
    head = list(islice(rows, PREVIEW))
    if len(head) < 2:
        raise InputError(f"{path} holds no table. It needs a header and at least one row.")
    start = _header_row([cells for _, cells in head], known)
    header, body = [cell.strip() for cell in head[start][1]], head[start + 1 :]
    # R writes no header cell above its row names.
    longer = [cells for _, cells in body if len(cells) == len(header) + 1]
    if len(longer) == len(body) and any(cells[-1].strip() for cells in longer):
        header.insert(0, "")
    repeated = head[start][1]
    return header, (row for row in chain(body, rows) if row[1] != repeated)


def check_width(row: Row, width: int, path: Path) -> None:
    line, cells = row
    if any(cell.strip() for cell in cells[width:]):
        raise InputError(
            f"{path}, line {line}: {len(cells)} cells under a header of {width}. Quote any cell "
            "that holds the separator, or remove the extra cells."
        )


def _header_row(head: list[list[str]], known: Collection[str]) -> int:
    """The first row as full as the others, unless a later one has a known name."""
    filled = [sum(bool(cell.strip()) for cell in cells) for cells in head]
    usual = sorted(filled)[len(filled) * 3 // 4]
    wide = [index for index, count in enumerate(filled) if count >= usual - 1]
    wide = [index for index in wide if filled[index] > 1] or wide
    if usual == 2 and not head[0][0].strip() and filled[0] == 1:
        wide = [0]  # A blank corner above one column of values.
    if not known:
        return wide[0]
    named = [i for i in wide if i < len(head) - 1 and any(plain(c) in known for c in head[i])]
    # cBioPortal describes its columns in `#` lines above their names.
    uncommented = [index for index in named if not head[index][0].startswith("#")]
    return (uncommented or named or wide)[0]
