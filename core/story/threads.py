"""Plot threads: what the story has set up, and what it has paid off."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from core.story.base import Frozen
from core.story.position import Location

_IN_VIEW = 8


class ThreadMove(Frozen):
    """What one chapter does to a thread, with the quote that shows it."""

    thread: str
    move: Literal["set_up", "advanced", "paid_off"]
    scene: int
    paragraph: int
    quote: str


@dataclass(frozen=True)
class Thread:
    name: str
    set_up: Location
    quote: str
    last_chapter: int
    is_open: bool


def ledger(moves: Iterable[tuple[int, ThreadMove]]) -> list[Thread]:
    """Every thread, from moves in telling order with their chapters' numbers. A move without a set-up is ignored."""
    threads: dict[str, Thread] = {}
    for chapter, move in moves:
        key, is_open = move.thread.casefold(), move.move != "paid_off"
        if known := threads.get(key):
            threads[key] = Thread(known.name, known.set_up, known.quote, chapter, is_open)
        elif move.move == "set_up":
            threads[key] = Thread(move.thread, Location(chapter, move.scene, move.paragraph), move.quote, chapter, True)
    return list(threads.values())


def most_pressing(threads: Iterable[Thread]) -> list[Thread]:
    """The open threads that a prompt has room for: of many, those silent longest and those touched last."""
    waiting = sorted((thread for thread in threads if thread.is_open), key=lambda thread: thread.last_chapter)
    return waiting if len(waiting) <= 2 * _IN_VIEW else [*waiting[:_IN_VIEW], *waiting[-_IN_VIEW:]]
