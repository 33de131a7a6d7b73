"""A merge conflict as the author is told of it, with two sides that never read alike."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from core.advice import advice
from core.story.plan import Story
from core.text.paragraphs import one_line
from core.text.printable import printable

_LONGEST_SHOWN = 200
_LEAD = 40


@dataclass(frozen=True)
class Side:
    """One copy's side of a conflict. `keep` makes it the book's, or returns the plan that has it."""

    text: str
    keep: Callable[[], Story | None]


@dataclass(frozen=True)
class MergeConflict:
    """Something that two copies changed in different ways.

    If it is in one of the author's files, that is `path`, and `checksums` are those of the sides' texts.
    """

    id: str
    kind: str
    about: str
    sides: Sequence[Side] = ()
    path: str | None = None
    checksums: Sequence[str] = ()
    texts: Sequence[str] = ()
    """Each side in full, if the conflict is over one text."""

    def __str__(self) -> str:
        remedy = advice(
            " ".join(
                f"`saga conflicts {self.id} --keep {n}` keeps {side.text}." for n, side in enumerate(self.sides, 1)
            ),
            "Keep one side under Book, in Conflicts.",
        )
        return printable(f"{self.about} {remedy}")

    def report(self) -> dict[str, Any]:
        sides = [printable(side.text) for side in self.sides]
        named = {"id": self.id, "kind": self.kind, "about": printable(self.about), "path": self.path}
        return named | {"sides": sides, "message": str(self)}


def in_book(is_current: bool) -> str:
    """Mark the side that the book has now."""
    return " (now in the book)" if is_current else ""


def shown(value: object, other: object = None) -> str:
    """Quote a value. Of a long one, that is the stretch where it first differs from the `other` side's."""
    if value is None:
        return "nothing"
    text, rival = (one_line(each) if isinstance(each, str) else repr(each) for each in (value, other))
    start = 0
    if other is not None and max(len(text), len(rival)) > _LONGEST_SHOWN:
        differing = (place for place, letter in enumerate(text) if letter != rival[place : place + 1])
        start = max(0, next(differing, len(text)) - _LEAD)
        start = start and (text.find(" ", start, start + _LEAD) + 1 or start)
    end = start + _LONGEST_SHOWN
    words = "…" * (start > 0) + text[start:end] + "…" * (end < len(text))
    return repr(words) if isinstance(value, str) else words


def lore_side(own: Mapping[str, Any] | None, other: Mapping[str, Any] | None) -> str:
    """Describe a lore entry by the fields in which it differs from the other side's."""
    if not own:
        return "it removed"
    names = [name for name in own if own[name] != other.get(name)] if other else ["content_md"]
    fields = (f"{name.removesuffix('_md')} {shown(own[name], (other or {}).get(name))}" for name in names)
    return f"the one with {', '.join(fields)}"
