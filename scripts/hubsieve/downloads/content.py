"""Whether a file is what was asked for, judged by its content."""

import hashlib
import re
from pathlib import Path

from hubsieve.downloads.catalog import Download
from hubsieve.files.text import unpacked
from hubsieve.messages import InputError

WINDOW = 2**21
WEB_PAGE = re.compile(r"\A\W*<(!doctype|html|head|body|\?xml)", re.IGNORECASE)


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def fault(path: Path, download: Download, pinned: str | None) -> str | None:
    """What is wrong with the file, if anything."""
    try:
        with unpacked(path) as stream:
            first = last = stream.read(WINDOW)
            while chunk := stream.read(WINDOW):
                last = last[-WINDOW:] + chunk
    except InputError:
        return "is cut off or damaged"
    start, end = first.decode("latin-1"), last.decode("latin-1").rstrip("\r\n")
    if WEB_PAGE.match(start):
        return "is a web page, perhaps a CAPTCHA, and not data"
    if not re.search(download.start, start):
        return "does not begin as such a file should"
    uneven = start.partition("\n")[0].count("\t") != end.rpartition("\n")[2].count("\t")
    if download.end not in end or (download.even and uneven):
        return "is cut off or damaged"
    if pinned and (found := sha256(path)) != pinned.lower():
        return f"has SHA-256 {found}, but the config pins {pinned}"
    return None
