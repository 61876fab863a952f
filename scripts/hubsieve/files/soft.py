"""GEO's SOFT form: lines of `!key` fields, and a table between two marker lines."""

from pathlib import Path

from hubsieve.files.text import split_lines

PADDING = '"\t ,;'


def soft_lines(text: str, path: Path) -> list[str]:
    """Bare carriage returns occur inside cells, so they end lines only where no line feed does."""
    return split_lines(text.replace("\r", "") if "\n" in text.rstrip() else text, path)


def marker_line(lines: list[str], marker: str) -> int | None:
    """The index of the line that holds only the marker, however a spreadsheet padded it."""
    marked = (n for n, line in enumerate(lines) if "!" in line[:8])
    return next((n for n in marked if lines[n].strip(PADDING).lower() == marker), None)
