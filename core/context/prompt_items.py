"""Word each kind of material for a prompt."""

from collections.abc import Sequence
from functools import lru_cache

from core.book.search_chunks import SearchChunk
from core.context.pack import Item
from core.story.chapter import SCENE_BREAK, Chapter
from core.story.facts import Fact
from core.story.lore import PublicLore
from core.story.plan import Bible, Character, Story
from core.story.threads import Thread
from core.text.paragraphs import paragraphs, sentences

_SENTENCES_A_PIECE = 6
_ALWAYS = ("style", "point_of_view", "tense")
_IF_ROOM = ("genre", "premise", "world_rules", "previously")
"""The synopsis tells the ending, so a scene sees it only if the author locks it."""


def bible_items(bible: Bible) -> list[Item]:
    items = []
    for name in dict.fromkeys([*_ALWAYS, *bible.locked, *_IF_ROOM]):
        required, label = name in _ALWAYS or name in bible.locked, name.replace("_", " ")
        if name == "world_rules":
            items += [Item("a world rule", f"A rule of this world: {rule}", required) for rule in bible.world_rules]
        elif value := getattr(bible, name):
            items.append(Item(f"the {label}", f"{label.capitalize()}: {value}", required))
    return items


def voice_items(bible: Bible) -> list[Item]:
    """Word the author's sample. A long paragraph is taken in pieces, so that some of it fits any window."""
    blocks = (sentences(block) for block in paragraphs(bible.voice_sample))
    pieces = (
        told[start : start + _SENTENCES_A_PIECE] for told in blocks for start in range(0, len(told), _SENTENCES_A_PIECE)
    )
    return [Item("the sample of your voice", " ".join(piece)) for piece in pieces]


def direction_items(story: Story, chapter: int) -> list[Item]:
    return [Item(f"the note “{note[:40]}”", f"- {note}", required=True) for note in story.direction(chapter)]


def sheet_item(name: str, aliases: Sequence[str], sheet: Character | None) -> Item:
    """Word a character sheet, never with the arc, which tells what is to come."""
    heading = f"{name} (also called {', '.join(aliases)})" if aliases else name
    parts = (
        (sheet.description, sheet.voice and f"Speech: {sheet.voice}", sheet.want and f"Wants: {sheet.want}")
        if sheet
        else ()
    )
    text = " ".join(filter(None, [f"- {heading}.", *parts]))
    return Item(f"the sheet of {name}", text, order=(0,), may_tell=bool(aliases))


def fact_item(fact: Fact) -> Item:
    marks = ("in the past" if fact.flashback else "", "" if fact.confirmed else "unconfirmed")
    note = f" ({', '.join(filter(None, marks))})" if any(marks) else ""
    text, is_own = f"- {fact.sentence}{note}.", fact.authority == "author"
    return Item(fact.sentence, text, order=(1, *fact.position), may_tell=is_own, evidence=fact.quote)


def thread_item(thread: Thread) -> Item:
    return Item(
        thread.name, f"- An open thread, last touched in chapter {thread.last_chapter}: {thread.name}", order=(2,)
    )


def lore_item(entry: PublicLore, place: int) -> Item:
    return Item(entry.title, f"{entry.title}: {entry.content_md}".rstrip(": "), entry.locked, (place,), may_tell=True)


def passage_item(passage: SearchChunk) -> Item:
    return Item(
        str(passage.location), f"[Chapter {passage.location.chapter}] {passage.text}", order=tuple(passage.location)
    )


@lru_cache(maxsize=16)
def paragraph_items(chapter: Chapter) -> Sequence[Item]:
    items = []
    for place, text in chapter.paragraphs():
        opening = "" if place.paragraph > 1 else SCENE_BREAK if place.scene > 1 else f"[Chapter {chapter.number}]"
        items.append(Item(str(place), f"{opening}\n\n{text}".lstrip(), order=tuple(place)))
    return items
