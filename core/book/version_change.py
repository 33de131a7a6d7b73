"""Compare the book's accepted versions with former ones, so that a report on a change loads only what differs."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import zip_longest
from typing import overload

from core.book.chapters import Chapters
from core.book.versions import Version
from core.story.chapter import Chapter

Numbered = tuple[int, Version]
"""A chapter's number, and a version of it."""


@dataclass(frozen=True)
class VersionChange:
    """The written chapters in order, as they are and as they were."""

    now: Sequence[Numbered]
    was: Sequence[Numbered]

    @classmethod
    def since(cls, chapters: Chapters, before: Sequence[Version]) -> "VersionChange":
        return cls(chapters.numbered(), list(enumerate(before, 1)))

    @cached_property
    def entered(self) -> list[Numbered]:
        """The versions that are new in the book."""
        return _without(self.now, self.was)

    @cached_property
    def left(self) -> list[Numbered]:
        """The versions that are no longer in the book."""
        return _without(self.was, self.now)

    @cached_property
    def keeps_order(self) -> bool:
        """Whether no chapter came, went or moved."""
        return [each.chapter_id for _, each in self.now] == [each.chapter_id for _, each in self.was]

    @cached_property
    def first(self) -> int:
        """The number of the first chapter that differs, or 0."""
        pairs = zip_longest(self.now, self.was[: len(self.now)])
        return next((new[0] for new, old in pairs if not old or _key(new[1]) != _key(old[1])), 0)


class LazyChapters(Sequence[Chapter]):
    """Chapters that are each loaded when first asked for."""

    def __init__(self, chapters: Chapters, versions: Sequence[Numbered]) -> None:
        self._indexes = range(len(versions))
        self._load = cache(lambda index: chapters.read(versions[index][1], versions[index][0]))

    def __len__(self) -> int:
        return len(self._indexes)

    @overload
    def __getitem__(self, index: int) -> Chapter: ...
    @overload
    def __getitem__(self, index: slice) -> list[Chapter]: ...
    def __getitem__(self, index: int | slice) -> Chapter | list[Chapter]:
        wanted = self._indexes[index]
        return self._load(wanted) if isinstance(wanted, int) else [self._load(each) for each in wanted]


def _without(versions: Sequence[Numbered], others: Sequence[Numbered]) -> list[Numbered]:
    known = {_key(version) for _, version in others}
    return [each for each in versions if _key(each[1]) not in known]


def _key(version: Version) -> tuple[int, int]:
    return version.chapter_id, version.version
