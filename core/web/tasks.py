"""What a run can be asked to do. Each task is the command of the same name."""

from typing import Annotated, Literal

from pydantic import Field

from core.story.plan import MAX_NOTE
from core.story.requests import PauseAt
from core.web.shapes import Asked, Id, Number


class _Paid(Asked):
    agreed: bool = False
    """Without this, a long run on a paid model ends at once, to ask."""


class Plan(_Paid):
    command: Literal["plan"]


class Write(_Paid):
    command: Literal["write"]
    count: Number | None = None
    pause_at: PauseAt | None = None


class Resume(_Paid):
    """It also approves what a paused run waits on."""

    command: Literal["resume"]


class Sync(Asked):
    command: Literal["sync"]


class Revise(Asked):
    """With no `findings`, all the chapter's errors."""

    command: Literal["revise"]
    chapter: Number
    findings: Annotated[list[Id], Field(max_length=100)] = []


class Rewrite(Asked):
    """`paragraphs` has the first and the last, counted in the scene."""

    command: Literal["rewrite"]
    chapter: Number
    scene: Number | None = None
    paragraphs: Annotated[list[Number], Field(min_length=2, max_length=2)] | None = None
    note: Annotated[str, Field(max_length=MAX_NOTE)] = ""
    continues: bool = False
    words: Number | None = None
    takes: Number = 1


Task = Annotated[Plan | Write | Resume | Sync | Revise | Rewrite, Field(discriminator="command")]
