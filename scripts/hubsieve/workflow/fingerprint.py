"""A checksum of the code behind a rule. As a rule's parameter, it reruns the rule on any change.

Snakemake watches a rule's script, but not the modules and packages that the script imports.
"""

import hashlib
import re
import sys
from functools import cache
from importlib import metadata
from pathlib import Path

from hubsieve.workflow.locations import PACKAGE, ROOT

IMPORT = re.compile(r"^ *(?:from ([\w.]+) import (\([^)]*\)|.*)|import ([\w.]+))", re.MULTILINE)
DISTRIBUTIONS = {"sklearn": "scikit-learn", "yaml": "pyyaml", "PIL": "pillow"}


@cache
def code_of(script: str, *modules: str) -> str:
    """`modules` are those that the script loads by name, such as a ranking method."""
    pending = [*_imports(ROOT / "scripts" / f"{script}.py"), *modules]
    parts: dict[str, str] = {}
    while pending:
        name = pending.pop()
        top = name.partition(".")[0]
        if top != "hubsieve":
            parts[top] = "" if top in sys.stdlib_module_names else _version(top)
        elif name not in parts and (path := _file_of(name)):
            parts[name] = _checksum(path)
            pending += _imports(path)
    return hashlib.sha256(repr(sorted(parts.items())).encode()).hexdigest()[:16]


@cache
def _file_of(module: str) -> Path | None:
    path = PACKAGE.joinpath(*module.split(".")[1:]).with_suffix(".py")
    return path if path.is_file() else None


@cache
def _imports(path: Path) -> list[str]:
    names = []
    for parent, members, whole in IMPORT.findall(path.read_text(encoding="utf-8")):
        names += [whole or parent, *(f"{parent}.{name}" for name in re.findall(r"\w+", members))]
    return names


@cache
def _checksum(path: Path) -> str:
    """Of a module, with whatever lies in a folder named after it: MODULE_files."""
    files = [path, *sorted(path.with_name(f"{path.stem}_files").glob("*"))]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


@cache
def _version(package: str) -> str:
    return metadata.version(DISTRIBUTIONS.get(package, package))
