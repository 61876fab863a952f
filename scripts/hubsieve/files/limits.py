"""The largest inputs that are read. Each fits a machine of 24 GB, and is checked before parsing."""

from pathlib import Path

from hubsieve.messages import InputError

MAX_BYTES = 3 * 2**30
MAX_LINES = 30_000_000
MAX_LINE_LENGTH = 10_000_000
MAX_VALUES = 300_000_000
MAX_TEXT_CELLS = 50_000_000  # Of a workbook, or of a table whose cells stay text.


def require_bytes(size: int, path: Path) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"{path} holds over {MAX_BYTES / 2**30:g} GiB unpacked. Split it into cohorts, or save "
            "it as Parquet."
        )


def require_at_most(most: int, count: int, things: str, path: Path) -> None:
    if count > most:
        raise InputError(
            f"{path} has over {most:,} {things}. Remove what is not needed, or split it up."
        )
