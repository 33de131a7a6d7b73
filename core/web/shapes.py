"""The shapes that several routes, or a route and a run, have in common."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from core.story.findings import Severity
from core.story.position import LAST_CHAPTER

Number = Annotated[int, Field(ge=1, le=LAST_CHAPTER)]
"""Of a chapter, scene, paragraph or version."""
Id = Annotated[str, Field(min_length=1, max_length=200)]
Ids = Annotated[list[Id], Field(min_length=1)]


class Asked(BaseModel):
    """The body of a request. A misspelt key is refused, and not ignored."""

    model_config = ConfigDict(extra="forbid")


class Shown(BaseModel):
    """The body of a response, which always has every key."""

    model_config = ConfigDict(json_schema_serialization_defaults_required=True, from_attributes=True)


class Problem(Shown):
    detail: str


class Finding(Shown):
    """`evidence` starts with the quote at `location`. Any others are what it disagrees with."""

    id: str
    check_type: str
    severity: Severity
    location: str
    message: str
    evidence: list[str]


class Edit(Asked):
    """`checksum` is that of the text which this one was made from."""

    text: str
    checksum: str
