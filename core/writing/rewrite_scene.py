"""Do to one scene what the author asked: draft it again, rewrite some paragraphs, or go on with it."""

from dataclasses import replace

from core.advice import advice
from core.config import WritingSettings
from core.errors import InputError
from core.story.chapter import Scene
from core.story.plan import SceneCard
from core.story.run_options import Rewrite
from core.text.paragraphs import is_finished, join_paragraphs, paragraphs
from core.text.replace import replace_paragraphs
from core.text.words import length, unspaced_count
from core.writing.scene_writer import SceneWriter

_LEAST_CONTINUATION = 150


def rewrite_scene(
    writer: SceneWriter, scene: Scene, request: Rewrite, settings: WritingSettings
) -> tuple[str, SceneCard]:
    """Return the scene's new text and card. Paragraphs outside the request keep every byte."""
    card, blocks = writer.cards[scene.number - 1], scene.paragraphs
    if not (request.continues or request.paragraphs):
        return _whole(writer, scene, request, settings)
    first, last = request.paragraphs or (1, len(blocks))
    before, after = blocks[: last if request.continues else first - 1], blocks[last:]
    old = "" if request.continues else join_paragraphs(blocks[first - 1 : last])
    usual = length(old) if old else max(card.target_length - length(scene.text), _LEAST_CONTINUATION)
    new = writer.rewrite(before, old, "".join(after[:1]), request.words or usual)
    if new is None:
        raise _too_long(scene)
    if not new or paragraphs(new) == paragraphs(old):
        return scene.text, card
    if request.continues:
        first, new = last, _joined(blocks[last - 1], new)
    text = replace_paragraphs(scene.text, first, last, new)
    return text, card.model_copy(update={"edited": True})


def _joined(paragraph: str, more: str) -> str:
    """Add a continuation. A sentence that breaks off goes on in its own paragraph."""
    if is_finished(paragraph):
        return join_paragraphs([paragraph, more])
    return paragraph + (" " if more[0].isalnum() and not unspaced_count(more[0]) else "") + more


def _whole(writer: SceneWriter, scene: Scene, request: Rewrite, settings: WritingSettings) -> tuple[str, SceneCard]:
    """Rewrite a whole scene.

    A scene that is still what its card asked for is drafted afresh. Otherwise the model must see it.
    """
    card = writer.cards[scene.number - 1]
    size = request.words or (length(scene.text) if card.edited else card.target_length)
    planned, card = bool(card.beats or card.turning_point), card.model_copy(update={"target_length": size})
    writer = replace(writer, cards=[card if each.id == card.id else each for each in writer.cards])
    afresh = planned and (writer.model.small or not (request.note or card.edited))
    text = None if afresh else writer.rewrite([], scene.text, "", size)
    if text is None and not planned:
        raise _too_long(scene)
    text = text or writer.draft()
    if request.words or not request.note:  # The note may ask for another length.
        text = writer.fit(text, settings.length_tolerance, settings.length_fixes)
    return text, card.model_copy(update={"edited": not afresh or bool(request.note)})


def _too_long(scene: Scene) -> InputError:
    return InputError(
        f"That much of scene {scene.number} does not fit the model's window together with its new "
        "version. Take fewer paragraphs at a time" + advice(" with --paragraphs, or", ", or") + " use a larger window."
    )
