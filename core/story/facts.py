"""Entities, the facts about them, and the proposals that facts start as."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from operator import not_
from typing import Any, Literal, NamedTuple, cast

from pydantic import Field

from core.story.base import Frozen, fingerprint
from core.story.position import Position
from core.story.relations import APPEARS_IN, FREE, KNOWS_ABOUT, NAMING, RELATIONS, REPORTED, EntityType, describe_fact

Authority = Literal["author", "approved", "pending"]
Told = Literal["narrated", "claimed", "believed", "dreamt"]

_WEIGHED_BY_RULES = "the types fit"
"""A book of format 1 has this among the reasons of every fact, and no later one has it."""


class Entity(NamedTuple):
    """One name for a person, place or thing. Two names for one thing are two entities, joined by ALSO_CALLED."""

    type: EntityType
    name: str

    @property
    def id(self) -> str:
        return f"{self.type}:{self.name}"

    @classmethod
    def from_id(cls, node_id: str) -> "Entity":
        kind, _, name = node_id.partition(":")
        return cls(cast(EntityType, kind), name)


@dataclass(frozen=True)
class Fact:
    """Something that the canon holds about an entity, with the quote that it comes from.

    `position` is where the story reveals it. `story_time` and `flashback` say when it is true.

    `statement` is the fact in the model's words. `told_by` is who claims, believes or dreams it. `ends` has the keys of
    the earlier facts that it ends. It is `by_rules` if an earlier release derived it from the wording of its quote, and
    the author has not approved it.
    """

    id: str
    subject: Entity
    relation: str
    target: Entity | None
    value: str | None
    position: Position
    authority: Authority = "author"
    paragraph: int = 0
    quote: str = ""
    flashback: bool = False
    story_time: str = ""
    told: Told = "narrated"
    told_by: str = ""
    statement: str = ""
    ends: tuple[str, ...] = ()
    key: str = ""
    by_rules: bool = False

    def __hash__(self) -> int:
        return hash(self.id)

    @cached_property
    def filed_under(self) -> str:
        """The relation that the graph indexes it by: its own if that is well known, or else FREE or REPORTED."""
        return REPORTED if self.told != "narrated" else self.relation if self.relation in RELATIONS else FREE

    @property
    def confirmed(self) -> bool:
        """Whether the author stated it, or it was approved and is not `by_rules`."""
        return self.authority != "pending" and not self.by_rules

    @property
    def narrated(self) -> bool:
        return self.told == "narrated"

    @property
    def sentence(self) -> str:
        """The fact in words, with how it is told unless that is by the narration."""
        other = self.target.name if self.target else self.value or ""
        said = self.statement or describe_fact(self.relation, self.subject.name, other)
        if self.narrated:
            return said
        return f"{said} ({self.told} by {self.told_by})" if self.told_by else f"{said} (only {self.told})"

    @property
    def is_worded(self) -> bool:
        """Whether only its statement tells it from other facts with the same relation and ends."""
        return bool(self.statement) and (self.relation not in RELATIONS or self.relation == KNOWS_ABOUT)

    @property
    def gist(self) -> tuple[str | None, ...]:
        """The parts that identify what it says, regardless of where it is said."""
        plain = (self.subject.id, self.relation, self.target.id if self.target else self.value)
        worded = (*plain, self.statement) if self.is_worded else plain
        return worded if self.told == "narrated" else (*worded, self.told, self.told_by)

    def keyed(self) -> str:
        """Return the key by which a later fact's `ends` names it.

        The key is a hash of its gist as first found, so it survives a move or a rename.
        """
        return self.key or self._key_of_gist

    @cached_property
    def _key_of_gist(self) -> str:
        return fingerprint(*self.gist)


class Claim(NamedTuple):
    """A fact as a model gave it, before code has located its quote and resolved its names.

    `ends` has the keys of known facts. `ends_quoted` has the earlier words that told what it ends, where the model was
    shown prose whose facts were not known yet.
    """

    quote: str
    statement: str
    subject: str
    relation: str
    other: str = ""
    value: str = ""
    told: Told = "narrated"
    told_by: str = ""
    ends: tuple[str, ...] = ()
    ends_quoted: tuple[str, ...] = ()


class Sighting(NamedTuple):
    """Someone or something that a model found in a scene.

    `same_as` is the known name that it takes it for. `called` is what the scene calls it, if not by name.
    """

    name: str
    type: EntityType
    same_as: str = ""
    called: str = ""


class Statement(Frozen):
    """A fact as it is stored. It names its chapter by id, so it follows the chapter wherever that is moved."""

    id: str
    entity_type: EntityType
    entity_name: str
    relation_type: str
    target_type: EntityType | None = None
    target_entity: str | None = None
    value: str | None = None
    chapter_id: int
    scene: int
    paragraph: int = 0
    evidence_quote: str = ""
    flashback: bool = False
    story_time: str = ""
    statement: str = ""
    told: Told = "narrated"
    told_by: str = ""
    ends: tuple[str, ...] = ()
    key: str = ""
    source: str = Field("", exclude_if=not_)
    """For a fact that was carried over from an earlier book: where that book tells it."""

    @property
    def subject(self) -> Entity:
        return Entity(self.entity_type, self.entity_name)

    @property
    def target(self) -> Entity | None:
        return Entity(self.target_type, self.target_entity) if self.target_type and self.target_entity else None

    def as_fact(self, chapter: int = 0, authority: Authority = "pending", *, by_rules: bool = False) -> Fact:
        """Convert it to a `Fact`, given its chapter's present number."""
        return Fact(
            id=self.id,
            subject=self.subject,
            relation=self.relation_type,
            target=self.target,
            value=f"scene {chapter}.{self.scene}" if self.relation_type == APPEARS_IN and self.scene else self.value,
            position=Position(chapter, self.scene),
            authority=authority,
            paragraph=self.paragraph,
            quote=self.evidence_quote,
            flashback=self.flashback,
            story_time=self.story_time,
            told=self.told,
            told_by=self.told_by,
            statement=self.statement,
            ends=self.ends,
            key=self.key,
            by_rules=by_rules,
        )


