"""Plot threads: what the story has set up and paid off, and how far it has kept to the planned ones."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from core.story.base import Frozen
from core.story.plan import PlannedThread
from core.story.position import Location

_IN_VIEW = 8


class ThreadMove(Frozen):
    """What one chapter does to a thread, with the quote that shows it."""

    thread: str
    move: Literal["set_up", "advanced", "paid_off"]
    scene: int
    paragraph: int
    quote: str


class ThreadPoint(NamedTuple):
    """A planned clue or reveal, and what has become of it.

    It is `planned` until its chapter is written, and `unread` until a model has looked for it there. The quote shows
    one that is `confirmed`. For one that is `missing`, it marks where that could go.
    """

    kind: Literal["clue", "reveal"]
    chapter: int
    text: str
    state: Literal["planned", "unread", "confirmed", "missing"]
    location: Location | None = None
    quote: str = ""
    is_proved: bool = False
    """Whether a model that passed its test found it missing from this very text."""


class SecretMention(NamedTuple):
    """Words that tell a secret early, that rule it out, or in which `who` learns it."""

    kind: Literal["told", "contradicted", "learned"]
    location: Location
    quote: str
    who: str = ""
    is_proved: bool = False


class Thread(NamedTuple):
    """A plot thread as it stands: where it was set up, when it last moved, and whether it is still open.

    One with no `plan` was only found in the prose. A planned one that has not begun has 0 for its `last_chapter`.
    """

    name: str
    set_up: Location
    quote: str
    last_chapter: int
    is_open: bool
    plan: PlannedThread | None = None
    points: tuple[ThreadPoint, ...] = ()
    mentions: tuple[SecretMention, ...] = ()


def collect_threads(moves: Iterable[tuple[int, ThreadMove]], earlier: Mapping[str, Thread]) -> dict[str, Thread]:
    """Build every thread, by folded name, from the `earlier` ones and further moves, each with its chapter's number.

    A move is ignored if its thread was never set up.
    """
    threads = dict(earlier)
    for chapter, move in moves:
        if known := threads.get(key := move.thread.casefold()):
            threads[key] = known._replace(last_chapter=chapter, is_open=move.move != "paid_off")
        elif move.move == "set_up":
            place = Location(chapter, move.scene, move.paragraph)
            threads[key] = Thread(move.thread, place, move.quote, chapter, is_open=True)
    return threads


def most_pressing(threads: Iterable[Thread]) -> list[Thread]:
    """Choose the open threads for a prompt: of many, those silent longest and those touched last."""
    waiting = sorted((thread for thread in threads if thread.is_open), key=lambda thread: thread.last_chapter)
    return waiting if len(waiting) <= 2 * _IN_VIEW else [*waiting[:_IN_VIEW], *waiting[-_IN_VIEW:]]
