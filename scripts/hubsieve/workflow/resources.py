"""Memory and time of a job, from the size of its input. A retry doubles both."""

from collections.abc import Callable
from typing import Any


def needs(memory: float, minutes: float = 0.05, base_mb: int = 600) -> dict[str, Callable]:
    """`memory` is in MB and `minutes` in minutes, each per MB of input."""

    def mem_mb(wildcards: Any, input: Any, attempt: int) -> int:
        return int(base_mb + memory * input.size_mb) * 2 ** (attempt - 1)

    def runtime(wildcards: Any, input: Any, attempt: int) -> int:
        return int(10 + minutes * input.size_mb) * 2 ** (attempt - 1)

    return {"mem_mb": mem_mb, "runtime": runtime}
