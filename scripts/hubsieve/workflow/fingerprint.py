"""A checksum of the code behind a rule. As a rule's parameter, it reruns the rule on any change.

Snakemake watches a rule's script, but not the modules and packages that the script imports.
"""

import ast
import hashlib
import sys
from functools import cache
from importlib import metadata
from pathlib import Path

from hubsieve.workflow.locations import PACKAGE, ROOT

DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef)
DISTRIBUTIONS = {
    "sklearn": "scikit-learn",
    "yaml": "pyyaml",
    "PIL": "pillow",
    "pydantic_core": "pydantic",
}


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
def _tree(path: Path) -> ast.Module:
    return ast.parse(path.read_bytes())


@cache
def _imports(path: Path) -> list[str]:
    names = []
    for node in ast.walk(_tree(path)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return names


@cache
def _checksum(path: Path) -> str:
    """Of a module's code without its comments, and of the folder named after it: MODULE_files."""
    for node in ast.walk(_tree(path)):
        if isinstance(node, DOCUMENTED) and ast.get_docstring(node, clean=False) is not None:
            del node.body[0]
    files = sorted(path.with_name(f"{path.stem}_files").glob("*"))
    content = [ast.dump(_tree(path)).encode(), *(file.read_bytes() for file in files)]
    return hashlib.sha256(b"".join(content)).hexdigest()


@cache
def _version(package: str) -> str:
    return metadata.version(DISTRIBUTIONS.get(package, package))
