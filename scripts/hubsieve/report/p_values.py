"""A p that is too small for a float is shown as below a bound, and never as 0."""

import re

SMALLEST_P = 1e-300


def holds_p(column: str) -> bool:
    """Whether a column holds p values or false discovery rates, by its name."""
    return re.search(r"(^|_)(p|fdr)$", column) is not None
