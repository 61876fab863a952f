"""A checksum of the code behind a rule. As a rule's parameter, it reruns the rule on any change.

It covers the rule's script, and the modules and packages that the script imports. Comments and
docstrings do not count, nor does the version of Python that takes the checksum.
"""

import ast
import hashlib
import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hubsieve.workflow.locations import PACKAGE, ROOT
from hubsieve.workflow.provenance import version_of

TEXT_OR_FILLING = re.compile(
    r"""(?P<text>(?P<quote>"{3}|'{3}|"|')(?:\\.|.)*?(?P=quote))  # A string stays as it is;
    | \n[ ]*(?:\#[^\n]*)?(?=\n)  # a line without code goes,
    | [ ][ ]\#[^\n]*  # and so does a comment after code.
    """,
    re.VERBOSE | re.DOTALL,
)
DISTRIBUTIONS = {
    "sklearn": "scikit-learn",
    "yaml": "pyyaml",
    "PIL": "pillow",
    "pydantic_core": "pydantic",
}


class Module(NamedTuple):
    checksum: str
    imports: list[str]


@cache
def code_of(script: str, *modules: str) -> str:
    """`modules` are those that the script loads by name, such as a ranking method."""
    own = _read(ROOT / "scripts" / f"{script}.py")
    pending, parts = [*own.imports, *modules], {"__main__": own.checksum}
    while pending:
        name = pending.pop()
        top = name.partition(".")[0]
        if top != "hubsieve":
            if top not in sys.stdlib_module_names:
                parts[top] = version_of(DISTRIBUTIONS.get(top, top))
        elif name not in parts and (path := _file_of(name)):
            parts[name] = _read(path).checksum
            pending += _read(path).imports
    return hashlib.sha256(repr(sorted(parts.items())).encode()).hexdigest()[:16]


@cache
def _file_of(module: str) -> Path | None:
    path = PACKAGE.joinpath(*module.split(".")[1:]).with_suffix(".py")
    return path if path.is_file() else None


@cache
def _read(path: Path) -> Module:
    """Its checksum covers its code, and the folder named after it: MODULE_files."""
    source = path.read_text(encoding="utf-8")
    lines, imports = source.split("\n"), []
    for node in _statements(ast.parse(source).body):
        if isinstance(node, ast.Import):
            imports += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            imports += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            # A docstring, which the formatter keeps on lines of its own.
            for number in range(node.lineno - 1, node.end_lineno or node.lineno):
                lines[number] = ""
    code = TEXT_OR_FILLING.sub(lambda found: found["text"] or "", "\n".join(["", *lines, ""]))
    files = sorted(path.with_name(f"{path.stem}_files").rglob("*"))
    content = [code.encode(), *(file.read_bytes() for file in files if file.is_file())]
    return Module(hashlib.sha256(b"".join(content)).hexdigest(), imports)


def _statements(nodes: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Visiting the expressions too would take several times as long."""
    for node in nodes:
        yield node
        for block in ("body", "orelse", "finalbody", "handlers", "cases"):
            yield from _statements(getattr(node, block, []))
