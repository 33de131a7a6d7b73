"""Plan the requests that read one chapter against what came before it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

from core.continuity.book_text import BookText
from core.continuity.judge import Judge
from core.continuity.paragraphs import Excerpt, Paragraph
from core.continuity.reading_request import ReadingRequest, Recalled
from core.continuity.recall_earlier import EarlierRecall
from core.continuity.similarity import rank_by_similarity
from core.continuity.thread_reading import ThreadQuestions
from core.continuity.token_packing import CountedProse, as_many_as_fit, cut_to_fit, halved, in_batches
from core.llm.messages import Reuse
from core.story.position import START
from core.text.paragraphs import sentences
from core.text.quotes import letters

_NOTES_SHARE = 0.12
_PART_SHARE = 0.36
_RECALL_SHARE = 0.56
_MOST_RECALLED = 24_000
_MOST_ROUNDS = 3
"""A small window holds so little of the past that each part is asked about up to so many times, with more of it."""
_FOCUS_TOKENS = 30
_RECALLED_LABEL = 6


class RequestSize(NamedTuple):
    """A prompt's tokens. The `stable` ones also begin later prompts whose prose has the same `opening` paragraph."""

    tokens: int
    stable: int = 0
    opening: tuple[int, int, int] | None = None


@dataclass(frozen=True)
class ReadingPlan:
    """How the chapter `text` is read: in one request if all before it fits, and otherwise in parts.

    `notes` are the author's, less what is stale. With `focus`, only those paragraphs are asked about.
    """

    judge: Judge
    book: BookText
    notes: Sequence[tuple[Excerpt, int]]
    """Each with the chapter from which it holds."""
    text: Sequence[Paragraph]
    recollection: EarlierRecall
    thorough: bool = False
    focus: Sequence[Paragraph] = ()
    threads: ThreadQuestions | None = None

    @property
    def number(self) -> int:
        return self.text[0].location.chapter

    @property
    def is_whole(self) -> bool:
        """Whether every paragraph meets all the prose before it."""
        return self.thorough or self.fits or self._is_short

    @cached_property
    def fits(self) -> bool:
        """Whether one request holds it with all before it."""
        return self._earlier[1] and self._earlier_tokens + self._own_tokens <= self._room

    @property
    def opening(self) -> int:
        """The chapter that the requests begin with. Those that share it are sent in turn, for the server's cache."""
        return 1 if self.fits else self.number if self.is_whole else self._first_verbatim

    def requests(self) -> list[ReadingRequest]:
        """Build the requests. The first that has the whole chapter also asks about its threads."""
        requests = self._requests()
        if self.threads is None:
            return requests
        asking = next((each for each in requests if self._thread_tokens and list(each.text) == self._own), None)
        return [replace(each, threads=self.threads if each is asking else ThreadQuestions()) for each in requests]

    def _requests(self) -> list[ReadingRequest]:
        stable, late, left_out = self._notes
        base, left_out = ReadingRequest(notes=stable, late_notes=late), left_out if self.thorough else []
        if self.fits and not left_out:
            earlier = [each for chapter in self._earlier[0][::-1] for each in chapter.excerpts]
            return [replace(base, earlier=earlier, text=self._own, focus=self._focus)]
        parts = in_batches(self._own, self._part_room, self.judge.size)
        requests, done = list[ReadingRequest](), list[Excerpt]()
        for part in parts:
            own = {piece.paragraph for piece in part}
            if not self.focus or not own.isdisjoint(self.focus):
                asked = replace(base, text=part, focus=[each for each in self._focus if each in own], has_gaps=True)
                requests += self._against_all(asked, done, left_out) if self.is_whole else self._recalling(asked, done)
            done += part
        return requests

    def reuse(self, request: ReadingRequest, rest: Sequence[ReadingRequest], chapters: Reuse) -> Reuse:
        """Count the later requests that will open as this one does: among the `rest`, and for the next `chapters`."""
        alike = sum(other.earlier[: len(request.earlier)] == request.earlier for other in rest)
        if self.fits:
            own = self._own_tokens
            most = (self._room - self._earlier_tokens - own) // own
        elif self.is_whole:
            most = max(chapters.certain, chapters.possible)
        elif request.earlier and request.earlier[0].paragraph.location == (self._first_verbatim, 1, 1):
            most = self._first_verbatim + self._chapters_fitting - self.number
        else:
            most = 0
        certain, possible = (min(count, most) for count in (chapters.certain, chapters.possible))
        return Reuse(alike + certain, alike + possible, chapters.lasting and possible > 0)

    def sizes(self) -> list[RequestSize]:
        """Estimate its requests, without the search that making them needs."""
        own, fixed = self._own_tokens, self.judge.prompt_tokens - self._room
        if self.fits:
            return [RequestSize(fixed + self._earlier_tokens + own, fixed + self._earlier_tokens + own, (1, 1, 1))]
        if self.is_whole:
            blocks = ((each, fixed + self._tokens(each.earlier)) for each in self.requests())
            return [
                RequestSize(stable + self._tokens(each.text), stable, (each.earlier or each.text)[0].paragraph.location)
                for each, stable in blocks
            ]
        calls = -(-own // self._part_room) * self._rounds
        if calls > 1 or self._first_verbatim >= self.number:
            return [RequestSize(self.judge.prompt_tokens)] * calls
        stable = fixed + sum(each.tokens for each in self._earlier[0][: self.number - self._first_verbatim])
        return [RequestSize(stable + self._recall_room + own, stable, (self._first_verbatim, 1, 1))]

    def _against_all(
        self, request: ReadingRequest, done: Sequence[Excerpt], notes: Sequence[Excerpt]
    ) -> Iterator[ReadingRequest]:
        chapters = list(self.book.backwards_from(self.number))[::-1]
        before = [*notes, *(each for chapter in chapters for each in self._pieces(chapter)), *done]
        for block in in_batches(before, self._room - self._part_room, self.judge.size) or [[]]:
            yield replace(request, earlier=block)

    def _recalling(self, request: ReadingRequest, done: Sequence[Excerpt]) -> Iterator[ReadingRequest]:
        """Fill requests with the latest prose whole, and from before it what facts and search bring."""
        chapters = [e for e in self._earlier[0] if e.excerpts[0].paragraph.location.chapter >= self._first_verbatim]
        latest = chapters or [self._counted(self._pieces(next(self.book.backwards_from(self.number), ())))]
        room = self._room - self._tokens(request.text)
        earlier, _, tokens = CountedProse.joined([*latest[::-1], self._counted(done)]).ending(room - self._recall_room)
        start, room = (earlier or request.text)[0].paragraph, min(room - tokens, _MOST_RECALLED)
        sized = ((each, self._size(each)) for each in self.recollection.ranked(self.book, request.text, start))
        ranked = (pair for pair in sized if pair[1] < room // 4)
        chosen = as_many_as_fit(ranked, self._rounds * room - (self._rounds - 1) * room // 20, itemgetter(1))
        chosen.sort(key=lambda pair: pair[0].excerpt.position)
        for recalled in in_batches(chosen, room, itemgetter(1)) or [[]]:
            yield replace(request, earlier=earlier, recalled=[each for each, _ in recalled])

    @cached_property
    def _own(self) -> list[Excerpt]:
        return self._pieces(self.text)

    @cached_property
    def _own_tokens(self) -> int:
        return self._tokens(self._own)

    @cached_property
    def _earlier(self) -> tuple[list[CountedProse], bool]:
        """The earlier chapters that the requests for a part could hold, latest first, and whether that is all."""
        room, chapters = max(self._room, self._rounds * self._recall_room), []
        whole = self.recollection.cache.chapters.next_round(lambda key: self._counted(map(Excerpt.whole, key[0])))
        for chapter in self.book.backwards_from(self.number):
            counted = whole((tuple(chapter), self.judge.model.client.count))
            if max(counted.sizes, default=0) > self._part_room:
                counted = self._counted(self._pieces(chapter))
            if (room := room - counted.tokens) < 0:
                break
            chapters.append(counted)
        return chapters, room >= 0

    @cached_property
    def _earlier_tokens(self) -> int:
        return sum(each.tokens for each in self._earlier[0])

    @property
    def _is_short(self) -> bool:
        """Whether showing all the earlier prose takes no more requests than recalling from it would."""
        before = self._earlier_tokens + max(0, self._own_tokens - self._part_room // 2)
        return self._earlier[1] and before <= self._rounds * self._recall_room

    @property
    def _rounds(self) -> int:
        return max(1, min(_MOST_ROUNDS, _MOST_RECALLED // self._recall_room))

    @cached_property
    def _first_verbatim(self) -> int:
        """Choose the first chapter that is shown whole.

        It moves on by a power of two, a quarter to a half of what fits, so that many requests open alike.
        """
        fitting = self._chapters_fitting
        step = 1 << max(0, fitting.bit_length() - 2)
        return -(-(self.number - fitting - 1) // step) * step + 1

    @cached_property
    def _chapters_fitting(self) -> int:
        """How many of the latest chapters fit whole beside this one and what is recalled."""
        room = self._room - self._recall_room - self._own_tokens
        return len(as_many_as_fit(self._earlier[0], room, lambda each: each.tokens))

    @cached_property
    def _notes(self) -> tuple[list[Excerpt], list[Excerpt], list[Excerpt]]:
        """Split the notes: those that open every request, those that follow this chapter, and those with no room."""
        room, size = int(_NOTES_SHARE * self.judge.room("read")), self.judge.size
        always, since = (
            [piece for note in notes for piece in halved(note, room // 2, self.judge.model.count)]
            for notes in (
                [note for note, chapter in self.notes if chapter == START.chapter],
                [note for note, chapter in self.notes if START.chapter < chapter <= self.number],
            )
        )
        stable = always if self._tokens(always) <= room else []
        rest, room = [*always[len(stable) :], *since], room - self._tokens(stable) + room // 4
        if self._tokens(rest) <= room:
            return stable, rest, []
        asked = [sentence for each in self.text for sentence in sentences(each.text)]
        ranked = rank_by_similarity(rest, asked, lambda each: f"{each.paragraph.label} {each.text}")
        text = " ".join(each.letters for each in self.text)
        ranked.sort(key=lambda each: letters(each.paragraph.label) not in text)
        late = as_many_as_fit(ranked, room, size)
        return stable, late, ranked[len(late) :]

    @property
    def notes_left_out(self) -> int:
        return 0 if self.thorough else len(self._notes[2])

    @cached_property
    def _focus(self) -> Sequence[Paragraph]:
        """Choose the paragraphs to ask about. Of a chapter that is mostly new, that is all."""
        fits = _FOCUS_TOKENS * len(self.focus) < self.judge.room("read") // 10
        return self.focus if fits and len(self.focus) < len(self.text) else ()

    @cached_property
    def _room(self) -> int:
        notes = self._tokens(self._notes[0]) + self._tokens(self._notes[1])
        return self.judge.room("read") - notes - _FOCUS_TOKENS * len(self._focus) - self._thread_tokens

    @cached_property
    def _thread_tokens(self) -> int:
        """The room for the questions on threads: none if they would crowd out the book, and must go alone."""
        tokens = self.threads.tokens(self.judge) if self.threads else 0
        return tokens if tokens < self.judge.room("read") // 4 else 0

    @property
    def _part_room(self) -> int:
        return int(self._room * _PART_SHARE)

    @property
    def _recall_room(self) -> int:
        return min(int(_RECALL_SHARE * self._room), _MOST_RECALLED)

    def _pieces(self, paragraphs: Sequence[Paragraph]) -> list[Excerpt]:
        return cut_to_fit(paragraphs, self._part_room, self.judge.model.count)

    def _counted(self, excerpts: Iterable[Excerpt]) -> CountedProse:
        return CountedProse.of(excerpts, self.judge.model.count)

    def _size(self, recalled: Recalled) -> int:
        return self.judge.model.count(f"{recalled.excerpt.text} {recalled.gloss}") + _RECALLED_LABEL

    def _tokens(self, excerpts: Sequence[Excerpt]) -> int:
        return sum(map(self.judge.size, excerpts))
