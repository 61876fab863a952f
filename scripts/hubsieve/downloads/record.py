"""Where and when a cached file came from, kept in a small file beside it."""

import datetime
from pathlib import Path

from hubsieve.downloads.content import sha256
from hubsieve.files import store


def write_record(path: Path, url: str, checksum: str) -> None:
    today = datetime.datetime.now(datetime.UTC).date().isoformat()
    store.write_json({"url": url, "date": today, "sha256": checksum}, _record_of(path))


def origin(path: Path) -> dict[str, str]:
    """SHA-256, and the URL and date if the file is still the one that was downloaded."""
    checksum, record = sha256(path), _record_of(path)
    entry = store.read_json(record) if record.exists() else {}
    return entry if entry.get("sha256") == checksum else {"url": "", "date": "", "sha256": checksum}


def _record_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.source.json")
