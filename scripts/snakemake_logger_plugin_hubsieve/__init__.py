"""`snakemake --logger hubsieve`: progress and results in place of the log, which stays on disk.

Snakemake finds a plugin by its package's name, and imports it at every start.
"""

import logging
import os
import re

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

from hubsieve.workflow.failures import step_title

# Snakemake's words about a failed job, which hubsieve's last words give with the cause.
SAID_BETTER = re.compile(
    "CalledProcessError|Exiting because a job execution failed|At least one job did not complete"
)
ERROR_FRAME = re.compile(r'\AWorkflowError.*:\n|\n  File ".*Snakefile", line .*\Z')
CHATTER = ("Assuming unrestricted", "Building DAG", "Updating checkpoint")
# What a user waits on, or must know, among the lines of a run in progress.
WORTH_SAYING = (
    "Nothing to be done",
    "Creating conda environment",
    "Terminating",
    "Will exit after",
)


class LogHandler(LogHandlerBase):
    writes_to_stream = True
    writes_to_file = has_filter = has_formatter = needs_rulegraph = False

    def __post_init__(self) -> None:
        from hubsieve.workflow.terminal import Terminal

        self.terminal = Terminal(colour=not self.common_settings.nocolor)
        self.started = self.interrupted = False
        self.plan = ""

    def emit(self, record: logging.LogRecord) -> None:
        facts, dry = vars(record), self.common_settings.dryrun
        match facts.get("event"):
            case LogEvent.WORKFLOW_STARTED:
                self.started = True
            case LogEvent.RUN_INFO if dry:
                if record.getMessage() != self.plan:  # Snakemake gives it twice.
                    self.plan = record.getMessage()
                    self.terminal.say("plain", self.plan)
            case LogEvent.RUN_INFO:
                self.terminal.begin(facts["stats"]["total"], _log_file())
            case LogEvent.JOB_INFO if not dry:
                self.terminal.step_started(
                    facts["jobid"], step_title(facts["rule_name"], facts["wildcards"])
                )
            case LogEvent.JOB_FINISHED:
                self.terminal.step_ended(facts["job_id"])
            case LogEvent.PROGRESS if not dry:
                self.terminal.advance(facts["done"], facts["total"])
            case LogEvent.JOB_ERROR if not self.interrupted:
                self.terminal.step_failed(facts["jobid"], facts["log"][:1], facts["rule_msg"])
            case None if "last_words" in facts:
                self.terminal.end(facts["last_words"])
            case None | LogEvent.ERROR:
                self._pass_on(record)

    def _pass_on(self, record: logging.LogRecord) -> None:
        text = record.getMessage().strip()
        if text.startswith("Terminating"):  # The jobs that die now have not failed.
            self.interrupted = True
        if record.levelno >= logging.ERROR:
            if not SAID_BETTER.search(text):
                self.terminal.say("error", ERROR_FRAME.sub("", text))
            return
        running = self.started and not self.common_settings.dryrun
        of_interest = text.startswith(WORTH_SAYING) if running else not text.startswith(CHATTER)
        if of_interest or record.levelno >= logging.WARNING:
            self.terminal.say("plain", text)

    def close(self) -> None:
        self.terminal.stop()
        super().close()


def _log_file() -> str | None:
    handlers = logging.getLogger("snakemake.logging").handlers
    files = (handler for handler in handlers if isinstance(handler, logging.FileHandler))
    return next((os.path.relpath(file.baseFilename) for file in files), None)
