"""Everything that a check may look at."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.knowledge.graph import GraphService
from core.knowledge.names import Names
from core.knowledge.validity import telling_order
from core.story.base import fingerprint
from core.story.chapter import Chapter
from core.story.facts import Fact
from core.story.findings import Finding, Severity
from core.story.plan import Bible
from core.story.position import Location, Position
from core.story.relations import DESCRIBING


@dataclass(frozen=True)
class Reading:
    """`facts` are in telling order: the canon from before the chapter, then what the chapter itself says."""

    chapter: Chapter
    bible: Bible
    names: Names
    facts: Sequence[Fact]

    def finding(self, check_type: str, severity: Severity, location: Location, message: str, *quotes: str) -> Finding:
        """Its id comes from the chapter's id and the quotes, so edits elsewhere leave it the same."""
        return Finding(
            id=fingerprint(check_type, self.chapter.id, quotes, size=8),
            check_type=check_type,
            severity=severity,
            location=location,
            message=message,
            evidence=tuple(filter(None, quotes)),
        )


def read_chapter(chapter: Chapter, bible: Bible, graph: GraphService, own_facts: Sequence[Fact]) -> Reading:
    """The graph is read as it stood before the chapter, so a draft is never checked against itself."""
    at = Position(chapter.number, 0)
    present = [name for scene in chapter.scenes if scene.card for name in scene.card.characters]
    known = graph.get_names("\n\n".join(scene.text for scene in chapter.scenes), at, present)
    names = known.extended(own_facts)
    earlier = graph.get_history(known.identities.keys(), DESCRIBING, at)
    return Reading(chapter, bible, names, [*earlier, *sorted(own_facts, key=telling_order)])
