"""Choose what a model is shown of the book to answer a question: all of it, or else what bears on the question."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from core.book.search_chunks import SearchChunk
from core.continuity.answer_request import AnswerRequest, Turn
from core.continuity.author_notes import is_plan
from core.continuity.book_text import BookText
from core.continuity.judge import Judge
from core.continuity.paragraphs import Excerpt, Paragraph, occurrences
from core.continuity.reading_request import Recalled
from core.continuity.recall_earlier import EarlierRecall
from core.continuity.similarity import rank_by_similarity
from core.continuity.token_packing import as_many_as_fit, cut_to_fit
from core.errors import InputError
from core.llm.failures import window_advice
from core.story.plan import PlannedThread, Story
from core.story.position import END, Position
from core.text.paragraphs import paragraphs

_CONVERSATION_SHARE = 0.15
_MOST_CONVERSATION = 8_000
"""Tokens kept for the conversation from its start, so that the book's part of the prompt stays the same as it grows."""
_NOTES_SHARE = 0.2
_RECALL_SHARE = 0.8
_MOST_RECALLED = 24_000
_PIECES = 16
"""A paragraph is cut if it would take more than one part in so many of the room."""
_LABEL_TOKENS = 8
_TURNS_SEARCHED = 2


@dataclass(frozen=True)
class AnswerPlan:
    """Builds the requests about a book as it stood `at` a position, or with None as it is now and is planned."""

    judge: Judge
    book: BookText
    story: Story
    recollection: EarlierRecall
    search: Callable[[str, int], list[SearchChunk]]
    """Finds passages for a query, best first, in the chapters before a number."""
    at: Position | None

    def request(self, asked: str, turns: Sequence[Turn]) -> AnswerRequest:
        """Fill a request with the question, the latest turns, the notes and the prose."""
        size, room, own = self.judge.size, self.judge.room("ask"), self.judge.model.count(asked)
        if own > room // 2:
            advice = window_advice(self.judge.model.client.endpoint)
            raise InputError(f"The question leaves no room for the book in the model's window. Shorten it. {advice}")
        talk = max(own, min(int(_CONVERSATION_SHARE * room), _MOST_CONVERSATION))
        kept, room = as_many_as_fit(turns[::-1], talk - own, self._turn_size)[::-1], room - talk
        sought = [asked, *(text for turn in turns[-_TURNS_SEARCHED:] for text in (turn.question, turn.answer))]

        notes = cut_to_fit(self._notes(), room // _PIECES, self.judge.model.count)
        latest, is_all = self._latest(room)
        notes_room = max(int(_NOTES_SHARE * room), room - sum(map(size, latest)) if is_all else 0)
        stable, late = notes, list[Excerpt]()
        if (notes_size := sum(map(size, notes))) > notes_room:
            ranked = rank_by_similarity(notes, sought, lambda each: f"{each.paragraph.label} {each.text}")
            stable, late = [], as_many_as_fit(ranked, notes_room, size)
        room -= min(notes_size, notes_room)

        recalled = list[Recalled]()
        if has_gaps := not is_all or sum(map(size, latest)) > room:
            recall_room = min(int(_RECALL_SHARE * room), _MOST_RECALLED)
            latest = as_many_as_fit(latest, room - recall_room, size) or latest[:1]
            recalled = self._recalled(sought, latest[-1].paragraph, recall_room)
        left_out = len(notes) - len(stable) - len(late)
        return AnswerRequest(stable, latest[::-1], recalled, late, kept, asked, bool(self.at), has_gaps, left_out)

    def _latest(self, room: int) -> tuple[list[Excerpt], bool]:
        """Take the prose up to the position that fits, latest first, and say whether that is all of it."""
        at, longest, taken = self.at or END, room // _PIECES, list[Excerpt]()
        for chapter in self.book.backwards_from(at.chapter + 1):
            told = (each for each in chapter if each.is_of_earlier_book or each.location[:2] <= at)
            for piece in reversed(cut_to_fit(told, longest, self.judge.model.count)):
                if (room := room - self.judge.size(piece)) < 0:
                    return taken, False
                taken.append(piece)
        return taken, True

    def _notes(self) -> list[Paragraph]:
        """List the author's notes. At a position, the premise and sheets are left out: they may tell what is ahead."""
        if self.at:
            return [note for note, since in self.book.notes.items() if since <= self.at and not is_plan(note)]
        return [*self.book.notes, *(each for each in self._intentions() if each.text)]

    def _intentions(self) -> Iterator[Paragraph]:
        """Yield what the author means to do, each with its file as its place."""
        story = self.story
        yield Paragraph(story.bible.synopsis, label="Plan of the whole book", note="story/bible.yaml")
        for sheet in story.cast:
            yield Paragraph(sheet.want, label=f"Plan: what {sheet.name} wants", note="story/characters.yaml")
            yield Paragraph(sheet.arc, label=f"Plan: the arc of {sheet.name}", note="story/characters.yaml")
        for thread in story.threads:
            yield Paragraph(_thread_plan(thread), label=f"Plan of the thread {thread.name}", note="story/threads.yaml")
        for number, entry in enumerate(story.chapters, 1):
            if entry.id not in self.book.slots:
                yield Paragraph(entry.synopsis, label=f"Plan of unwritten chapter {number}", note="story/outline.yaml")

    def _recalled(self, sought: Sequence[str], start: Paragraph, room: int) -> list[Recalled]:
        """Recall what precedes `start`, in the book's order.

        What a reading would recall takes turns with whole passages, since an answer seldom has the question's words.
        """
        ranked = self.recollection.ranked(self.book, [Excerpt.whole(Paragraph(text)) for text in sought], start)
        queries = dict.fromkeys([sought[0], " ".join(sought)])
        sources = (*(self._passages(query, start) for query in queries), ([each] for each in ranked))
        chosen, longest = list[Recalled](), room // 4
        for each in (each for turn in zip_longest(*sources) for found in turn for each in found or ()):
            size = self._recalled_size(each)
            if size <= longest and not any(each.excerpt.overlaps(other.excerpt) for other in chosen):
                if (room := room - size) < 0:
                    break
                chosen.append(each)
        return sorted(chosen, key=lambda each: each.excerpt.position)

    def _passages(self, query: str, start: Paragraph) -> Iterator[list[Recalled]]:
        """Yield each passage that search finds before `start`, as the parts of its paragraphs."""
        for passage in self.search(query, max(1, start.location.chapter + 1)):
            chapter, scene, first = passage.location
            places = {(chapter, scene, first + n): text for n, text in enumerate(paragraphs(passage.text))}
            own = (each for each in self.book.numbered(chapter) if each.location in places)
            earlier = (each for each in own if each.location < start.location)
            yield [Recalled(part) for each in earlier for part in occurrences(places[each.location], [each])[:1]]

    def _recalled_size(self, recalled: Recalled) -> int:
        return self.judge.model.count(f"{recalled.excerpt.text} {recalled.gloss}") + _LABEL_TOKENS

    def _turn_size(self, turn: Turn) -> int:
        texts = (turn.question, turn.answer, *(each.text for each in turn.citations))
        return sum(self.judge.model.count(text) + _LABEL_TOKENS for text in texts)


def _thread_plan(thread: PlannedThread) -> str:
    lines = (
        thread.truth and f"The secret: {thread.truth}",
        thread.known_to and f"Known from the start to {', '.join(thread.known_to)}.",
        *(f"{each.who} learns it in chapter {each.chapter}." for each in thread.learns),
        *(f"A clue{f' in chapter {each.chapter}' * bool(each.chapter)}: {each.clue}" for each in thread.clues),
        isinstance(thread.reveal, int) and f"It comes out in chapter {thread.reveal}.",
        thread.payoff and f"The pay-off: {thread.payoff}",
    )
    return " ".join(str(line) for line in lines if line)
