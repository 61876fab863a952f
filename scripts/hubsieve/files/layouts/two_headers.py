"""Firehose's and MAGE-TAB's matrices: a row of samples, then a row that names their measures."""

from hubsieve.files.layouts.layout import GeneColumns, Head, Layout, Preview
from hubsieve.files.layouts.measures import choose_measure, is_measure
from hubsieve.files.numbers import is_number
from hubsieve.files.rows import plain


def recognise(head: Head) -> Layout | None:
    header, body = head.table.header, head.table.body
    second = {index: cell.strip() for index, cell in enumerate(body[0][1]) if cell.strip()}
    second.pop(0, None)
    kinds = set(second.values())
    marked = plain(header[0]) == "hybridizationref" or any(map(is_measure, kinds))
    if not marked or any(map(is_number, kinds)) or not kinds or max(second) >= len(header):
        return None
    measure = choose_measure(sorted(kinds), head) if any(map(is_measure, kinds)) else min(kinds)
    if len(kinds) > 1 and not is_measure(measure):
        return None
    values = {index: header[index] for index, kind in second.items() if kind == measure}
    return Layout(Preview(head.grid.path, header, body[1:]), GeneColumns(0), values, measure)
