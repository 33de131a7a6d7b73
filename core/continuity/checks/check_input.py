"""Everything that a check may look at."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from core.knowledge.name_index import NameIndex
from core.story.base import fingerprint
from core.story.chapter import Chapter, Scene
from core.story.facts import Fact
from core.story.findings import Finding, Severity
from core.story.plan import Bible
from core.story.position import Location
from core.story.threads import Thread


@dataclass(frozen=True)
class CheckInput:
    """A run of consecutive chapters: the whole book, or a draft and the few chapters before it.

    `facts` are in telling order, ended ones included: those from before the run, then the run's own. `names` resolves
    the names in the run. `ends_book` if its last chapter is the last that the book will have.
    """

    chapters: Sequence[Chapter]
    bible: Bible
    names: NameIndex
    facts: Sequence[Fact]
    threads: Sequence[Thread] = ()
    ends_book: bool = False
    background: int = 0
    """The number of leading chapters that are not being checked, and are only there for comparison."""
    approved: frozenset[str] = frozenset()
    """The ids of the facts that the author approved by hand."""
    disputed: frozenset[str] = frozenset()
    """The ids of the facts that wait for review only because an approved fact says otherwise."""

    @property
    def judged(self) -> Sequence[Chapter]:
        """The chapters that are being checked."""
        return self.chapters[self.background :]

    def scenes(self) -> Iterator[tuple[Chapter, Scene]]:
        return ((chapter, scene) for chapter in self.chapters for scene in chapter.scenes)

    def vouches_for(self, fact: Fact) -> bool:
        """Whether the author stated or approved this fact."""
        return fact.authority == "author" or fact.id in self.approved

    def has(self, place: Location) -> bool:
        """Whether the run has this paragraph."""
        return 0 < place.paragraph <= self._sizes.get(place[:2], 0)

    def finding(
        self,
        check_type: str,
        severity: Severity,
        location: Location,
        message: str,
        quote: str,
        *other_quotes: str,
        about: Sequence[object] = (),
    ) -> Finding:
        """Make a finding. `quote` has the words at `location`, which a fix replaces.

        Its id comes from its chapter and its quotes, so other edits leave it alone. Give what it is `about`, such as a
        date, and the id comes from that instead, and outlasts a rewording of the quotes too.
        """
        quotes = (quote, *other_quotes)
        return Finding(
            id=fingerprint(check_type, self._ids.get(location.chapter), about or quotes, size=8),
            check_type=check_type,
            severity=severity,
            location=location,
            message=message,
            evidence=tuple(filter(None, quotes)),
        )

    @cached_property
    def _sizes(self) -> dict[tuple[int, int], int]:
        return {(chapter.number, scene.number): len(scene.paragraphs) for chapter, scene in self.scenes()}

    @cached_property
    def _ids(self) -> dict[int, int]:
        return {chapter.number: chapter.id for chapter in self.chapters}
