"""What an author can ask of a run: where to pause, and what to rewrite."""

from typing import Literal

from core.story.base import Frozen

PauseAt = Literal["outline", "plan", "chapter"]
Pauses = PauseAt | tuple[PauseAt, ...] | None
"""Where a run is to wait, as it is stored and as the API takes it: nowhere, at one kind of place, or at several."""


def pause_set(pauses: Pauses) -> frozenset[PauseAt]:
    """Return the kinds of pause, however they were given."""
    return frozenset([pauses] if isinstance(pauses, str) else pauses or ())


class Rewrite(Frozen):
    """Write a chapter anew, or a `scene` of it, or the first to the last of a scene's `paragraphs`.

    With `continues`, nothing is replaced: the scene goes on from its end, or from the last of `paragraphs`. `words` is
    the length of what is written, or of each scene of a whole chapter. With several `takes`, none is made current.
    """

    chapter: int
    scene: int | None = None
    paragraphs: tuple[int, int] | None = None
    note: str = ""
    continues: bool = False
    words: int | None = None
    takes: int = 1
