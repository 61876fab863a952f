"""A run as the user sees it: a progress bar on a terminal, and a few plain lines elsewhere."""

import os
import sys
import time
from collections.abc import Iterable
from datetime import timedelta
from pathlib import Path

from rich.console import Console, Group
from rich.live import Live
from rich.padding import Padding
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from hubsieve.workflow.failures import NO_WORD, cause_in

STYLES = {
    "title": "bold",
    "failure": "bold red",
    "error": "red",
    "caution": "yellow",
    "path": "cyan",
}
INDENTED = ("text", "caution", "path")
SPACED = ("title", "failure", "note")
WRAPPED = ("text", "caution")  # Never a path, which a break would spoil for copying.
MOST_STEPS = 8
PLAIN_UPDATES = 5
QUIET_SECONDS = 10
STREAMS = (1, 2)


class Terminal:
    def __init__(self, colour: bool = True):
        # On a descriptor of its own, as the usual ones will lead to the log while jobs run.
        screen = os.fdopen(os.dup(2), "w", encoding=sys.stderr.encoding, errors="replace")
        self.console = Console(file=screen, highlight=False, no_color=None if colour else True)
        self.running: dict[int, tuple[str, float]] = {}
        self.done = self.total = 0
        self.began = time.monotonic()
        self.log: str | None = None
        self._live = Live(
            console=self.console,
            get_renderable=self._picture,
            refresh_per_second=2,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self._streams: dict[int, int] = {}

    def say(self, kind: str, text: str) -> None:
        line = Text(text, STYLES.get(kind, ""))
        if kind in SPACED:
            self.console.print()
        if kind in WRAPPED and self.console.is_terminal:
            self.console.print(Padding(line, (0, 0, 0, 2), expand=False))
        elif text:
            self.console.print(Text("  ") + line if kind in INDENTED else line, soft_wrap=True)

    def begin(self, total: int, log: str | None) -> None:
        self.total, self.log = total, log
        self.say("plain", f"Running {total:,} steps." + (f" Full log: {log}" if log else ""))
        if log:
            self._divert_streams(log)
        if self.console.is_interactive:
            self._live.start()

    def step_started(self, number: int, title: str) -> None:
        self.running[number] = (title, time.monotonic())

    def step_ended(self, number: int) -> None:
        self.running.pop(number, None)

    def step_failed(self, number: int, logs: list[str], scheduler_said: str | None) -> None:
        """At once, so that the user can start to mend it while the other studies run."""
        if number not in self.running:
            return
        title, _ = self.running.pop(number)
        cause = cause_in(Path(logs[0])) if logs else NO_WORD
        if cause == NO_WORD and scheduler_said:
            cause = scheduler_said.strip()
        self.say("error", f"Failed: {title}. {cause}")

    def advance(self, done: int, total: int) -> None:
        passed_a_mark = done * PLAIN_UPDATES // total > self.done * PLAIN_UPDATES // total
        self.done, self.total = done, total
        is_long = time.monotonic() - self.began > QUIET_SECONDS
        if passed_a_mark and is_long and done < total and not self.console.is_interactive:
            self.say("plain", self._tally())

    def end(self, lines: Iterable[tuple[str, str]]) -> None:
        self.stop()
        if self.total:
            self.say("plain", self._tally())
        for kind, text in lines:
            self.say(kind, text)

    def stop(self) -> None:
        self._live.stop()
        while self._streams:
            stream, original = self._streams.popitem()
            os.dup2(original, stream)
            os.close(original)

    def _divert_streams(self, log: str) -> None:
        """What jobs print would tear the bar, and belongs in the log."""
        with Path(log).open("ab") as file:
            for stream in STREAMS:
                self._streams[stream] = os.dup(stream)
                os.dup2(file.fileno(), stream)

    def _tally(self) -> str:
        return f"{self.done:,} of {self.total:,} steps done in {_since(self.began)}"

    def _picture(self) -> Group:
        bar = Table.grid(padding=(0, 2))
        bar.add_row(ProgressBar(self.total or 1, self.done, width=30), Text(self._tally()))
        steps = list(self.running.values())
        lines = [f"  {_since(began)}  {title}" for title, began in steps[:MOST_STEPS]]
        if len(steps) > MOST_STEPS:
            lines.append(f"  and {len(steps) - MOST_STEPS} more")
        return Group(bar, *(Text(line, "dim", no_wrap=True, overflow="ellipsis") for line in lines))


def _since(moment: float) -> timedelta:
    return timedelta(seconds=int(time.monotonic() - moment))
