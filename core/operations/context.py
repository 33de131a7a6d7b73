"""Show what the model is given for a scene, and search the book with the same index. No chat model is called."""

from contextlib import nullcontext
from dataclasses import asdict, replace
from typing import Any

from core.advice import advice
from core.book.chapters import ChapterSlot
from core.context.pack import LAYERS, pack_for, stable_block_ends
from core.continuity.checks.prose.recent_habits import recent_habits
from core.continuity.plan_parts import updated_cards, updated_story
from core.continuity.secret_screen import SecretScreen
from core.errors import InputError
from core.progress import Progress
from core.project import Project
from core.story.chapter import Chapter
from core.story.plan import SceneCard, Story
from core.story.position import Position, require_scene
from core.story.thread_plan import scene_secrets
from core.writing.scene_writer import SceneWriter


def scene_context(project: Project, at: Position, progress: Progress) -> dict[str, Any]:
    """Build the context pack that a scene would get now.

    An unwritten chapter has no cards yet, so its synopsis stands in.
    """
    slot, story = project.chapters.by_number(at.chapter), project.story.load()
    stale = project.continuity.overtaken(slot.number)
    story = updated_story(story, stale)
    for path in project.working_files.edited():
        progress.notice(
            f"This leaves out your changes to {path}. "
            + advice("`saga sync` stores them.", "They were made in another editor, and are not taken in yet.")
        )
    if slot.version:
        chapter = project.chapters.read_current(slot)
        cards = updated_cards(slot.id, [scene.card for scene in chapter.scenes if scene.card], stale)
    else:
        chapter, cards = Chapter(slot.id, slot.number, ()), _provisional_cards(project, story, slot)
    require_scene(at.chapter, at.scene, len(cards))
    cards = project.threads.in_chapter(story, chapter).cards(cards)
    screen = SecretScreen(project.continuity.records, scene_secrets(story, slot.number, cards, at.scene).hidden)
    if not all(map(screen.has_seen, cards[at.scene - 1].beats)):
        progress.notice("Before this scene is written, a model also rewords whatever here would give a secret away.")
    story, cards[at.scene - 1] = screen.story(story, slot.number), screen.card(cards[at.scene - 1])
    with project.models(progress) as models:
        model = models.for_measuring("write")
        embedder = None if model.small else models.embedder(story.bible.language)
        material = project.sources.for_scene(story, chapter, cards, at.scene, embedder).screened(screen)
        earlier = project.chapters.backwards_from(slot.number)
        habits = recent_habits(story, chapter, at.scene, earlier, screen.without_leaks)
        writer = SceneWriter(
            model,
            story,
            slot.number,
            cards,
            at.scene,
            lambda _: "",
            progress,
            stable_block_ends,
            screen,
            lambda: habits,
        )
        pack = pack_for(material, min(writer.room(), project.settings.context.budget), model)
        question = replace(writer, context=lambda _: pack.text).draft_question()
    return {
        "chapter": at.chapter,
        "scene": at.scene,
        "provisional": slot.version is None,
        "window": model.window,
        "budget": pack.budget,
        "tokens": pack.budget - pack.left,
        "layers": {name: dict(zip(("text", "tokens"), pack.layer(name), strict=True)) for name in LAYERS},
        "dropped": [asdict(dropped) for dropped in pack.dropped],
        "messages": question.messages,
    }


def search(
    project: Project, query: str, limit: int, progress: Progress, *, by_meaning: bool = True, through: int | None = None
) -> list[dict[str, Any]]:
    """Find passages up to chapter `through`, by keyword and `by_meaning`, which needs an embedding model."""
    if not any(character.isalnum() for character in query):
        raise InputError("Give a word or phrase to search for.")
    story = project.story.load()
    with project.models(progress) if by_meaning else nullcontext() as models:
        embedder = models.embedder(story.bible.language) if models else None
        found = project.recall.find(query, (through or len(story.chapters)) + 1, embedder, limit)
    return [{"location": str(each.location), **each.location._asdict(), "text": each.text} for each in found]


def _provisional_cards(project: Project, story: Story, slot: ChapterSlot) -> list[SceneCard]:
    entry = story.chapters[slot.number - 1]
    people = project.sources.cast_for(story, slot.number, entry.synopsis) if story.cast else []
    card = SceneCard(
        id="", viewpoint="".join(people[:1]), characters=tuple(people), beats=(entry.synopsis,), target_length=0
    )
    return [card.model_copy(update={"target_length": size}) for size in entry.scene_lengths]
