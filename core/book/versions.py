"""The record of one version of a chapter."""

from typing import Literal

from core.storage.content import ContentRef
from core.story.base import Frozen
from core.story.threads import ThreadMove

Origin = Literal["draft", "revision", "rewrite", "import", "edit", "rename", "assistant"]


class LengthMiss(Frozen):
    """A scene whose length is too far from its target."""

    scene: int
    length: int
    target: int


class Version(Frozen):
    """One saved state of a chapter.

    `refs` point to its prose and all that was made from it, under their names in the workflow's state.

    An edit puts the summary out of use. Until there is a new one, `former_summary_ref` and `former_scenes_ref` point to
    it and to the prose that it was made from.
    """

    chapter_id: int
    version: int
    origin: Origin
    title: str
    length: int
    errors: int = 0
    length_misses: tuple[LengthMiss, ...] = ()
    threads: tuple[ThreadMove, ...] = ()
    embedding_model: str | None = None
    by_rules: bool = False
    """Whether no model has read it as a whole, as after an import."""
    unread: tuple[str, ...] = ()
    """The ids of the paragraphs that an edit touched, until a model has read them."""
    refs: dict[str, ContentRef]

    @property
    def checksum(self) -> str:
        """The checksum of its file's text."""
        return self.refs["draft_ref"]["checksum"]

    @property
    def stale(self) -> bool:
        """Whether it lacks its summary, or facts that a model would find."""
        return self.by_rules or bool(self.unread) or "summaries_ref" not in self.refs

    @property
    def awaits_reading(self) -> bool:
        """Whether it is stale because of an edit, and not because it was imported."""
        return bool(self.unread) or (self.stale and not self.by_rules)
