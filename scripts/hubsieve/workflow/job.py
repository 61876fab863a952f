"""What surrounds every rule's script: its log, its notes and its way of failing."""

import csv
import gc
import logging
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hubsieve.messages import LOGGER, InputError

ERROR_MARK = "hubsieve error: "
CRASH_MARK = "An unexpected error; please report it."


class _Notes(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.rows: list[tuple[str, str]] = []

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno >= logging.WARNING:
            level = "caution"
        elif record.levelno > logging.INFO:  # A sentence for the Methods.
            level = "method"
        else:
            level = "note"
        self.rows.append((level, record.getMessage()))


@contextmanager
def running(script_globals: Mapping[str, Any]) -> Iterator[Any]:
    """Give the script its Snakemake object. Notes go to the output named `notes`, if any."""
    job, notes = script_globals["snakemake"], _Notes()
    gc.freeze()  # Spares the collector the libraries' objects, most of all at exit.
    try:
        logging.basicConfig(filename=job.log[0], filemode="w", format="%(message)s", force=True)
        logging.captureWarnings(True)
        LOGGER.setLevel(logging.INFO)
        LOGGER.addHandler(notes)
        yield job
        if path := job.output.get("notes"):
            with Path(path).open("w", encoding="utf-8", newline="") as file:
                writer = csv.writer(file, delimiter="\t", lineterminator="\n")
                writer.writerows([("level", "text"), *dict.fromkeys(notes.rows)])
    except InputError as error:
        _fail(str(error))
    except OSError as error:
        _fail(os_error_text(error, next(iter(job.output))))
    except MemoryError:
        _fail("Out of memory. Run fewer jobs at once, or give the rule more mem_mb.")
    except Exception:
        logging.exception(CRASH_MARK)
        raise


def os_error_text(error: OSError, likely_place: str) -> str:
    place = error.filename or likely_place
    return f"{error.strerror or error}: {place}. Check free space and permissions there."


def _fail(message: str) -> None:
    text = ERROR_MARK + message
    logging.raiseExceptions = False  # The disk may be full.
    logging.error(text)
    print(text, file=sys.stderr)
    sys.exit(1)
