"""What a run can be asked to do. Each task is the command of the same name, unless it names another."""

from typing import Annotated, Literal

from pydantic import Field

from core.story.plan import MAX_NOTE
from core.story.run_options import Pauses
from core.web.schemas import Id, Number, RequestBody


class _PaidTask(RequestBody):
    agreed: bool = False
    """Without this, a long run on a paid model ends at once, to ask."""


class PlanTask(_PaidTask):
    """Fill in the bible, cast and outline."""

    command: Literal["plan"]


class WriteTask(_PaidTask):
    """Write `count` more chapters, or all that are left."""

    command: Literal["write"]
    count: Number | None = None
    pause_at: Pauses = None


class ResumeTask(_PaidTask):
    """Finish a stopped run, or approve what a paused one waits on."""

    command: Literal["resume"]


class FinishChapterTask(_PaidTask):
    """Write the next chapter, and no more. A longer run that it is part of can still be resumed."""

    command: Literal["finish_chapter"]


class SyncTask(_PaidTask):
    """Have a model read the author's edits, and check the book against them.

    Only this task asks with the estimate of a long check of that kind, so no other pays for one unless told to.
    """

    command: Literal["sync"]


class CheckTask(_PaidTask):
    """Read for continuity, as `check --deep` does. With no `chapter`, the whole book.

    Unchecked edits are checked first. If that is long and paid, it takes `edits_agreed`.
    """

    command: Literal["check"]
    chapter: Number | None = None
    thorough: bool = False
    edits_agreed: bool = False


class TimelineTask(_PaidTask):
    """Have a model place the new and changed scenes in the story's time. No command does this."""

    command: Literal["timeline"]


class MendTask(_PaidTask):
    """Propose a fix for every error, as `revise --all` does. `swap` names the causes whose other side is true.

    It is for just these `findings` or causes if any are given, or for the worn phrases of the chapter `phrases_of`.
    """

    command: Literal["mend"]
    swap: list[Id] = []
    skip: list[Id] = []
    findings: Annotated[list[Id], Field(max_length=1_000)] = []
    phrases_of: Number | None = None


class RetconTask(_PaidTask):
    """Propose what makes `text` true throughout the book."""

    command: Literal["retcon"]
    text: Annotated[str, Field(max_length=MAX_NOTE)]


class ApplyMendTask(RequestBody):
    """Apply the proposed fix, as `revise --all --apply` does, if `id` is still that of the latest proposal."""

    command: Literal["apply_mend"]
    id: Id


class ReviseTask(RequestBody):
    """Fix these `findings` in a chapter, or with none, all its errors."""

    command: Literal["revise"]
    chapter: Number
    findings: Annotated[list[Id], Field(max_length=100)] = []


class RewriteTask(_PaidTask):
    """Rewrite or continue a chapter, scene or passage.

    `paragraphs` has the first and the last, counted in the scene.
    """

    command: Literal["rewrite"]
    chapter: Number
    scene: Number | None = None
    paragraphs: Annotated[list[Number], Field(min_length=2, max_length=2)] | None = None
    note: Annotated[str, Field(max_length=MAX_NOTE)] = ""
    continues: bool = False
    words: Number | None = None
    takes: Number = 1


Task = Annotated[
    PlanTask
    | WriteTask
    | ResumeTask
    | FinishChapterTask
    | SyncTask
    | CheckTask
    | TimelineTask
    | MendTask
    | ApplyMendTask
    | RetconTask
    | ReviseTask
    | RewriteTask,
    Field(discriminator="command"),
]
