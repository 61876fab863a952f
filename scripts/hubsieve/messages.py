"""What hubsieve tells its users: errors that stop a run, and notes that reach the report."""

import logging
from collections.abc import Iterable

LOGGER = logging.getLogger("hubsieve")

note = LOGGER.info
caution = LOGGER.warning  # Shown on the report's first screen.
METHOD = 25  # A logging level, between those two.


def describe(topic: str, sentences: str) -> None:
    """A step's own account of what it did, for a paragraph of the report's Methods."""
    LOGGER.log(METHOD, f"{topic}: {sentences}")


class InputError(ValueError):
    """A fault that the user can mend. The message names the cause and the mend."""


def listing(items: Iterable[object], most: int = 8) -> str:
    """The first few items, and how many more there are."""
    names = [str(item) for item in items]
    shown = ", ".join(names[:most])
    return shown if len(names) <= most else f"{shown} and {len(names) - most:,} more"
