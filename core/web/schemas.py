"""The request and response bodies that several routes, or a route and a run, have in common."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from core.story.findings import Severity
from core.story.position import LAST_CHAPTER
from core.story.relations import EntityType

Number = Annotated[int, Field(ge=1, le=LAST_CHAPTER)]
"""The number of a chapter, scene, paragraph or version."""
ChapterId = Annotated[int, Field(ge=1, le=10**15)]
Id = Annotated[str, Field(min_length=1, max_length=200)]
Ids = Annotated[list[Id], Field(min_length=1)]


class RequestBody(BaseModel):
    """The body of a request. A misspelt key is refused, and not ignored."""

    model_config = ConfigDict(extra="forbid")


class ResponseBody(BaseModel):
    """The body of a response, which always has every key."""

    model_config = ConfigDict(json_schema_serialization_defaults_required=True, from_attributes=True)


class FactWording(RequestBody):
    """A fact as the author types it.

    With `new_names`, a name that the book lacks is refused unless it is listed there, with its type.
    """

    subject: str
    relation: str
    object: str
    new_names: dict[str, EntityType] | None = None


class NewName(ResponseBody):
    """A name that the book lacks, the `types` that it may have, and the known names that are `similar`."""

    name: str
    types: list[EntityType]
    similar: list[str]


class ErrorResponse(BaseModel):
    """The body of any refusal. `detail` gives the cause and the fix.

    A mistake in a story file also has the `file`, and the `problem` alone. A name to confirm is the `new_name`.
    """

    detail: str
    file: str | None = None
    problem: str | None = None
    new_name: NewName | None = None


class FindingResponse(ResponseBody):
    """A problem that a check found in the book.

    `evidence` starts with the quote at `location`. Any others are what it disagrees with.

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


class ImpactResponse(ResponseBody):
    """What a change put in conflict: `impact` in paragraphs that it left alone, and `findings` in the new text.

    `stale_plan` has the parts of the plan that it overtook. With `sweep_owed`, a model has still to look.
    """

    impact: list[FindingResponse] = []
    findings: list[FindingResponse] = []
    stale_plan: list[FindingResponse] = []
    story_changes: list[str] = []
    sweep_owed: bool = False


class DiffPiece(ResponseBody):
    """A stretch of words in a diff: kept, removed or added."""

    kind: Literal["same", "removed", "added"]
    text: str


class CauseSide(ResponseBody):
    """A quote on one side of a contradiction. `place` has the form of a finding's `against`."""

    place: str
    quote: str
    taken_out: bool


class CauseResponse(ResponseBody):
    """Errors that come of one thing. A mend keeps what is `true`, and rewrites what is `wrong`."""

    id: str
    about: str
    swapped: bool
    true: list[CauseSide]
    wrong: list[CauseSide]
    findings: list[str]


class MendedParagraph(ResponseBody):
    """A paragraph before and after a proposed fix, with the ids of the findings that it answers."""

    id: str
    location: str
    old: str
    new: str
    pieces: list[DiffPiece]
    findings: list[str]


class UnmendedFinding(ResponseBody):
    """An error that a proposed fix would leave, and why."""

    finding: str
    place: str
    why: str


class ProposedMend(ResponseBody):
    """A fix for the whole book that awaits approval.

    An `apply_mend` run with this `id` makes just these `changes`. `left` has the errors that would remain.
    """

    id: str
    causes: list[CauseResponse]
    changes: list[MendedParagraph]
    left: list[UnmendedFinding]


class TextEdit(RequestBody):
    """New text for a file. `checksum` is that of the text which this one was made from."""

    text: str
    checksum: str
