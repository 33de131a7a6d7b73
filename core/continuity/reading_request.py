"""Send one request of a reading, and prove what comes back."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from core.continuity.judge import Judge
from core.continuity.paragraphs import Excerpt, Paragraph, locate, paragraphs_of
from core.continuity.records import ThreadMark
from core.continuity.thread_reading import THREAD_FIELDS, ThreadQuestions
from core.continuity.token_packing import block_ends, render
from core.llm.failures import CutOffError
from core.llm.messages import NO_REUSE, Question, Reuse, StablePrefix
from core.llm.reply_schemas import any_number_of, choice, shape, text
from core.text.paragraphs import one_line

QUOTE, REASON, CONFIDENCE = text(1_500), text(600), choice(("sure", "unsure"), "unsure")

_CONFLICT = shape("Conflict", quote=QUOTE, earlier_quote=QUOTE, reason=REASON, confidence=CONFIDENCE)
CONFLICTS = shape("Conflicts", conflicts=any_number_of(_CONFLICT))
_WITH_THREADS = shape("Conflicts", conflicts=any_number_of(_CONFLICT), **THREAD_FIELDS)
_OPENING = 60


class Recalled(NamedTuple):
    """Words from further back than a request holds whole. `gloss` says what they need said to be understood."""

    excerpt: Excerpt
    gloss: str = ""


class ProvedConflict(NamedTuple):
    """A conflict whose two quotes were located."""

    here: Excerpt
    there: Excerpt
    reason: str
    sure: bool


@dataclass(frozen=True)
class ReadingRequest:
    """What one request holds.

    `text` is read against all the rest. With `focus`, only conflicts that touch those paragraphs count.

    The fields stand in the prompt's order, which is from stable to changing.
    """

    notes: Sequence[Excerpt] = ()
    earlier: Sequence[Excerpt] = ()
    recalled: Sequence[Recalled] = ()
    text: Sequence[Excerpt] = ()
    late_notes: Sequence[Excerpt] = ()
    focus: Sequence[Paragraph] = ()
    threads: ThreadQuestions | None = None
    """None in a book that plans no threads. In any other, every request has the same schema, for the cache."""
    is_whole_chapter: bool = True
    has_gaps: bool = False
    reuse: Reuse = NO_REUSE

    def question(self, judge: Judge) -> Question:
        question = judge.question(
            "read",
            notes=render(self.notes),
            earlier=render(self.earlier),
            recalled=self.recalled,
            text=render(self.text),
            late_notes=render(self.late_notes),
            chapter=self.text[0].paragraph.location.chapter,
            focus=[one_line(each.text[:_OPENING]) for each in self.focus],
            threads=self.threads,
            is_whole_chapter=self.is_whole_chapter,
            has_gaps=self.has_gaps,
        )
        return replace(question, stable=StablePrefix.cut(question.user, self._block_ends(question.user), self.reuse))

    def _block_ends(self, prompt: str) -> Iterator[int]:
        """Find where the notes and each chapter end. The next chapter's request has this one among the earlier."""
        follows_on = self.is_whole_chapter and not (self.has_gaps or self.recalled)
        book = [*self.earlier, *(self.text if follows_on else ())]
        return block_ends(prompt, self.notes, book)


@dataclass
class ReadingAnswer:
    """The proved conflicts of a reply.

    `dropped` counts the conflicts that the model gave with a quote that is not in the text.
    """

    proved: list[ProvedConflict] = field(default_factory=list)
    dropped: int = 0
    marks: list[ThreadMark] | None = None
    """What it said of the threads, if it was asked."""


def ask(judge: Judge, request: ReadingRequest) -> ReadingAnswer:
    """Send the request.

    If the conflicts overflow the reply, each half of the text is asked about in turn, so none is lost.
    """
    try:
        reply = judge.ask(request.question(judge), CONFLICTS if request.threads is None else _WITH_THREADS)
    except CutOffError:
        if len(request.text) < 2:
            raise
        first, second = request.text[: len(request.text) // 2], request.text[len(request.text) // 2 :]
        request = replace(request, reuse=NO_REUSE, threads=request.threads and ThreadQuestions())
        halves = (
            replace(request, text=first, is_whole_chapter=False),
            replace(request, earlier=[*request.earlier, *first], text=second, is_whole_chapter=False),
        )
        answers = [ask(judge, half) for half in halves]
        return ReadingAnswer([each for one in answers for each in one.proved], sum(one.dropped for one in answers))
    return proved_in(request, reply)


def proved_in(request: ReadingRequest, reply: Mapping[str, Any]) -> ReadingAnswer:
    """Locate the two quotes of each conflict in a reply. They may come in either order."""
    own = paragraphs_of(request.text)
    answer = ReadingAnswer(marks=list(request.threads.marks(reply, own)) if request.threads else None)
    if not reply["conflicts"]:
        return answer
    recalled = (each.excerpt for each in request.recalled)
    shown = paragraphs_of([*recalled, *request.earlier, *request.text, *request.notes, *request.late_notes])
    for said in reply["conflicts"]:
        proved = _prove(said, "quote", "earlier_quote", own, shown) or _prove(
            said, "earlier_quote", "quote", own, shown
        )
        answer.proved += [each for each in proved if _is_in_focus(each, request.focus)]
        answer.dropped += not proved
    return answer


def _prove(
    said: Mapping[str, str], later: str, earlier: str, own: Sequence[Paragraph], shown: Sequence[Paragraph]
) -> list[ProvedConflict]:
    """Prove one conflict. Words that stand twice conflict in each paragraph that follows the other quote."""
    others, proved = locate(said[earlier], shown), dict[Paragraph, ProvedConflict]()
    for here in locate(said[later], own):
        if there := next((each for each in others if each.position < here.position and not each.overlaps(here)), None):
            proved.setdefault(here.paragraph, ProvedConflict(here, there, said["reason"], said["confidence"] == "sure"))
    return list(proved.values())


def _is_in_focus(found: ProvedConflict, focus: Sequence[Paragraph]) -> bool:
    return not focus or found.here.paragraph in focus or found.there.paragraph in focus
