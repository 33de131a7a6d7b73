"""Answer an author's questions from the book, with quotes that code has located. The book is not changed."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from core.advice import advice
from core.book.search_chunks import SearchChunk
from core.continuity.answer_plan import AnswerPlan
from core.continuity.answer_request import ANSWER, AnswerRequest, Turn
from core.continuity.judge import Judge, reader_key
from core.continuity.recall_earlier import EarlierRecall
from core.errors import InputError, StoppedError
from core.estimate import Confirm, estimate_answer
from core.llm.messages import Reuse
from core.operations.open_book import writable_copy
from core.progress import Progress
from core.project import Project
from core.run import Run
from core.story.position import Position
from core.text.plural import counted
from core.text.printable import printable

MAX_QUESTION = 10_000
_PASSAGES = 100


@dataclass
class Conversation:
    """Questions about one book, each asked with those before it. A run's caps hold for them all together.

    `confirm` sees the estimate of each question that must be paid for, and may call it off.
    """

    run: Run
    at: Position | None
    confirm: Confirm
    expects_more: bool
    turns: list[Turn] = field(default_factory=list)

    def ask(self, asked: str) -> dict[str, Any]:
        """Answer from the book as it is stored now, in the form of `--json`."""
        asked, project = checked_question(asked), self.run.project
        judge = self._judge(language := (story := project.story.load()).bible.language)
        embedder = partial(self.run.models.embedder, language)
        recall = EarlierRecall(project.canon, project.recall, embedder, self.run.reading_cache)

        def search(query: str, before: int) -> list[SearchChunk]:
            return project.recall.find(query, before, embedder(), _PASSAGES)

        plan = AnswerPlan(judge, project.continuity.book(), story, recall, search, self.at)
        request = plan.request(asked, self.turns)
        if not (request.prose or request.notes or request.late_notes):
            raise InputError(f"Nothing is written {'by that point' if self.at else 'yet'}, so there is nothing to ask.")
        if len(request.turns) < len(self.turns):
            forgotten = counted(len(self.turns) - len(request.turns), "question")
            self.run.progress.notice(f"The conversation is long, so the model no longer sees its first {forgotten}.")
        question = request.question(judge, Reuse(certain=int(self.expects_more), possible=1))
        if not (judge.model.has_answered(question, ANSWER) or self.confirm(estimate_answer(judge.model, question))):
            raise StoppedError(
                "Nothing was asked. "
                + advice(
                    "--at, or a lower context.reading_budget, makes a question cheaper.",
                    "Asking as of an earlier chapter is cheaper.",
                )
            )
        self.turns.append(turn := request.verified(judge.ask(question, ANSWER)))
        return {
            "answer": turn.answer,
            "citations": [{"location": each.paragraph.place, "quote": each.text} for each in turn.citations],
            "basis": turn.basis,
            "dropped_citations": turn.dropped,
            "read": _coverage(request),
        }

    def _judge(self, language: str) -> Judge:
        models = self.run.models
        endpoint = models.get("extract", "").client.endpoint
        if endpoint.small and not self.turns:
            self.run.progress.notice(
                f"{endpoint.model.rpartition('/')[2]} is too small to answer reliably: trust only the "
                "quotes. Choose a larger one " + advice("with --model.", "on the Model page.")
            )
        budget = min(endpoint.window, self.run.project.settings.context.reading_budget)
        return Judge(models.get("extract", f"question_{reader_key(endpoint.model, language)}"), language, budget)


@contextmanager
def open_conversation(
    project: Project,
    progress: Progress,
    at: Position | None,
    confirm: Confirm,
    *,
    expects_more: bool = False,
) -> Iterator[Conversation]:
    """Start a conversation about the book as it stood `at` a position. It takes no lock, so a run may be going.

    With `expects_more`, the server is asked to cache the book for the next question.
    """
    if project.read_only:
        if project.settings.run.max_book_cost is not None:
            raise InputError(
                "This book is read-only, so a question's cost cannot be counted towards its max_book_cost. "
                "Make it writable, or work on a copy."
            )
        progress.notice("This book is read-only, so new answers and their cost are not recorded in it.")
    with writable_copy(project) as book, book.models(progress) as models:
        yield Conversation(Run(book, models, progress), at, confirm, expects_more)


def checked_question(asked: str) -> str:
    """Return the question without control codes, or refuse one that is empty or too long."""
    asked = printable(asked.replace("\r", "\n")).strip()
    if not any(character.isalnum() for character in asked):
        raise InputError(
            advice(
                'Give a question, as in `saga ask "Who has the key?"`.',
                "Type a question, such as “Who has the key?”",
            )
        )
    if len(asked) > MAX_QUESTION:
        raise InputError(f"The question is over the limit of {MAX_QUESTION:,} characters. Shorten it.")
    return asked


def _coverage(request: AnswerRequest) -> dict[str, Any]:
    """Say what was read: all the prose `from` one paragraph `to` another, and so many passages from before it."""
    places = [each.paragraph.place for each in request.prose]
    return {
        "whole": not request.has_gaps,
        "from": places[0] if places else None,
        "to": places[-1] if places else None,
        "earlier_passages": len(request.recalled),
        "notes_left_out": request.notes_left_out,
    }
