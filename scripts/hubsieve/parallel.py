"""Threads for array code that releases the interpreter lock."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor

from threadpoolctl import threadpool_limits


def thread_map[Item, Result](
    work: Callable[[Item], Result], items: Iterable[Item], threads: int
) -> list[Result]:
    """Results in the order of the items. BLAS is held to one thread so that `threads` is a cap."""
    if threads == 1:
        return [work(item) for item in items]
    with threadpool_limits(1), ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, items))


def blocks(total: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, total)) for start in range(0, total, size)]


def cache_blocks(rows: int, columns: int) -> list[slice]:
    """Row blocks of a float64 matrix that fit in a core's cache."""
    return blocks(rows, max(1, 50_000 // columns))
