"""What a run can be asked to do. Each task is the command of the same name, unless it names another."""

from typing import Annotated, Literal

from pydantic import Field

from core.story.plan import MAX_NOTE
from core.story.run_options import PauseAt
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


class Sync(_Paid):
    """It runs the sweep that is owed. No other task buys a long one, since only this one asks with its estimate."""

    command: Literal["sync"]


class Check(_Paid):
    """As `check --deep`. With no `chapter`, the whole book."""

    command: Literal["check"]
    chapter: Number | None = None
    thorough: bool = False


class Mend(_Paid):
    """As `revise --all`, which only proposes. `swap` names the causes whose other side is true."""

    command: Literal["mend"]
    swap: list[Id] = []
    skip: list[Id] = []


class ApplyMend(Asked):
    """As `revise --all --apply`, if `id` is still that of the latest proposal."""

    command: Literal["apply_mend"]
    id: Id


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


Task = Annotated[
    Plan | Write | Resume | Sync | Check | Mend | ApplyMend | Revise | Rewrite, Field(discriminator="command")
]
