"""Summaries of chapters, and of other summaries."""

from collections.abc import Sequence

from core.llm.messages import Question
from core.llm.model import Model
from core.llm.shapes import shape, text
from core.text.layout import sentences
from core.writing.asking import Asker


def summarise(texts: Sequence[str], language: str, model: Model, *, rolled: bool = False) -> str:
    """`rolled` if the texts are summaries themselves. What the window cannot hold at once is taken in parts."""
    asker = Asker(model, language, "reader")
    size = min(300, model.window // 50) if rolled else min(130, max(60, model.window // 100))

    def question(part: Sequence[str]) -> Question:
        step = "rollup" if rolled else "summary"
        return asker.question(step, "reading/summary", asker.tokens_for(size), texts=part, size=size, rolled=rolled)

    room = model.room(question([]))
    texts = [piece for block in texts for piece in (sentences(block) if model.count(block) > room else [block])]
    reply = shape("Summary", summary=text(min(360, 8 * size) if model.small else 8 * size, 20))
    parts = [model.data(question(texts[run.start : run.stop]), reply)["summary"] for run in asker.batches(texts, room)]
    if len(parts) in (1, len(texts)):
        return " ".join(parts)
    return summarise(parts, language, model, rolled=True)
