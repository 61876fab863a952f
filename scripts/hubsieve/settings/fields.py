"""The base of every section, and the kinds of value that sections share."""

import difflib
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from hubsieve.messages import listing


class Section(BaseModel):
    """A part of the config. Unknown keys are errors, and an empty key counts as absent."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)
    shorthand: ClassVar[str | None] = None  # The key that a bare string stands for.

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        if isinstance(given, str) and cls.shorthand:
            return {cls.shorthand: given}
        if not isinstance(given, Mapping):
            return given
        known = [field.alias or name for name, field in cls.model_fields.items()]
        if unknown := sorted(set(map(str, given)) - set(known)):
            close = difflib.get_close_matches(unknown[0].lower(), known, 1)
            mend = f"Did you mean '{close[0]}'?" if close else f"The keys are {listing(known, 25)}."
            raise ValueError(f"unknown key '{unknown[0]}'. {mend}")
        return {key: value for key, value in given.items() if value is not None}

    def require_one_of(self, *keys: str) -> None:
        if sum(getattr(self, key) is not None for key in keys) != 1:
            raise ValueError(f"give either {' or '.join(f'`{key}`' for key in keys)}.")

    def plain(self) -> dict[str, Any]:
        """As it would stand in a config, with its defaults."""
        return self.model_dump(mode="json", by_alias=True, exclude_none=True)


def about(description: str, default: Any = ..., **limits: Any) -> Any:
    return Field(default, description=description, **limits)


def section(kind: type[Section]) -> Any:
    """A section that has all its defaults when absent."""
    return Field(default_factory=kind)


def _as_text(value: Any) -> Any:
    """Undo YAML's guesses at types."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, list | dict) else str(value)


def _as_list(value: Any) -> list[Any]:
    items = []
    for item in value if isinstance(value, list) else [value]:
        # YAML reads yes and no as booleans; a sample table may spell them either way.
        if isinstance(item, bool):
            items += ["yes", "true"] if item else ["no", "false"]
        else:
            items.append(item)
    return items


def _distinct(names: list[str]) -> list[str]:
    if len(set(names)) < len(names):
        raise ValueError(f"{listing(names)} has a repeat. Name each once.")
    return names


def _switch(value: Any) -> Any:
    """`true` stands for a section with its defaults, and `false` for none."""
    if isinstance(value, bool):
        return {} if value else None
    return value


def shaped(pattern: str, mend: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(f"'{text}' will not do. {mend}")
        return text

    return AfterValidator(check)


def switchable(kind: type[Section]) -> BeforeValidator:
    return BeforeValidator(_switch, json_schema_input_type=kind | bool)


LOWER_CASE = BeforeValidator(lambda value: str(value).lower())
UPPER_CASE = BeforeValidator(lambda value: str(value).upper())

Text = Annotated[str, BeforeValidator(_as_text)]
Values = Annotated[list[Text], BeforeValidator(_as_list, json_schema_input_type=list[str] | str)]
Names = Annotated[Values, Field(min_length=1), AfterValidator(_distinct)]
Word = Annotated[
    Text, shaped(r"\w+([-.]\w+)*", "Use letters, digits and _, with - or . only between them.")
]
Name = Annotated[Word, Field(max_length=60)]
FilePath = Annotated[
    Text,
    shaped(r"[^{}<>]+", "Give a path without braces or angle brackets."),
    AfterValidator(lambda path: str(Path(path).expanduser())),
]
Url = Annotated[Text, shaped(r"https?://.*", "Give an http or https address.")]
Checksums = Annotated[
    dict[str, Annotated[Text, shaped(r"[0-9a-fA-F]{64}", "Give 64 hexadecimal digits.")]],
    Field(description="Checksums that downloads must have, by role."),
]
