"""Choose which side of each cause gives way, and have a model rewrite those paragraphs as little as it can."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from core.continuity.book_text import BookText
from core.continuity.conflicts import OpenConflict
from core.continuity.paragraphs import Excerpt, Paragraph
from core.continuity.parallel import map_in_parallel
from core.continuity.token_packing import in_batches
from core.llm.messages import Question
from core.llm.model import Model
from core.llm.reply_schemas import any_number_of, shape
from core.story.chapter import split_chapter
from core.text.diff import keep_typing
from core.text.paragraphs import one_line, paragraphs
from core.text.printable import printable

MENDS = shape("Mends", paragraphs=any_number_of(shape("Mend", number=int, text=str)))
_MOST_IN_A_REQUEST = 6_000
_NEIGHBOUR = 200
_ADDED = 250


class Fault(NamedTuple):
    """What is wrong in a paragraph. `truth` is what it must agree with, or what was `taken_out` of the book."""

    finding: str
    cause: str
    reason: str
    wrong: str
    truth: str = ""
    taken_out: bool = False
    remedy: str | None = None
    """As in a `Finding`. What is to be added is the `truth`."""


@dataclass(frozen=True)
class ToMend:
    """A paragraph with its faults and its neighbours."""

    paragraph: Paragraph
    faults: Sequence[Fault]
    before: str
    after: str
    keep: Sequence[str] = ()
    """The words in it that show a planned clue."""
    hidden: tuple[str, ...] = ()
    """The truths that its reviser must not learn. It shares a request only with paragraphs that have the same."""

    @classmethod
    def in_book(cls, book: BookText, paragraph: Paragraph, faults: Sequence[Fault]) -> "ToMend":
        scene = [each for each in book.chapter(paragraph.chapter_id) if each.location[:2] == paragraph.location[:2]]
        texts, index = ["", *(one_line(each.text) for each in scene), ""], paragraph.location.paragraph
        return cls(paragraph, faults, texts[index - 1][-_NEIGHBOUR:], texts[index + 1][:_NEIGHBOUR])


def sides(conflict: OpenConflict, swapped: Collection[str]) -> tuple[Excerpt | None, Excerpt | None]:
    """Return the side that is true, and the one that gives way.

    None stands for words that an edit took out. The author's edit is true, or else what came first, unless the cause is
    among the `swapped`.
    """
    keeps_here = conflict.record.keeps_here != (conflict.record.cause in swapped)
    return (conflict.here, conflict.there) if keeps_here else (conflict.there, conflict.here)


def questions(model: Model, language: str, wanted: Sequence[ToMend], task: str) -> list[tuple[Question, list[ToMend]]]:
    """Build the requests. Paragraphs with one cause go together, so that they are mended alike."""
    system = model.prompts.render(f"continuity/{task}_system", language=language)

    def asked(some: Sequence[ToMend]) -> str:
        return model.prompts.render("continuity/mend", paragraphs=[replace(each, hidden=()) for each in some])

    def reply_tokens(each: ToMend) -> int:
        return 2 * model.count(each.paragraph.text) + 40 + _ADDED * sum(one.remedy == "add" for one in each.faults)

    room = min(_MOST_IN_A_REQUEST, (model.window - model.count(system)) // 3)
    in_order = sorted(wanted, key=lambda each: (each.faults[0].cause, each.paragraph.location))
    return [
        (Question("mend", system, asked(some), sum(map(reply_tokens, some))), some)
        for hidden in dict.fromkeys(each.hidden for each in in_order)
        for some in in_batches((e for e in in_order if e.hidden == hidden), room, lambda e: model.count(asked([e])))
    ]


def mended(model: Model, asked: Sequence[tuple[Question, list[ToMend]]], parallel: int) -> Iterator[tuple[ToMend, str]]:
    """Ask, and yield each paragraph with its new text, if that differs and is still one paragraph."""
    for index, reply in map_in_parallel(asked, lambda job: model.data(job[0], MENDS), parallel):
        texts = {each["number"]: printable(each["text"]).strip() for each in reply["paragraphs"]}
        for number, each in enumerate(asked[index][1], 1):
            new = keep_typing(each.paragraph.text, texts.get(number, ""))
            is_prose = len(paragraphs(new)) == 1 and split_chapter(f"# Title\n\n{new}")[1] == [new]
            if is_prose and one_line(new) != one_line(each.paragraph.text):
                yield each, new
