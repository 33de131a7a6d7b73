"""Ask a model whether a chapter has its clues and reveals, and keeps its secrets. Code locates every quote.

The questions go at the end of the chapter's continuity reading where they can, and otherwise in a request of their own.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from core.continuity.judge import Judge
from core.continuity.paragraphs import Excerpt, Paragraph, locate, paragraphs_of
from core.continuity.records import ThreadMark, ThreadReading
from core.continuity.thread_tracking import text_id
from core.continuity.token_packing import cut_to_fit, in_batches, render
from core.errors import StoppedError
from core.llm.messages import Question
from core.llm.reply_schemas import any_number_of, choice, optional, shape, text
from core.story.base import fingerprint
from core.story.plan import PlannedThread
from core.story.thread_plan import THREADS_FILE, Due, due_in, hidden_after

_QUOTE = text(1_500, 0)
_SPOILER = shape(
    "Spoiler",
    secret=int,
    harm=choice(("told", "contradicted")),
    quote=_QUOTE,
    confidence=choice(("sure", "unsure"), "unsure"),
)
THREAD_FIELDS = {
    "planned": optional(any_number_of(shape("Planned", number=int, found=bool, quote=_QUOTE))),
    "spoiled": optional(any_number_of(_SPOILER)),
    "learned": optional(any_number_of(shape("Learned", secret=int, who=text(100), quote=_QUOTE))),
}
"""The same for every chapter, since a server's cache holds only while the schema does."""
THREAD_CHECK = shape("ThreadCheck", **THREAD_FIELDS)
_LEAST_ROOM = 200


@dataclass(frozen=True)
class ThreadQuestions:
    """What one chapter is asked. It is false if that is nothing."""

    due: tuple[Due, ...] = ()
    secrets: tuple[str, ...] = ()
    hidden: tuple[str, ...] = ()

    @classmethod
    def of(cls, threads: Sequence[PlannedThread], chapter: int) -> "ThreadQuestions":
        return cls(tuple(due_in(threads, chapter)), hidden_after(threads, 0), hidden_after(threads, chapter))

    def __bool__(self) -> bool:
        return bool(self.due or self.secrets)

    def tokens(self, judge: Judge) -> int:
        return (
            judge.model.count(judge.model.prompts.render("continuity/_threads", threads=self, chapter=1)) if self else 0
        )

    def marks(self, reply: Mapping[str, Any], paragraphs: Sequence[Paragraph]) -> Iterator[ThreadMark]:
        """Turn a reply into marks. What is said to be there counts only if its quote is."""

        def quoted(said: Mapping[str, Any]) -> str:
            return next((each.text for each in locate(said["quote"], paragraphs)), "")

        due, secrets = dict(enumerate(self.due, 1)), dict(enumerate(self.secrets, 1))
        for said in (each for each in reply["planned"] if each["number"] in due):
            about, quote = due[said["number"]].text, quoted(said)
            is_shown = said["found"] and bool(quote)
            yield ThreadMark(kind="shown" if is_shown else "missing", about=about, quote=quote, sure=not said["found"])
        for said in reply["spoiled"]:
            if (truth := secrets.get(said["secret"], "")) in self.hidden and (quote := quoted(said)):
                yield ThreadMark(kind=said["harm"], about=truth, quote=quote, sure=said["confidence"] == "sure")
        for said in reply["learned"]:
            if said["secret"] in secrets and (quote := quoted(said)):
                yield ThreadMark(kind="learned", about=secrets[said["secret"]], quote=quote, who=said["who"])

    def reading(self, marks: Iterable[ThreadMark], paragraphs: Sequence[Paragraph], reader: str) -> ThreadReading:
        """Make the record of what was asked of this text, and what was found."""
        chapter_id, due = paragraphs[0].chapter_id, tuple(each.text for each in self.due)
        return ThreadReading(
            key=fingerprint(chapter_id, text_id(paragraphs), due, self.secrets, self.hidden),
            chapter_id=chapter_id,
            text_id=text_id(paragraphs),
            due=due,
            secrets=self.secrets,
            hidden=self.hidden,
            marks=tuple(dict.fromkeys(marks)),
            reader=reader,
        )

    def requests(self, judge: Judge, paragraphs: Sequence[Paragraph]) -> list[tuple[Question, list[Excerpt]]]:
        """Build the requests that ask only this, each with the part of the chapter that it holds."""
        if (room := judge.room("threads") - self.tokens(judge)) < _LEAST_ROOM:
            raise StoppedError(
                f"The secrets in {THREADS_FILE} leave no room for a chapter in the model's window. Shorten them, or "
                "use a larger window."
            )
        parts = in_batches(cut_to_fit(paragraphs, room, judge.model.count), room, judge.size)
        number = paragraphs[0].location.chapter
        return [(judge.question("threads", text=render(part), chapter=number, threads=self), part) for part in parts]

    def ask(self, judge: Judge, paragraphs: Sequence[Paragraph]) -> ThreadReading:
        """Read a chapter for its threads alone."""
        replies = ((judge.ask(question, THREAD_CHECK), part) for question, part in self.requests(judge, paragraphs))
        marks = [mark for reply, part in replies for mark in self.marks(reply, paragraphs_of(part))]
        return self.reading(marks, paragraphs, judge.key)
