"""The base class of stored data types, and the hash that gives them stable ids."""

import hashlib

import orjson
from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    """An immutable pydantic model that refuses unknown fields."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True, defer_build=True)


def fingerprint(*parts: object, size: int = 12) -> str:
    """Hash the parts into a short id, so that the same thing gets the same id in every run."""
    return hashlib.sha256(orjson.dumps(parts, option=orjson.OPT_SORT_KEYS)).hexdigest()[:size]
