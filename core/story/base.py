"""What the story's data types share."""

import hashlib

import orjson
from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True, defer_build=True)


def fingerprint(*parts: object, size: int = 12) -> str:
    """A short id that depends on the parts alone, so that the same thing gets the same id in every run."""
    return hashlib.sha256(orjson.dumps(parts, option=orjson.OPT_SORT_KEYS)).hexdigest()[:size]
