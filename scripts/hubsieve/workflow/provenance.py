"""What a result was made with: the packages installed here, or those pinned for `--sdm conda`."""

import platform
import re
from collections.abc import Mapping
from functools import cache
from importlib import metadata

from hubsieve.workflow.locations import ROOT

PIN = re.compile(r'^ *- "?([\w.-]+)==?([^\s"]+)', re.MULTILINE)
_pinned: dict[str, str] = {}


def use_pinned_versions() -> None:
    """For jobs that run in envs/hubsieve.yaml. Call it before any version is asked for."""
    _pinned.update(PIN.findall((ROOT / "envs/hubsieve.yaml").read_text()))


def version_of(package: str) -> str:
    """The version that a job will find."""
    if _pinned and package != "hubsieve":
        return _pinned.get(re.sub(r"[_.]", "-", package.lower()), "")
    return _installed(package)


def versions() -> dict[str, str]:
    """Of Python, hubsieve and each package that it requires, as a job will find them."""
    required = (line for line in metadata.requires("hubsieve") or [] if "extra ==" not in line)
    names = ["python", "hubsieve", *(re.split(r"[^\w.-]", line)[0] for line in required)]
    return {name: version_of(name) for name in names}


def versions_found(expected: Mapping[str, str]) -> dict[str, str]:
    """Inside a job. hubsieve itself comes from the workflow's folder, not from the environment."""
    return {name: expected[name] if name == "hubsieve" else _installed(name) for name in expected}


@cache
def _installed(package: str) -> str:
    return platform.python_version() if package == "python" else metadata.version(package)
