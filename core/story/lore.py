"""Lore entries, and the part of one that a model may see."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, ValidationError

from core.errors import InputError
from core.story.base import Frozen, fingerprint
from core.story.relations import ENTITY_TYPES, EntityType
from core.text.comments import field_without_comments
from core.text.paragraphs import one_line
from core.text.printable import printable

MAX_TITLE = 200
MAX_KEY = 500
DEFAULT_PRIORITY = 5

_SPELLINGS = {name.casefold(): name for name in ENTITY_TYPES} | {"organisation": "Organization"}


def lore_type(name: str) -> str | None:
    """Return the entity type with that name, ignoring case, or None."""
    return _SPELLINGS.get(name.strip().casefold())


def entry_id(*parts: object) -> str:
    """Make a lore entry's id from the parts.

    It starts with a letter, and so is never taken for one of the numbers that hand-written files use.
    """
    return f"e{fingerprint(*parts, size=9)}"


def _typed(value: object) -> object:
    return (lore_type(value) or value) if isinstance(value, str) else value


def _line(value: object) -> object:
    return one_line(printable(value)) if isinstance(value, str) else value


def _prose(value: object) -> object:
    return printable(value.replace("\r\n", "\n").replace("\r", "\n")) if isinstance(value, str) else value


def _distinct(keys: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, (key.strip() for key in keys))))


_Name = Annotated[str, StringConstraints(min_length=1, max_length=MAX_TITLE), BeforeValidator(_line)]
_Prose = Annotated[str, BeforeValidator(_prose)]
_Key = Annotated[str, StringConstraints(max_length=MAX_KEY), BeforeValidator(_prose)]
_Keys = Annotated[tuple[_Key, ...], AfterValidator(_distinct)]


class Triggers(Frozen):
    """The keywords that bring a lore entry into a prompt.

    Any of `keywords` calls an entry up, if the text has all `and_keywords`, one of `any_keywords` and none of
    `not_keywords`. A key in the form `/pattern/flags` is a regular expression.
    """

    keywords: _Keys = ()
    and_keywords: _Keys = ()
    any_keywords: _Keys = Field((), exclude_if=lambda keys: not keys)
    not_keywords: _Keys = Field((), exclude_if=lambda keys: not keys)

    @property
    def keys(self) -> tuple[str, ...]:
        return self.keywords + self.and_keywords + self.any_keywords + self.not_keywords


class LoreEntry(Frozen):
    """A whole lore entry, with its secrets. It is for the author only: prompts are built from `PublicLore`."""

    id: _Name
    type: Annotated[EntityType, BeforeValidator(_typed)] = "Concept"
    title: _Name
    aliases: _Keys = ()
    content_md: _Prose = ""
    secrets_md: _Prose = ""
    triggers: Triggers = Field(default_factory=Triggers)
    priority: int = Field(DEFAULT_PRIORITY, ge=1, le=10)
    locked: bool = False
    from_chapter: int | None = Field(None, ge=1, le=1_000_000)
    enabled: bool = True

    @property
    def public_text(self) -> str:
        """Its content without the author's comments."""
        return field_without_comments(self.content_md)

    @classmethod
    def checked(cls, fields: Mapping[str, Any]) -> "LoreEntry":
        """Validate an author's fields into an entry, or raise InputError that names the bad field."""
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            first = error.errors()[0]
            name = ".".join(part for part in first["loc"] if isinstance(part, str))
            given = "missing" if first["type"] == "missing" else f"{first['input']!r:.60}"
            raise InputError(f"The entry's {name} is {given}. {first['msg'].replace('Input', 'It')}.") from error

    def changed(self, changes: Mapping[str, Any]) -> "LoreEntry":
        """Return a validated copy with those fields replaced. Trigger lists that `changes` does not name stay."""
        triggers = self.triggers.model_dump() | changes.get("triggers", {})
        return self.checked({**self.model_dump(), **changes, "triggers": triggers})


@dataclass(frozen=True, slots=True)
class PublicLore:
    """The part of a lore entry that a model may see. No field can hold its secrets."""

    id: str
    type: EntityType
    title: str
    content_md: str
    priority: int
    locked: bool


@dataclass(frozen=True)
class Triggered:
    """The lore entries that a text calls up, and those that it would but cannot.

    `entries` has the locked ones first, then the others by falling priority. `left_out` has titles and reasons.
    """

    entries: list[PublicLore]
    left_out: list[tuple[str, str]]
