"""Where and when a cached file came from, kept in a small file beside it."""

import datetime
import hashlib
from pathlib import Path

from hubsieve.downloads.content import sha256
from hubsieve.files import store
from hubsieve.files.folders import sample_files


def write_record(path: Path, url: str, checksum: str) -> None:
    today = datetime.datetime.now(datetime.UTC).date().isoformat()
    store.write_json({"url": url, "date": today, "sha256": checksum}, _record_of(path))


def origin(path: Path) -> dict[str, str]:
    """SHA-256, and the URL and date if the file is still the one that was downloaded."""
    if path.is_dir():
        return {"url": "", "date": "", "sha256": _folder_checksum(path)}
    checksum, record = sha256(path), _record_of(path)
    entry = store.read_json(record) if record.exists() else {}
    return entry if entry.get("sha256") == checksum else {"url": "", "date": "", "sha256": checksum}


def _folder_checksum(folder: Path) -> str:
    """Of the names and checksums of its samples' files."""
    members = sorted({*sample_files(folder), *sample_files(folder, mirna=True)})
    lines = "".join(f"{sha256(path)}  {path.relative_to(folder)}\n" for path in members)
    return hashlib.sha256(lines.encode()).hexdigest()


def _record_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.source.json")
