"""Sets of small numbers as 64-bit words, inside compiled code."""

from typing import Any

import numpy as np
from numba import int64, njit
from numba.extending import intrinsic

ONE = np.uint64(1)


def _popcount(_context: Any, word: Any) -> Any:
    return int64(word), lambda _, builder, __, arguments: builder.ctpop(arguments[0])


bit_count: Any = intrinsic(_popcount)


@njit(inline="always")
def lowest_bit(word: np.uint64) -> int:
    """The place of the lowest bit that is set."""
    return bit_count(~word & (word - ONE))
