"""Start a job by forking a process that has the libraries loaded, instead of loading them again.

Each job still has a process of its own, and the server that it is forked from never runs one.
"""

import multiprocessing
import os
import runpy
import sys
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from multiprocessing import connection
from tempfile import gettempdir
from typing import cast

# Libraries read these once, as they load. So the server suits only jobs of one thread.
ONE_THREAD = {
    f"{library}_THREADS": "1"
    for library in ("OMP_NUM", "OPENBLAS_NUM", "MKL_NUM", "NUMEXPR_NUM", "VECLIB_MAXIMUM")
}
FEWEST_JOBS = 6  # Loading every library costs about as much as starting a few jobs.
LONGEST_FOLDER = 70  # The server listens on a socket there, whose whole path may have 107 bytes.
# Starting a process polls the others, and only one thread may read an exit status.
_POLLING = threading.Lock()


def is_worthwhile(jobs: int) -> bool:
    """Forking after the system's libraries have loaded is safe on Linux, but not on macOS."""
    possible = sys.platform == "linux" and len(os.fsencode(gettempdir())) <= LONGEST_FOLDER
    return possible and jobs >= FEWEST_JOBS and not os.environ.get("HUBSIEVE_COLD_START")


def run(
    script: str, temporary_folder: str | None, watching: Callable[[int], AbstractContextManager]
) -> int | None:
    """Gives the exit status. `watching` takes the process's id, before the script begins."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["hubsieve.workflow.warm_libraries"])
    variables = {**os.environ, **ONE_THREAD, "TMPDIR": temporary_folder or gettempdir()}
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_run_when_told, args=(receiver, variables))
    with _POLLING, receiver:
        process.start()
    with sender, watching(cast(int, process.pid)):
        sender.send(script)
        connection.wait([process.sentinel])
    with _POLLING:
        process.join()
        status = process.exitcode
        process.close()
    return status


def _run_when_told(receiver: connection.Connection, variables: dict[str, str]) -> None:
    os.environ.update(variables)
    runpy.run_path(receiver.recv(), run_name="__main__")
