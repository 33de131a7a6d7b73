"""Entities, the facts about them, and the proposals that facts start as."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, cast

from core.story.base import Frozen, fingerprint
from core.story.position import Position
from core.story.relations import APPEARS_IN, RELATIONS, EntityType

Authority = Literal["author", "approved", "pending"]
Told = Literal["narrated", "claimed", "believed", "dreamt"]


class Entity(NamedTuple):
    """One name for something. Two names for one thing are two entities that an ALSO_CALLED fact joins."""

    type: EntityType
    name: str

    @property
    def id(self) -> str:
        return f"{self.type}:{self.name}"

    @classmethod
    def from_id(cls, node_id: str) -> "Entity":
        kind, _, name = node_id.partition(":")
        return cls(cast(EntityType, kind), name)


@dataclass(frozen=True, slots=True)
class Fact:
    """`position` is where the story reveals it. `story_time` and `flashback` say when it is true."""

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

    @property
    def confirmed(self) -> bool:
        return self.authority != "pending"

    @property
    def sentence(self) -> str:
        return RELATIONS[self.relation].wording.format(
            self.subject.name, self.target.name if self.target else self.value
        )


class Claim(NamedTuple):
    """What a model or a rule says that a scene states, before the evidence is weighed. `sentence` counts from 1."""

    subject: str
    relation: str
    object: str
    sentence: int


class Sighting(NamedTuple):
    """A name that a model found in a scene. `same_as` is the known name that it takes it for, if any."""

    name: str
    type: EntityType
    same_as: str = ""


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

    def as_fact(self, chapter: int, authority: Authority) -> Fact:
        return Fact(
            id=self.id,
            subject=Entity(self.entity_type, self.entity_name),
            relation=self.relation_type,
            target=Entity(self.target_type, self.target_entity) if self.target_type and self.target_entity else None,
            value=f"scene {chapter}.{self.scene}" if self.relation_type == APPEARS_IN and self.scene else self.value,
            position=Position(chapter, self.scene),
            authority=authority,
            paragraph=self.paragraph,
            quote=self.evidence_quote,
            flashback=self.flashback,
            story_time=self.story_time,
        )


class Proposal(Statement):
    """A statement found in the text. Its id depends on the scene and what it says, so it survives a new extraction."""

    confidence: float
    reasons: tuple[str, ...]

    def placed(self, chapter_id: int, scene_id: str, **changes: object) -> "Proposal":
        """The same statement in that scene, with the id that reading it there would give it."""
        moved = self.model_copy(update={"chapter_id": chapter_id, **changes})
        value = f"scene {scene_id}" if self.relation_type == APPEARS_IN else self.value
        fact = moved.as_fact(0, "pending")
        said = fingerprint(scene_id, fact.subject.id, fact.relation, fact.target.id if fact.target else value)
        return moved.model_copy(update={"id": said, "value": value})
