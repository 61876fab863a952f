"""From a file on disk, compressed or not, to text."""

import io
import lzma
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, cast

import numpy as np
from xopen import xopen

from hubsieve.files import limits
from hubsieve.messages import InputError

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
MARKS = b"\n\t,;"  # The end of a line, and of a cell.


@contextmanager
def unpacked(path: Path) -> Iterator[BinaryIO]:
    """The file's bytes. It is opened by descriptor so that content, not name, shows compression."""
    with path.open("rb") as named, open(named.fileno(), "rb", closefd=False) as nameless:
        try:
            with xopen(nameless, "rb", threads=0) as stream:
                yield cast(BinaryIO, stream)
        except (EOFError, OSError, zlib.error, lzma.LZMAError) as error:
            raise InputError(f"{path} is cut off or damaged ({error}). Fetch it again.") from None


def read_bytes(path: Path) -> bytes:
    limits.require_bytes(path.stat().st_size, path)
    content, marks = io.BytesIO(), np.zeros(len(MARKS), int)
    with unpacked(path) as stream:
        while chunk := stream.read(2**20):
            content.write(chunk)
            # Counted on the way, so that too large a file is refused before it is all unpacked.
            codes = np.frombuffer(chunk, np.uint8)
            marks += [np.count_nonzero(codes == mark) for mark in MARKS]
            limits.require_bytes(content.tell(), path)
            limits.require_at_most(limits.MAX_LINES, marks[0], "lines", path)
            limits.require_at_most(limits.MAX_VALUES, marks[1:].max(), "values", path)
    return content.getvalue()


def decode(content: bytes, path: Path) -> str:
    import chardet  # Slow to import, and most jobs read no text.

    found = chardet.detect(content, include_encodings=ENCODINGS, max_bytes=len(content) + 1)
    text = content.decode(found["encoding"], "replace") if found["encoding"] else None
    if text is None or "\0" in text:
        raise InputError(f"{path} is not text. Save it as TSV or CSV in UTF-8, xlsx or Parquet.")
    return text


def split_lines(text: str, path: Path) -> list[str]:
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    lines = text.split("\n", limits.MAX_LINES)
    limits.require_at_most(limits.MAX_LINES, len(lines), "lines", path)
    limits.require_at_most(limits.MAX_LINE_LENGTH, max(map(len, lines)), "letters in a line", path)
    return lines
