"""Build hook: a wheel carries the workflow inside the package, laid out as in the checkout."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

WORKFLOW = ("Snakefile", "rules", "scripts/*.py", "config", "envs/*.yaml", "profiles")


class Bundle(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        if version != "editable":
            build_data["force_include"] = {
                str(path): f"hubsieve/bundle/{path.relative_to(root).as_posix()}"
                for pattern in WORKFLOW
                for path in root.glob(pattern)
            }
