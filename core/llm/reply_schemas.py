"""Build the pydantic models that JSON replies must fit. Start at `shape`; the other functions make its fields.

Each constraint goes in the JSON schema, so that a server that enforces schemas gives only usable replies. For one that
does not, reading is lenient: long text is trimmed, and a bad item is dropped from its list.

A model class is slow to build, so equal arguments give the same one again.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Annotated, Any
from weakref import WeakKeyDictionary

import orjson
from instructor import ResponseSchema
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    create_model,
)

from core.text.paragraphs import one_line, whole_sentences
from core.text.printable import printable

BOUNDS = {
    "minimum": "At least {}.",
    "maximum": "At most {}.",
    "minLength": "At least {} characters.",
    "maxLength": "At most {} characters.",
    "minItems": "At least {} items.",
    "maxItems": "At most {} items.",
}
"""The keywords that some servers refuse, each with the words that take its place."""


class _Shape(ResponseSchema):
    """instructor would make a subclass of any other base, and it asks for the schema again."""

    model_config = ConfigDict(coerce_numbers_to_str=True, defer_build=True)

    @classmethod
    def model_json_schema(cls, *args: Any, **options: Any) -> dict[str, Any]:
        if args or options:
            return super().model_json_schema(*args, **options)
        if cls not in _schemas:
            _schemas[cls] = orjson.dumps(super().model_json_schema())
        schema: dict[str, Any] = orjson.loads(_schemas[cls])
        return schema


_schemas: WeakKeyDictionary[type[_Shape], bytes] = WeakKeyDictionary()


@lru_cache
def shape(name: str, /, **fields: Any) -> type[BaseModel]:
    """Build the model of a JSON object with these fields, all required."""
    strict: dict[str, Any] = {"additionalProperties": False, "required": list(fields)}
    return create_model(name, __base__=_Shape, __config__=ConfigDict(json_schema_extra=strict), **fields)


@lru_cache
def optional(listed: Any) -> Any:
    """Make a list field that the schema asks for, but that a reply is usable without."""
    return Annotated[listed, Field(default_factory=list)]


@lru_cache
def text(most: int, least: int = 1) -> Any:
    """Make a string field. A value that reaches `most` characters is cut to its last whole sentence, or word."""

    def trim(value: str) -> str:
        if len(value) >= most:
            value = whole_sentences(value[:most]) or value[:most].rsplit(" ", 1)[0]
        value = one_line(printable(value))
        if least and not value:
            raise ValueError("it is empty")
        return value

    return Annotated[str, AfterValidator(trim), Field(json_schema_extra={"minLength": least, "maxLength": most})]


@lru_cache
def matching(pattern: str) -> Any:
    """Make a short string field that the schema holds to a pattern."""
    return Annotated[str, Field(min_length=1, max_length=40, json_schema_extra={"pattern": pattern})]


def choice(options: Sequence[str], otherwise: str | None = None) -> Any:
    """Make a field that takes one of the options, in any case. Anything else becomes `otherwise`, or is invalid."""
    return _choice(tuple(options), otherwise)


@lru_cache
def _choice(options: tuple[str, ...], otherwise: str | None) -> Any:
    known = {option.casefold(): option for option in options}

    def pick(value: str) -> str:
        if (picked := known.get(value.strip().casefold(), otherwise)) is None:
            raise ValueError(f"{value!r} is not one of the choices")
        return picked

    return Annotated[str, AfterValidator(pick), Field(json_schema_extra={"enum": list(options)})]


@lru_cache
def number_up_to(most: int) -> Any:
    """Make a field for a whole number from 1 to `most`."""
    # A long enum costs tokens and passes some servers' limits.
    listed: dict[str, Any] = {"enum": list(range(1, most + 1))} if most <= 250 else {}
    return Annotated[int, Field(ge=1, le=most, json_schema_extra=listed)]


@lru_cache
def items(item: Any, least: int, most: int, enough: int | None = None) -> Any:
    """Make a list field that drops invalid items.

    The schema asks for `least` items, and the reply fails if fewer than `enough` (or `least`) are valid.
    """
    needed = least if enough is None else enough

    def keep_good(values: list[Any], validate: ValidatorFunctionWrapHandler) -> list[Any]:
        good = []
        for value in values:
            try:
                good += validate([value])
            except ValidationError:
                continue
        if len(good) < needed:
            raise ValueError(f"{needed} valid items are needed, and there are {len(good)}")
        return good[:most]

    return Annotated[
        list[item],
        WrapValidator(keep_good),
        BeforeValidator(lambda value: value if isinstance(value, list) else [] if value is None else [value]),
        Field(json_schema_extra={"minItems": least, "maxItems": most}),
    ]


@lru_cache
def any_number_of(item: Any, *, strict: bool = False) -> Any:
    """Make a list field with no limit, for where an empty list means that all is well.

    So a reply whose items are all invalid fails, and is not read as empty. If `strict`, any invalid item fails it.
    """

    def keep_good(values: Any, validate: ValidatorFunctionWrapHandler) -> list[Any]:
        good = []
        for value in values if isinstance(values, list) and not strict else ():
            with suppress(ValidationError):
                good += validate([value])
        return good or list(validate(values))

    return Annotated[list[item], WrapValidator(keep_good), Field(json_schema_extra={"minItems": 0})]


def without_bounds(schema: dict[str, Any]) -> dict[str, Any]:
    """Return a schema with its bounds moved into descriptions. The reply's model still checks them."""
    bounds = {name: schema[name] for name in BOUNDS if name in schema}
    if bounds.get("minItems", 2) <= 1:  # Every server takes this one.
        del bounds["minItems"]
    kept = {keyword: value for keyword, value in schema.items() if keyword not in bounds}
    for keyword in kept.keys() & {"properties", "$defs"}:
        kept[keyword] = {name: without_bounds(child) for name, child in kept[keyword].items()}
    if "items" in kept:
        kept["items"] = without_bounds(kept["items"])
    if "anyOf" in kept:
        kept["anyOf"] = [without_bounds(child) for child in kept["anyOf"]]
    said = [BOUNDS[name].format(value) for name, value in bounds.items() if name != "minLength" or value > 1]
    return kept | ({"description": " ".join([kept.get("description", ""), *said]).strip()} if said else {})
