"""Time a call in a process of its own, so that its memory is its own too. Linux only."""

import multiprocessing
import re
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

REPEAT_BELOW_SECONDS = 12
REPEATS = 3


@dataclass(frozen=True)
class Measured:
    answer: Any
    seconds: float
    megabytes: float  # Peak, above what the process held with its input loaded.


def measure(prepare: Callable[..., Callable[[], Any]], *arguments: Any) -> Measured:
    """`prepare` imports and loads, untimed, and returns the call to time."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_measure_here, prepare, arguments).result()


def in_r(step: str, values: np.ndarray, codes: np.ndarray) -> Measured:
    """A step of peers.R, which times itself once R has started and read the values."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "numbers")
        np.r_[values.shape, codes, values.ravel(order="F")].tofile(path)
        script = Path(__file__).with_name("peers.R")
        subprocess.run(["Rscript", script, step, path], check=True, stdout=subprocess.DEVNULL)
        numbers = np.fromfile(path)
    return Measured(numbers[2:], numbers[0], numbers[1])


def _measure_here(prepare: Callable[..., Callable[[], Any]], arguments: tuple) -> Measured:
    """A quick call is made again, so that loading compiled code counts for neither side."""
    call, runs = prepare(*arguments), []
    for _ in range(1 + REPEATS):
        Path("/proc/self/clear_refs").write_text("5")
        before, start = _megabytes("VmRSS"), time.perf_counter()
        answer = call()
        if isinstance(answer, Measured):
            runs.append(answer)
        else:
            runs.append(Measured(answer, time.perf_counter() - start, _megabytes("VmHWM") - before))
        if runs[0].seconds > REPEAT_BELOW_SECONDS:
            break
    return Measured(runs[0].answer, min(run.seconds for run in runs), runs[0].megabytes)


def _megabytes(field: str) -> float:
    return int(re.findall(rf"{field}:\s+(\d+)", Path("/proc/self/status").read_text())[0]) / 1024
