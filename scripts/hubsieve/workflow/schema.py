"""Check a config against its schema, and fill in the defaults."""

import difflib
from collections.abc import Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator, FormatChecker, ValidationError

from hubsieve.messages import InputError, listing
from hubsieve.workflow.locations import ROOT


def read_yaml(path: Path) -> Any:
    try:
        return yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader)) or {}
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {error}") from None


SCHEMA = read_yaml(ROOT / "config/config.schema.yaml")


def conform(config: Mapping[str, Any]) -> dict[str, Any]:
    """The config in its long form, with defaults. Unknown keys are errors."""
    tidy = _tidy(config, SCHEMA)
    errors = Draft202012Validator(SCHEMA, format_checker=FormatChecker()).iter_errors(tidy)
    if messages := sorted({_explain(error) for error in errors}):
        raise InputError("\n".join(messages[:5]))
    return tidy


def _tidy(value: Any, schema: Any) -> Any:
    """Undo YAML's guesses at types, spell out shorthands and add defaults."""
    schema = _resolved(schema, value)
    kind = schema.get("type", "object" if "properties" in schema else None)
    if isinstance(value, str) and "x-shorthand" in schema:
        value = {schema["x-shorthand"]: value}
    if value is True and kind in (["boolean", "object"], ["object", "boolean"]):
        value = {}
    if isinstance(value, Mapping):
        known, other = schema.get("properties", {}), schema.get("additionalProperties", {})
        defaults = {k: r["default"] for k, s in known.items() if "default" in (r := _resolved(s))}
        given = deepcopy(defaults) | {str(k): v for k, v in value.items() if v is not None}
        return {key: _tidy(item, known.get(key, other)) for key, item in given.items()}
    if kind == "array":
        items = value if isinstance(value, list) else [value]
        # YAML reads yes and no as booleans; a sample table may spell them either way.
        words = {True: ["yes", "true"], False: ["no", "false"]}
        items = [w for item in items for w in (words[item] if isinstance(item, bool) else [item])]
        return [_tidy(item, schema["items"]) for item in items]
    if kind == "string" and not isinstance(value, list):
        text = {True: "yes", False: "no"}[value] if isinstance(value, bool) else str(value)
        return text.upper() if "x-case" in schema else text
    options = {option.casefold(): option for option in schema.get("enum", [])}
    return options.get(value.casefold(), value) if isinstance(value, str) else value


def _resolved(schema: Any, value: Any = None) -> dict[str, Any]:
    if not isinstance(schema, dict):
        return {}
    if "$ref" in schema:
        return SCHEMA["$defs"][schema["$ref"].rpartition("/")[2]] | schema
    if "allOf" in schema and isinstance(value, Mapping):
        branch = SCHEMA["$defs"].get(str(value.get("source")).casefold(), {}).get("properties", {})
        return {"properties": branch | schema["properties"]}
    return schema


def _explain(error: ValidationError) -> str:
    place = ".".join(map(str, error.absolute_path)) or "the top level"
    schema: Any = error.schema
    if error.validator == "additionalProperties":
        known = list(schema["properties"])
        key = min(set(error.instance) - set(known))  # type: ignore[arg-type]
        close = difflib.get_close_matches(key.lower(), known, 1)
        mend = f"Did you mean '{close[0]}'?" if close else f"The keys are {listing(known, 20)}."
        return f"Config, {place}: unknown key '{key}'. {mend}"
    if error.validator == "pattern":
        return f"Config, {place}: '{error.instance}' will not do. {schema['description']}"
    return f"Config, {place}: {error.message}."
