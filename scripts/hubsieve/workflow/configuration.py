"""Find the config that a run means, and write the schema that editors can check it by."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from hubsieve.messages import InputError
from hubsieve.settings.config import Config, read_config
from hubsieve.workflow.locations import CONFIG, ROOT

SCHEMA = ROOT / "config/config.schema.yaml"


def read_yaml(path: Path) -> Any:
    try:
        return yaml.safe_load(path.read_bytes()) or {}
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {error}") from None


def resolve(config: Mapping[str, Any]) -> Config:
    """A config that names cohorts or studies stands alone; any other adjusts config/config.yaml."""
    if not {"cohorts", "studies"} & set(config):
        config = {**read_yaml(CONFIG if CONFIG.exists() else ROOT / CONFIG), **config}
    return read_config(config)


def schema_text() -> str:
    schema = yaml.safe_dump(Config.model_json_schema(), sort_keys=False, default_flow_style=None)
    return f"# Made from hubsieve.settings by `make schema`. Do not edit.\n{schema}"


if __name__ == "__main__":
    SCHEMA.write_text(schema_text())
