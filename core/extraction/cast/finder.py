"""Find a book's cast and who is in each scene, and make the proposals that record them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.extraction.cast.flat_text import FlatText
from core.extraction.cast.records import Cast, NameUse
from core.knowledge.confidence import Rating
from core.story.base import fingerprint
from core.story.chapter import Chapter
from core.story.facts import Entity, Proposal
from core.story.relations import ALSO_CALLED, APPEARS_IN

_NAMED = Rating(0.98, "the quote names this person")


@dataclass(frozen=True)
class BookCast:
    """A book's people, their proposals, and who speaks and is present in each scene.

    All names are canonical, and each list has the most prominent first. `proposals` is by chapter id. `speakers` and
    `present` are by scene id, and have every scene.
    """

    cast: list[str]
    proposals: dict[int, list[Proposal]]
    speakers: dict[str, list[str]]
    present: dict[str, list[str]]


def find_cast(chapters: Sequence[Chapter]) -> BookCast:
    """Find a book's cast and who appears where, without a model. The result is deterministic."""
    book = FlatText(chapters)
    cast = _read_cast(book)
    prominence: Counter[str] = Counter()
    speeches: dict[str, Counter[str]] = {scene.id: Counter() for chapter in chapters for scene in chapter.scenes}
    deeds: dict[str, Counter[str]] = {scene: Counter() for scene in speeches}
    for use in cast.uses:
        scene, person = book.paragraphs[use.paragraph].scene.id, cast.heads[use.name]
        prominence[person] += 1
        if use.speaks:
            speeches[scene][person] += 1
        if use.speaks or use.acts:
            deeds[scene][person] += 1
    found: dict[int, dict[str, Proposal]] = {chapter.id: {} for chapter in chapters}
    for proposal in _CastProposals(book, cast).proposals():
        rival = found[proposal.chapter_id].setdefault(proposal.id, proposal)
        if proposal.confidence > rival.confidence:
            found[proposal.chapter_id][proposal.id] = proposal
    return BookCast(
        cast=_ranked(prominence),
        proposals={
            chapter: sorted(proposals.values(), key=lambda proposal: (proposal.scene, proposal.paragraph, proposal.id))
            for chapter, proposals in found.items()
        },
        speakers={scene: _ranked(counts) for scene, counts in speeches.items()},
        present={scene: _ranked(counts) for scene, counts in deeds.items()},
    )


def _read_cast(book: FlatText) -> Cast:
    """Run the finder for the book's language. Only that one is imported, since patterns are slow to compile."""
    if book.unspaced:
        from core.extraction.cast.chinese import find_chinese_cast

        return find_chinese_cast(book)
    from core.extraction.cast.english.pipeline import find_english_cast

    return find_english_cast(book)


def _ranked(counts: Counter[str]) -> list[str]:
    return [name for name, _ in counts.most_common()]


class _CastProposals:
    """Makes the proposals for a cast's appearances and aliases.

    Each goes under the canonical name once the reader can know that, and until then under the name used.
    """

    def __init__(self, book: FlatText, cast: Cast) -> None:
        self._book = book
        self._cast = cast
        self._first = {use.name: use.start for use in reversed(cast.uses)}
        self._first |= {use.name: use.start for use in reversed(cast.uses) if not use.implied}
        self._linked = {
            alias.name: (person.name, max(self._first[person.name], self._first[alias.name], alias.since))
            for person in cast.people
            for alias in person.aliases
        }

    def proposals(self) -> Iterator[Proposal]:
        yield from self._appearances()
        for person in self._cast.people:
            for link in (*person.aliases, *person.maybe):
                at = max(self._first[person.name], self._first[link.name], link.since)
                yield self._proposal(at, person.name, ALSO_CALLED, link.rating, alias=link.name)

    def _appearances(self) -> Iterator[Proposal]:
        earliest: dict[str, dict[str, NameUse]] = defaultdict(dict)
        for use in self._cast.uses:
            earliest[self._book.paragraphs[use.paragraph].scene.id].setdefault(use.name, use)
        for scene, uses in earliest.items():
            people = {self._known_as(use.name, use.start): use for use in reversed(uses.values())}
            for name, use in people.items():
                yield self._proposal(use.start, name, APPEARS_IN, _NAMED, f"scene {scene}")

    def _known_as(self, name: str, at: int) -> str:
        head, since = self._linked.get(name, (name, 0))
        return head if since <= at or self._book.scene_at(since) is self._book.scene_at(at) else name

    def _proposal(
        self, at: int, name: str, relation: str, rating: Rating, value: str | None = None, alias: str | None = None
    ) -> Proposal:
        paragraph = self._book.paragraphs[self._book.index(at)]
        about = Entity("Character", alias).id if alias else value
        return Proposal(
            id=fingerprint(paragraph.scene.id, Entity("Character", name).id, relation, about),
            entity_type="Character",
            entity_name=name,
            relation_type=relation,
            target_type="Character" if alias else None,
            target_entity=alias,
            value=value,
            chapter_id=paragraph.chapter_id,
            scene=paragraph.scene.number,
            paragraph=paragraph.number,
            evidence_quote=self._book.quote(at),
            confidence=rating.confidence,
            reasons=rating.reasons,
        )
