"""Where the workflow's own files are: inside an installed wheel, or in the checkout."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
ROOT = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parents[1]
CONFIG = Path("config/config.yaml")
EXAMPLE = Path("resources/example")
