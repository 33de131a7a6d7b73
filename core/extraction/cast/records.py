"""The types that each language's cast finder returns: the uses of names, and the people behind them."""

from dataclasses import dataclass, field
from functools import cached_property

from core.knowledge.confidence import Rating

NARRATOR = "the narrator"
"""Stands for the narration's "I", and is its name in the cast when nobody gives it another."""


@dataclass(slots=True)
class NameUse:
    """One occurrence of a name. `paragraph` is an index into `FlatText.paragraphs`.

    An `implied` use does not spell the name: it is the narrator's "I", or a shared name settled by its scene.
    """

    name: str
    start: int
    end: int
    paragraph: int
    spoken: bool = False
    speaks: bool = False
    acts: bool = False
    addressed: bool = False
    implied: bool = False


@dataclass(frozen=True)
class NameLink:
    """Another name for a person, and how sure that is.

    `since` is the offset at which the text lets a reader know, if the name alone does not.
    """

    name: str
    rating: Rating
    since: int = 0


@dataclass
class CastMember:
    """A person and their names. `aliases` are confirmed. `maybe` names other members who could be this one."""

    name: str
    aliases: list[NameLink] = field(default_factory=list)
    maybe: list[NameLink] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        return [self.name, *(alias.name for alias in self.aliases)]


@dataclass(frozen=True)
class Cast:
    """A book's people, and every use of their names in the order of the text."""

    people: list[CastMember]
    uses: list[NameUse]

    @cached_property
    def heads(self) -> dict[str, str]:
        """The canonical name for each name."""
        return {name: person.name for person in self.people for name in person.names}
