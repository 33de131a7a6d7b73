"""The base class of stored data types, the hash that gives them stable ids, and their form without comments."""

import hashlib
from collections.abc import Iterable
from typing import Any, TypeVar, cast

import orjson
from pydantic import BaseModel, ConfigDict

from core.text.comments import field_without_comments

T = TypeVar("T")


class Frozen(BaseModel):
    """An immutable pydantic model that refuses unknown fields."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True, defer_build=True)


def without_field_comments(value: T) -> T:
    """Return a text, or a model or tuple that holds texts, without the author's comments in them."""
    changed: Any = value
    if isinstance(value, str):
        changed = field_without_comments(value)
    elif isinstance(value, tuple):
        changed = tuple(map(without_field_comments, value))
    elif isinstance(value, Frozen):
        fields = {name: new for name, old in vars(value).items() if (new := without_field_comments(old)) != old}
        changed = value.model_copy(update=fields) if fields else value
    return cast(T, changed)


def field_texts(model: Frozen, names: Iterable[str]) -> list[str]:
    """List the texts in these fields, each of which holds one text or several."""
    values = (getattr(model, name) for name in names)
    return [text for value in values for text in ([value] if isinstance(value, str) else value)]


def fingerprint(*parts: object, size: int = 12) -> str:
    """Hash the parts into a short id, so that the same thing gets the same id in every run."""
    return hashlib.sha256(orjson.dumps(parts, option=orjson.OPT_SORT_KEYS)).hexdigest()[:size]
