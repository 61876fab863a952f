"""Memory and time of a job, from the size of its input. A retry doubles both."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

PACKED = {".gz": 4, ".xlsx": 4}  # About how many times larger the content is.


def needs(
    memory: float, minutes: float = 0.05, base_mb: int = 600, pair_bytes: int = 0
) -> dict[str, Callable]:
    """`memory` (MB) and `minutes` are per MB of input; `pair_bytes` is per pair of samples."""

    def mem_mb(wildcards: Any, input: Any, attempt: int) -> int:
        total = base_mb + memory * megabytes(input)
        if pair_bytes:
            total += pair_bytes * _samples(input) ** 2 / 1e6
        return int(total) * 2 ** (attempt - 1)

    def runtime(wildcards: Any, input: Any, attempt: int) -> int:
        return int(10 + minutes * megabytes(input)) * 2 ** (attempt - 1)

    return {"mem_mb": mem_mb, "runtime": runtime}


def megabytes(files: list[str]) -> float:
    return sum(map(_content_bytes, map(Path, files))) / 1e6


def _content_bytes(path: Path) -> int:
    """A download's link has no suffix; the file that it points to has."""
    name = path.readlink() if path.is_symlink() else path
    return path.stat().st_size * PACKED.get(name.suffix, 1)


def _samples(files: Any) -> int:
    """From the study's design, or else from the sample tables of its cohorts."""
    tables = [files.design] if files.get("design") else files.samples
    return sum(Path(table).read_bytes().count(b"\n") for table in tables)
