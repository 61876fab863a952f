"""What a result was made with."""

import platform
import re
from importlib import metadata


def versions() -> dict[str, str]:
    """Of Python, hubsieve and each package that it requires."""
    required = (line for line in metadata.requires("hubsieve") or [] if "extra ==" not in line)
    names = ["hubsieve", *(re.split(r"[^\w.-]", line)[0] for line in required)]
    return {"python": platform.python_version()} | {name: metadata.version(name) for name in names}
