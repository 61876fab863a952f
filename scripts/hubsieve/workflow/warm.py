"""Start a job by forking a process that has the libraries loaded, instead of loading them again.

Each job still has a process of its own, and the server that it is forked from never runs one.
"""

import multiprocessing
import os
import runpy
import sys
import threading
from multiprocessing import connection
from multiprocessing.process import BaseProcess

# Libraries read these once, as they load. So the server suits only jobs of one thread.
ONE_THREAD = {
    f"{library}_THREADS": "1"
    for library in ("OMP_NUM", "OPENBLAS_NUM", "MKL_NUM", "NUMEXPR_NUM", "VECLIB_MAXIMUM")
}
FEWEST_JOBS = 6  # Loading every library costs about as much as starting a few jobs.
# Starting a process polls the others, and only one thread may read an exit status.
_POLLING = threading.Lock()


def is_worthwhile(jobs: int) -> bool:
    """Forking after the system's libraries have loaded is safe on Linux, but not on macOS."""
    wanted = not os.environ.get("HUBSIEVE_COLD_START")
    return wanted and sys.platform == "linux" and jobs >= FEWEST_JOBS


def start(script: str, temporary_folder: str | None) -> BaseProcess:
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["hubsieve.workflow.warm_libraries"])
    variables = {**os.environ, **ONE_THREAD}
    if temporary_folder:
        variables["TMPDIR"] = temporary_folder
    process = context.Process(target=_run, args=(script, variables))
    with _POLLING:
        process.start()
    return process


def wait(process: BaseProcess) -> int | None:
    """Its exit status."""
    connection.wait([process.sentinel])
    with _POLLING:
        process.join()
        status = process.exitcode
        process.close()
    return status


def _run(script: str, variables: dict[str, str]) -> None:
    os.environ.update(variables)
    runpy.run_path(script, run_name="__main__")
