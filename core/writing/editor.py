"""A model as editor: does a scene deliver its card, and does it contradict the canon in ways that rules cannot see?"""

from collections.abc import Callable, Mapping

from core.llm.model import Model
from core.llm.shapes import choice, items, shape, text
from core.story.base import fingerprint
from core.story.chapter import Chapter, Scene
from core.story.findings import Finding
from core.text.layout import join_paragraphs
from core.writing.asking import Asker

_MOST_NOTES = 5
_REPLY_TOKENS = 130 * _MOST_NOTES


def edit_scene(
    chapter: Chapter, scene: Scene, context: Callable[[int], str], language: str, model: Model
) -> list[Finding]:
    """A note is an opinion, so it is a warning. One whose quote is not in the scene is dropped, as is a repeat."""
    asker, alone = Asker(model, language, "reader"), Chapter(chapter.id, chapter.number, (scene,))
    parts = list(asker.batches(scene.paragraphs, model.window // 2 - _REPLY_TOKENS))
    # A part of a scene cannot be blamed for what the whole was to do.
    card = scene.card if len(parts) == 1 and scene.card and scene.card.beats else None
    note = shape("Note", kind=choice(("canon", "card") if card else ("canon",)), quote=text(300), problem=text(300))
    findings: dict[str, Finding] = {}
    for run in parts:
        part = join_paragraphs(scene.paragraphs[run.start : run.stop])
        step = f"scene_{scene.number}_editor"
        question = asker.in_context(context, step, "reading/editor", _REPLY_TOKENS, card=card, text=part)
        for answer in model.data(question, shape("EditorNotes", notes=items(note, 0, _MOST_NOTES)))["notes"]:
            if finding := _located(answer, alone):
                findings.setdefault(finding.id, finding)
    return list(findings.values())


def _located(note: Mapping[str, str], chapter: Chapter) -> Finding | None:
    if not (found := chapter.locate(note["quote"])):
        return None
    place, quote = found
    return Finding(
        id=fingerprint("editor", chapter.id, note["kind"], quote, size=8),
        check_type=f"editor_{note['kind']}",
        severity="warning",
        location=place,
        message=note["problem"],
        evidence=(quote,),
    )
