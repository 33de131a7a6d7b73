"""The shapes that several routes, or a route and a run, have in common."""

from typing import Annotated, Literal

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
    """`evidence` starts with the quote at `location`. Any others are what it disagrees with.

    `against` says where the second quote is, or was if an edit has `taken_out` its words. A model's findings that come
    of one thing share a `cause`, and `about` says what it is.
    """

    id: str
    check_type: str
    severity: Severity
    location: str
    message: str
    evidence: list[str]
    against: str | None
    cause: str | None
    about: str | None
    taken_out: bool


class Impact(Shown):
    """What a change put in conflict: `impact` in paragraphs that it left alone, and `findings` in the new text.

    `stale_plan` has the parts of the plan that it overtook. With `sweep_owed`, a model has still to look.
    """

    impact: list[Finding] = []
    findings: list[Finding] = []
    stale_plan: list[Finding] = []
    story_changes: list[str] = []
    sweep_owed: bool = False


class Piece(Shown):
    kind: Literal["same", "removed", "added"]
    text: str


class Side(Shown):
    """`place` has the form of a finding's `against`."""

    place: str
    quote: str


class Cause(Shown):
    """Errors that come of one thing. A mend keeps what is `true`, and rewrites what is `wrong`."""

    id: str
    about: str
    swapped: bool
    true: list[Side]
    wrong: list[Side]
    findings: list[str]


class MendedParagraph(Shown):
    location: str
    old: str
    new: str
    pieces: list[Piece]
    findings: list[str]


class Unmended(Shown):
    finding: str
    place: str
    why: str


class ProposedMend(Shown):
    """An `apply_mend` run with this `id` makes just these `changes`. `left` has the errors that would remain."""

    id: str
    causes: list[Cause]
    changes: list[MendedParagraph]
    left: list[Unmended]


class Edit(Asked):
    """`checksum` is that of the text which this one was made from."""

    text: str
    checksum: str
