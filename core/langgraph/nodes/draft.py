"""Write a chapter's scenes in turn, and put them together."""

from functools import cache

from core.context.pack import Pack, stable_block_ends
from core.continuity.checks.prose.recent_habits import recent_habits
from core.continuity.secret_screen import SecretScreen
from core.langgraph.content_manager import get_hybrid_context
from core.langgraph.state import NarrativeState
from core.langgraph.step import Step
from core.progress import PassageStarted, SceneStarted
from core.storage.files import checksum, read_user_text
from core.story.chapter import chapter_identifier, render_chapter, split_chapter, with_scenes
from core.story.habits import Habits
from core.story.language import length_unit
from core.story.plan import Story
from core.story.thread_plan import scene_secrets
from core.text.restore_comments import restore_comments
from core.text.words import length
from core.writing.rewrite_scene import rewrite_scene
from core.writing.scene_writer import SceneWriter, misses_length


def retrieve_context(step: Step) -> NarrativeState:
    """Build and store the next scene's context pack."""
    scene = step.state["scene"]
    writer, position = scene_writer(step, scene), step.project.journal.position()
    pack = _pack(step, writer.story, step.run.screen(_hidden(step, scene)), scene, writer.room())
    name = chapter_identifier(step.state["chapter_id"], scene)
    return {
        "hybrid_context_ref": step.content.save_text(pack.text, "hybrid_context", name),
        "kg_facts_ref": step.content.save_text(pack.render("facts"), "kg_facts", name),
        "retrieved_at": position,
    }


def draft_scene(step: Step) -> NarrativeState:
    """Write the next scene."""
    scene = step.state["scene"]
    step.progress.step(f"Chapter {step.number}: writing scene {scene} of {step.state['scene_count']}")
    step.progress.emit(SceneStarted(step.number, scene))
    text = scene_writer(step, scene, _retrieved(step)).draft()
    return {"scene_drafts_ref": step.save([*step.scenes, text], "scenes")}


def fit_length(step: Step) -> NarrativeState:
    """Lengthen or shorten the scene if it misses its target, and move on to the next."""
    *earlier, drafted = step.scenes
    scene, settings = step.state["scene"], step.project.settings.writing
    target, changed = step.cards[scene - 1].target_length, NarrativeState(scene=scene + 1)
    if not misses_length(length(drafted), target, settings.length_tolerance):
        return changed
    text = scene_writer(step, scene, _retrieved(step)).fit(drafted, settings.length_tolerance, settings.length_fixes)
    if misses_length(length(text), target, settings.length_tolerance):
        step.progress.notice(
            f"Scene {scene} of chapter {step.number} misses its target length: the closest version has "
            f"{length(text):,} {length_unit(step.story.bible.language)}, for a target of {target:,}."
        )
    if text != drafted:
        changed["scene_drafts_ref"] = step.save([*earlier, text], "scenes")
    return changed


def rewrite_passage(step: Step) -> NarrativeState:
    """Rewrite or continue one scene, as the author asked."""
    request = step.request
    assert request and request.scene
    doing = "continuing" if request.continues else "rewriting"
    step.progress.step(f"Chapter {step.number}: {doing} scene {request.scene}")
    step.progress.emit(PassageStarted())
    texts, cards, index = list(step.scenes), list(step.cards), request.scene - 1
    texts[index], cards[index] = rewrite_scene(
        scene_writer(step, request.scene), step.chapter.scenes[index], request, step.project.settings.writing
    )
    return {
        "chapter_plan_ref": step.save([card.model_dump() for card in cards], "chapter_plan"),
        "scene_drafts_ref": step.save(texts, "scenes"),
    }


def assemble(step: Step) -> NarrativeState:
    """Join the scenes into a draft. Prose that the chapter has had before is that version again."""
    if (base := step.base) is None:
        title = step.story.chapters[step.number - 1].title or f"Chapter {step.number}"
        text = restore_comments(_begun_file(step), render_chapter(title, step.scenes))
        return {"draft_ref": step.content.save_text(text, "draft", step.identifier)}
    if base.refs["scene_drafts_ref"]["checksum"] == step.state["scene_drafts_ref"]["checksum"]:
        return {"draft_ref": base.refs["draft_ref"]}
    former = step.project.chapters.text(base)
    text = with_scenes(former, step.scenes) or restore_comments(former, render_chapter(base.title, step.scenes))
    known = step.project.chapters.version_with_checksum(base.chapter_id, checksum(text.encode()))
    return {"draft_ref": known.refs["draft_ref"] if known else step.content.save_text(text, "draft", step.identifier)}


def _begun_file(step: Step) -> str:
    """Return the chapter's file if the author has made one that has no prose yet, since it may hold their notes."""
    path = step.project.chapters.by_id(step.state["chapter_id"]).path
    text = read_user_text(step.project.root / path) if step.project.working_files.is_edited(path) else ""
    return "" if split_chapter(text)[1] else text


def scene_writer(step: Step, scene: int, retrieved: str | None = None) -> SceneWriter:
    """Make the writer of one scene.

    It uses the `retrieved` context wherever that fits, and builds a smaller one where it does not. All that it
    is shown of the plan is screened for the secrets that the reader does not have by the end of the scene.
    """
    hidden = [_hidden(step, number) for number in range(1, len(step.cards) + 1)]
    model, screen = step.model("write"), step.run.screen(hidden[scene - 1])
    alike = [card for card, truths in zip(step.cards, hidden, strict=True) if truths == hidden[scene - 1]]
    story = screen.story(step.story, step.number, alike, map(str, step.project.memory.before(step.number)))

    def context(room: int) -> str:
        if retrieved is not None and model.count(retrieved) <= room:
            return retrieved
        return _pack(step, story, screen, scene, room).text

    @cache
    def habits() -> Habits:
        earlier = step.project.chapters.backwards_from(step.number)
        return recent_habits(story, step.chapter, scene, earlier, screen.without_leaks)

    return SceneWriter(
        model, story, step.number, step.cards, scene, context, step.progress, stable_block_ends, screen, habits
    )


def _hidden(step: Step, scene: int) -> tuple[str, ...]:
    return scene_secrets(step.story, step.number, step.cards, scene).hidden


def _retrieved(step: Step) -> str | None:
    """Load the stored context, unless the author has changed the book since: what they cut must not be sent."""
    current = step.state["retrieved_at"] == step.project.journal.position()
    return get_hybrid_context(step.state, step.content) if current else None


def _pack(step: Step, story: Story, screen: SecretScreen, scene: int, room: int) -> Pack:
    cards = [screen.card(card) if number == scene else card for number, card in enumerate(step.cards, 1)]
    material = step.project.sources.for_scene(story, step.chapter, cards, scene, step.embedder(), anew=step.is_anew)
    return step.run.pack(material.screened(screen), room, step.model("write"))
