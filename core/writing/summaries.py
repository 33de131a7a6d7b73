"""Summaries of chapters and of other summaries, and what a chapter does to the plot's threads."""

from collections.abc import Sequence
from typing import Any

from core.llm.asker import Asker
from core.llm.messages import Question
from core.llm.model import Model
from core.llm.reply_schemas import choice, items, optional, shape, text
from core.story.chapter import Chapter
from core.story.threads import Thread, ThreadMove, most_pressing
from core.text.paragraphs import sentences

_MOST_MOVES = 6
_TOKENS_A_MOVE = 70


def summarise_chapter(
    chapter: Chapter, threads: Sequence[Thread], language: str, model: Model
) -> tuple[str, list[ThreadMove]]:
    """Ask for a summary and the moves of plot threads together. A move whose quote is not found is dropped."""
    names = None if model.small else [thread.name for thread in most_pressing(threads)]
    answers = _ask([paragraph for _, paragraph in chapter.paragraphs()], language, model, names)
    moves = []
    for move in (move for answer in answers for move in answer.get("threads", ())):
        if found := chapter.locate(move["quote"]):
            place, quote = found
            moves.append(ThreadMove(**move | {"quote": quote, "scene": place.scene, "paragraph": place.paragraph}))
    parts = [answer["summary"] for answer in answers]
    return parts[0] if len(parts) == 1 else condense(parts, language, model), moves


def amend_summary(summary: str, was: Sequence[str], chapter: Chapter, language: str, model: Model) -> str | None:
    """Correct the summary of the paragraphs `was` for how the chapter now differs, in one request.

    Gives None if it is better to read the chapter again: the window holds all of it, or not even the change.
    """
    now, asker = [text for _, text in chapter.paragraphs()], Asker(model, language, "reader")
    size, stayed = _size(model), set(was) & set(now)
    removed, added = ([text for text in texts if text not in stayed] for texts in (was, now))
    question = asker.question(
        "summary", "reading/amend", asker.tokens_for(size), summary=summary, removed=removed, added=added, size=size
    )
    if sum(model.count(text) + 6 for text in now) < model.window // 2 or model.room(question) < 0:
        return None
    return str(model.data(question, shape("Summary", summary=_summary(model, size)))["summary"])


def condense(summaries: Sequence[str], language: str, model: Model) -> str:
    """Roll several summaries up into one."""
    parts = [answer["summary"] for answer in _ask(summaries, language, model, None, rolled=True)]
    return " ".join(parts) if len(parts) == 1 or len(parts) >= len(summaries) else condense(parts, language, model)


def _ask(
    texts: Sequence[str], language: str, model: Model, threads: Sequence[str] | None, *, rolled: bool = False
) -> list[dict[str, Any]]:
    """Ask for a summary, in parts if the window cannot hold the texts at once."""
    asker = Asker(model, language, "reader")
    size = min(300, model.window // 50) if rolled else _size(model)
    fields = {"summary": _summary(model, size)}
    tokens = asker.tokens_for(size)
    if threads is not None:
        move = shape("ThreadMove", thread=text(120), move=choice(("set_up", "advanced", "paid_off")), quote=text(200))
        fields["threads"] = optional(items(move, 0, _MOST_MOVES))
        tokens += _MOST_MOVES * _TOKENS_A_MOVE

    def question(part: Sequence[str]) -> Question:
        step = "rollup" if rolled else "summary"
        return asker.question(step, "reading/summary", tokens, texts=part, size=size, rolled=rolled, threads=threads)

    room, reply = model.room(question([])), shape("Summary", **fields)
    texts = [piece for block in texts for piece in (sentences(block) if model.count(block) > room else [block])]
    return [model.data(question(texts[run.start : run.stop]), reply) for run in asker.batches(texts, room)]


def _size(model: Model) -> int:
    return min(130, max(60, model.window // 100))


def _summary(model: Model, size: int) -> Any:
    return text(min(360, 8 * size) if model.small else 8 * size, 20)
