"""Ask the book one question at a time, and keep the answers, for a front end that holds no conversation open."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import case, func, select

from core.continuity.answer_request import Basis, Turn
from core.continuity.book_text import BookText
from core.continuity.records import Quote
from core.errors import StoppedError
from core.estimate import Confirm
from core.operations.ask import checked_question, open_conversation
from core.operations.canon import position
from core.progress import LogMessage, Progress, ProgressEvent
from core.project import Project
from core.storage.call_log import new_call_id
from core.storage.database import get_meta, set_meta
from core.storage.tables import calls
from core.story.base import Frozen

KEPT_QUESTIONS = 100
_KEY = "questions"

_in_hand: dict[Path, str] = {}
"""The question that this process is having answered, by book."""
_turn = threading.Lock()


class Citation(Frozen):
    """A quote that an answer rests on. `place` is where it stands now, or None if it is no longer in the book."""

    quote: str
    place: str | None


class QuestionCoverage(Frozen):
    """What the model read: the `whole` of the prose, or else the latest pages and so many passages found by search."""

    whole: bool
    to: str | None
    earlier_passages: int
    notes_left_out: int


class AnsweredQuestion(Frozen):
    """A question and its answer.

    It was asked as of the end of `chapter`, or of the whole book. One that `follows` was asked with those before it in
    view. `cost` is None if the model's price is not known.
    """

    id: str
    asked_at: str
    question: str
    chapter: int | None
    follows: bool
    answer: str
    basis: Basis
    dropped_citations: int
    read: QuestionCoverage
    notices: list[str]
    tokens: int
    cost: float | None
    citations: list[Citation]


class _Stored(Frozen):
    question: AnsweredQuestion
    quotes: list[Quote]


class _Notices(Progress):
    def __init__(self) -> None:
        self.texts: list[str] = []

    def emit(self, event: ProgressEvent) -> None:
        if isinstance(event, LogMessage) and event.is_notice:
            self.texts.append(event.text)


def list_questions(project: Project) -> list[AnsweredQuestion]:
    """List the latest questions, oldest first, with each quote found afresh in the book as it is now."""
    book = project.continuity.book()
    return [_located(each, book) for each in _load(project)]


def question_in_hand(project: Project) -> str | None:
    """Return the question that is being answered, if one is."""
    return _in_hand.get(project.root)


def ask_and_keep(
    project: Project, asked: str, chapter: int | None, confirm: Confirm, *, follows: bool
) -> AnsweredQuestion:
    """Answer a question as of the end of a chapter, and keep it. It takes no lock, so a run may be going.

    If it `follows`, the model also sees the latest conversation, unless that was as of another place, which it could
    give away.
    """
    asked, at = checked_question(asked), position(project, None if chapter is None else str(chapter))
    notices, book = _Notices(), project.continuity.book()
    earlier = _conversation(_load(project), chapter) if follows else []
    with (
        _one_at_a_time(project.root, asked),
        open_conversation(project, notices, at, confirm, expects_more=True) as talk,
    ):
        talk.turns += [_turn_of(each, book) for each in earlier]
        first_call = new_call_id()
        result, turn = talk.ask(asked), talk.turns[-1]
        tokens, cost = _spent_since(talk.run.project, first_call)
        book = talk.run.project.continuity.book()
        question = AnsweredQuestion(
            id=str(first_call),
            asked_at=datetime.now(UTC).isoformat(timespec="seconds"),
            question=asked,
            chapter=chapter,
            follows=bool(earlier),
            answer=turn.answer,
            basis=turn.basis,
            dropped_citations=turn.dropped,
            read=QuestionCoverage(**{key: result["read"][key] for key in QuestionCoverage.model_fields}),
            notices=notices.texts,
            tokens=tokens,
            cost=cost,
            citations=[],
        )
        stored = _Stored(question=question, quotes=[book.quote(each) for each in turn.citations])
        with talk.run.project.database.transaction() as connection:
            kept = [*(get_meta(connection, _KEY) or []), stored.model_dump(mode="json")]
            set_meta(connection, _KEY, kept[-KEPT_QUESTIONS:])
        return _located(stored, book)


@contextmanager
def _one_at_a_time(root: Path, asked: str) -> Iterator[None]:
    with _turn:
        if root in _in_hand:
            raise StoppedError("Another question is being answered. Ask this one when that is done.")
        _in_hand[root] = asked
    try:
        yield
    finally:
        del _in_hand[root]


def _load(project: Project) -> list[_Stored]:
    return [_Stored(**each) for each in project.database.meta(_KEY) or []]


def _conversation(stored: Sequence[_Stored], chapter: int | None) -> Sequence[_Stored]:
    starts = [index for index, each in enumerate(stored) if not each.question.follows]
    return stored[max(starts, default=0) :] if stored and stored[-1].question.chapter == chapter else []


def _turn_of(stored: _Stored, book: BookText) -> Turn:
    found = [excerpt for quote in stored.quotes if (excerpt := book.find([quote]))]
    return Turn(stored.question.question, stored.question.answer, stored.question.basis, found, 0)


def _located(stored: _Stored, book: BookText) -> AnsweredQuestion:
    found = ((quote, book.find([quote])) for quote in stored.quotes)
    citations = [Citation(quote=quote.text, place=at.paragraph.place if at else None) for quote, at in found]
    return stored.question.model_copy(update={"citations": citations})


def _spent_since(project: Project, first_call: int) -> tuple[int, float | None]:
    figures = select(
        func.total(calls.c.prompt_tokens + calls.c.reply_tokens),
        case((func.count(calls.c.cost) == func.count(), func.total(calls.c.cost))),
    )
    ((tokens, cost),) = project.database.rows(
        figures.where(calls.c.id > first_call, calls.c.attempt.startswith("question_"))
    )
    return int(tokens), cost
