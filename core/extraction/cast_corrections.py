"""Correct the cast that rules guessed by what a model read, leaving alone whatever the author has settled."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from core.extraction.scene_cast import appearance_proposals, first_mentions
from core.knowledge import confidence
from core.knowledge.canon import Canon
from core.knowledge.name_index import NameIndex
from core.story.chapter import Chapter
from core.story.facts import Entity, Fact, Proposal
from core.story.plan import Character
from core.story.relations import ALSO_CALLED, APPEARS_IN

NamePair = frozenset[Entity | None]


@dataclass(frozen=True)
class AuthorOverrides:
    """What the author has settled about facts and names, which extraction may not change.

    `judged` has the ids of proposals with a verdict, and `parted` the pairs of names that the author has split.
    `described` have a character sheet of the author's. `people` are those, whoever is in an approved fact, and whoever
    the author has given a type: none is taken for a place.
    """

    judged: frozenset[str]
    parted: frozenset[NamePair]
    people: frozenset[Entity]
    described: frozenset[Entity]

    @classmethod
    def of(cls, canon: Canon, cast: Sequence[Character], *, is_import: bool) -> "AuthorOverrides":
        """Gather them from the author's verdicts and the character sheets.

        An import makes sheets that have only a name. Any other sheet is the author's.
        """
        judged = canon.judged()
        sheets = [sheet for sheet in cast if not (is_import and is_blank_sheet(sheet))]
        described = frozenset(Entity("Character", sheet.name) for sheet in sheets)
        approved = (each.proposal for each in judged if each.status == "approved")
        merges = (each for each in judged if each.proposal.relation_type == ALSO_CALLED)
        settled = canon.entity_decisions().settled
        return cls(
            frozenset(each.proposal.id for each in judged),
            frozenset(name_pair(each.proposal) for each in merges if each.status == "rejected"),
            frozenset(end for found in approved for end in (found.subject, found.target) if end) | described | settled,
            described,
        )

    def is_guess(self, merge: Fact) -> bool:
        """Whether a merge rests on the forms of the names alone."""
        is_found = merge.authority != "author" and merge.id not in self.judged
        return merge.relation == ALSO_CALLED and is_found and not merge.statement


@dataclass
class CastCorrections:
    """What a model overruled or confirmed in the cast that rules guessed.

    `parted` and `joined` are the guessed merges that it denied and confirmed. `retyped` maps each supposed person to
    the place or thing that it really is.
    """

    parted: set[NamePair] = field(default_factory=set)
    joined: set[NamePair] = field(default_factory=set)
    retyped: dict[Entity, Entity] = field(default_factory=dict)

    @property
    def entities(self) -> set[Entity]:
        """Every entity that a correction concerns."""
        return {end for ends in self.parted | self.joined for end in ends if end} | self.retyped.keys()

    def applied(
        self,
        chapter: Chapter,
        proposals: Iterable[Proposal],
        overrides: AuthorOverrides,
        known: Mapping[Entity, Entity],
    ) -> list[Proposal]:
        """Return a chapter's proposals as corrected. `known` has the canonical entity of each name, as guessed."""
        corrected: dict[str, Proposal] = {}
        for found in proposals:
            for each in [found] if found.id in overrides.judged else self._corrected(chapter, found, overrides, known):
                corrected.setdefault(each.id, each)
        return list(corrected.values())

    def sheets(self, cast: Sequence[Character], merged: Mapping[Entity, Entity]) -> tuple[Character, ...]:
        """Return the cast without the blank sheets of what is no person, or is another name for one with a sheet."""
        people = {Entity("Character", sheet.name): sheet for sheet in cast}
        joined = {end for ends in self.joined for end in ends if end}
        doubles = {each for each in joined if merged.get(each, each) != each and merged[each] in people}
        gone = doubles | self.retyped.keys()
        return tuple(sheet for person, sheet in people.items() if person not in gone or not is_blank_sheet(sheet))

    def _corrected(
        self, chapter: Chapter, found: Proposal, overrides: AuthorOverrides, known: Mapping[Entity, Entity]
    ) -> list[Proposal]:
        scene = chapter.scenes[found.scene - 1]
        if overrides.is_guess(found.as_fact()):
            is_settled = name_pair(found) in self.joined and found.confidence < confidence.SURE
            return (
                []
                if is_settled or name_pair(found) in self.parted or name_pair(found) & self.retyped.keys()
                else [found]
            )
        if found.relation_type == APPEARS_IN and (apart := self._parted_from(found.subject)):
            # Rules file each use of an alias under the name that they merged it into.
            root = known.get(found.subject, found.subject)
            forms = {found.subject, *apart, *(each for each in known if known[each] == root)}
            named = first_mentions(scene, NameIndex({each: each for each in forms}))
            others = {self.retyped.get(each, each): at for each, at in named.items() if each in apart}
            stays = [found] if not others or named.keys() - apart else []
            return [
                *(self._retyped(each, scene.id) for each in stays),
                *appearance_proposals(chapter.id, scene, others),
            ]
        return [self._retyped(found, scene.id)]

    def _parted_from(self, entity: Entity) -> Collection[Entity]:
        return {end for ends in self.parted if entity in ends for end in ends if end and end != entity}

    def _retyped(self, found: Proposal, scene_id: str) -> Proposal:
        ends = {"entity_type": found.subject, "target_type": found.target}
        if not (types := {name: self.retyped[end].type for name, end in ends.items() if end and end in self.retyped}):
            return found
        return found.placed(found.chapter_id, scene_id, **types)


def name_pair(merge: Fact | Proposal) -> NamePair:
    """Return the two entities that a merge joins, in no order."""
    return frozenset((merge.subject, merge.target))


def is_blank_sheet(sheet: Character) -> bool:
    """Whether a character sheet has nothing but a name."""
    return sheet == Character(name=sheet.name)
