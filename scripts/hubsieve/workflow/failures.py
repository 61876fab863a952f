"""Why a job failed, in words for the user."""

from pathlib import Path
from typing import NamedTuple

from hubsieve.workflow.job import CRASH_MARK, ERROR_MARK

NO_WORD = (
    "It stopped without a word, most often because it was killed for its memory or time. Run fewer "
    "jobs at once, or give the rule more mem_mb or runtime. Snakemake's log may say more."
)


class Failure(NamedTuple):
    step: str
    cause: str


def step_title(rule: str, wildcards: dict[str, str]) -> str:
    title = rule.replace("_", " ")
    return f"{title} ({', '.join(wildcards.values())})" if wildcards else title


def cause_in(log: Path) -> str:
    text = log.read_text(errors="replace") if log.is_file() else ""
    if ERROR_MARK in text:
        return text.partition(ERROR_MARK)[2].strip()
    if CRASH_MARK in text:
        return f"{CRASH_MARK} {text.strip().splitlines()[-1]} (the traceback is in {log})"
    return NO_WORD
