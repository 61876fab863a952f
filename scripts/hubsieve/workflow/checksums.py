"""Checksums of files, remembered for as long as a file shows no sign of change."""

import hashlib
import json
import os
import stat
from contextlib import suppress
from pathlib import Path
from typing import Any


class Checksums:
    def __init__(self, file: Path):
        self.file = file
        self.known: dict[str, list] = read_record(file) or {}
        self.changed = False

    def of(self, path: Path) -> str | None:
        """None for a folder or a missing file."""
        try:
            found = path.stat()
        except FileNotFoundError, NotADirectoryError:
            return None
        if not stat.S_ISREG(found.st_mode):
            return None
        # No copy can set the time of change, so this holds where size and date were preserved.
        signs = [found.st_size, found.st_ino, found.st_mtime_ns, found.st_ctime_ns]
        known_signs, checksum = self.known.get(str(path), (None, None))
        if signs != known_signs:
            with path.open("rb") as file:
                checksum = hashlib.file_digest(file, "sha256").hexdigest()
            self.known[str(path)] = [signs, checksum]
            self.changed = True
        return checksum

    def save(self) -> None:
        if self.changed:
            present = {path: entry for path, entry in self.known.items() if Path(path).exists()}
            with suppress(OSError):  # A finished folder may be read-only.
                write_record(present, self.file)


def read_record(path: Path) -> Any:
    """None if it is missing or cut off: a lost record only costs a rerun."""
    try:
        return json.loads(path.read_bytes())
    except FileNotFoundError, ValueError:
        return None


def write_record(content: object, path: Path) -> None:
    """Not through files.store, whose imports would slow every start."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    partial.write_text(json.dumps(content))
    partial.replace(path)
