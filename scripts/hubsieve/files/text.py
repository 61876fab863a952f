"""From a file on disk, compressed or not, to text."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, cast

from charset_normalizer import from_bytes
from xopen import xopen

from hubsieve.messages import InputError

MAX_BYTES = 16 * 2**30
ENCODINGS = ["utf_8", "utf_16", "cp1252"]


@contextmanager
def unpacked(path: Path) -> Iterator[BinaryIO]:
    """The file's bytes. It is opened by descriptor so that content, not name, shows compression."""
    with path.open("rb") as named, open(named.fileno(), "rb", closefd=False) as nameless:
        try:
            with xopen(nameless, "rb", threads=0) as stream:
                yield cast(BinaryIO, stream)
        except (EOFError, OSError, zlib.error) as error:
            raise InputError(f"{path} is cut off or damaged ({error}). Fetch it again.") from None


def read_text(path: Path) -> str:
    content = bytearray()
    with unpacked(path) as stream:
        while chunk := stream.read(2**24):
            content += chunk
            if len(content) > MAX_BYTES:
                raise InputError(f"{path} unpacks to over {MAX_BYTES >> 30} GiB. Split it up.")
    decoded = from_bytes(content, cp_isolation=ENCODINGS, threshold=1).best()
    if decoded is None or "\0" in str(decoded):
        raise InputError(f"{path} is not text. Save it as TSV or CSV in UTF-8, xlsx or Parquet.")
    return str(decoded)


def read_lines(path: Path) -> list[str]:
    return read_text(path).replace("\r\n", "\n").replace("\r", "\n").split("\n")
