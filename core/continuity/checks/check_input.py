"""Everything that a check may look at."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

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
    dismissed_in_format_1: frozenset[str] = frozenset()
    """The ids of those findings. They all came from quotes, and such a finding keeps its id to stay dismissed."""

    @property
    def judged(self) -> Sequence[Chapter]:
        """The chapters that are being checked."""
        return self.chapters[self.background :]

    def scenes(self) -> Iterator[tuple[Chapter, Scene]]:
        return ((chapter, scene) for chapter in self.chapters for scene in chapter.scenes)

    def chapter(self, number: int) -> Chapter | None:
        """Find a chapter of the run. It looks at few others, since they may be loaded only on demand."""
        index = bisect_left(self.chapters, number, key=lambda chapter: chapter.number)
        return next((each for each in self.chapters[index : index + 1] if each.number == number), None)

    def vouches_for(self, fact: Fact) -> bool:
        """Whether the author stated or approved this fact."""
        return fact.authority == "author" or fact.id in self.approved

    def has(self, place: Location) -> bool:
        """Whether the run has this paragraph."""
        scenes = chapter.scenes if (chapter := self.chapter(place.chapter)) else ()
        return 0 < place.scene <= len(scenes) and 0 < place.paragraph <= len(scenes[place.scene - 1].paragraphs)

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
        quotes, chapter = (quote, *other_quotes), self.chapter(location.chapter)
        key = fingerprint(check_type, chapter and chapter.id, quotes, size=8)
        if about and key not in self.dismissed_in_format_1:
            key = fingerprint(check_type, chapter and chapter.id, about, size=8)
        return Finding(
            id=key,
            check_type=check_type,
            severity=severity,
            location=location,
            message=message,
            evidence=tuple(filter(None, quotes)),
        )