class Proposal(Statement):
    """A statement found in the text. Its id depends on the scene and what it says, so it survives a new extraction."""

    confidence: float
    reasons: tuple[str, ...]

    @property
    def by_rules(self) -> bool:
        """Whether an earlier release derived it from the wording of its quote."""
        return _WEIGHED_BY_RULES in self.reasons and self.relation_type not in NAMING

    def placed(self, chapter_id: int, scene_id: str, **changes: object) -> "Proposal":
        """Return a copy in that scene, with the id that extracting it there would give it."""
        moved = self.model_copy(update={"chapter_id": chapter_id, **changes})
        if self.relation_type != APPEARS_IN:
            return moved.model_copy(update={"id": fingerprint(scene_id, *moved.as_fact().gist)})
        value = f"scene {scene_id}"
        return moved.model_copy(
            update={"id": fingerprint(scene_id, moved.subject.id, APPEARS_IN, value), "value": value}
        )


def best_proposals(*readings: Iterable[Proposal]) -> list[Proposal]:
    """Merge lists of proposals into one in telling order, without duplicates.

    Of duplicates, a model's is kept before a rule's, and then the one with the best evidence.
    """
    everything = (proposal for reading in readings for proposal in reading)
    best = {found.id: found for found in sorted(everything, key=_merit)}
    return sorted(best.values(), key=lambda proposal: (proposal.scene, proposal.paragraph, proposal.id))


def named_entities(proposals: Iterable[Mapping[str, Any]]) -> list[dict[str, str]]:
    """List who and what appears in these stored proposals, in the form that is stored beside them."""
    present = {(each["entity_name"], each["entity_type"]) for each in proposals if each["relation_type"] == APPEARS_IN}
    return [{"name": name, "type": kind} for name, kind in sorted(present)]


def _merit(found: Proposal) -> tuple[bool, float, int]:
    """Rank duplicates of a proposal. Of appearances, the first mention in the scene is best."""
    return bool(found.statement), found.confidence, -found.paragraph * (found.relation_type == APPEARS_IN)
