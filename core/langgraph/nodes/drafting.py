"""Write a chapter's scenes in turn, and put them together."""

from core.context.pack import Pack
from core.langgraph.content_manager import get_hybrid_context, get_scene_drafts
from core.langgraph.run import Run
from core.langgraph.state import NarrativeState
from core.storage.content import ContentRef
from core.storage.files import checksum
from core.story.chapter import chapter_identifier, render_chapter, with_scenes
from core.story.language import length_unit
from core.text.words import length
from core.writing.rewriting import rewrite_scene
from core.writing.scenes import SceneWriter, misses


def retrieve_context(state: NarrativeState, run: Run) -> NarrativeState:
    position = run.project.journal.position()
    pack = _pack(state, run, state["scene"], scene_writer(state, run, state["scene"]).room())
    content, name = run.project.content, chapter_identifier(state["chapter_id"], state["scene"])
    return {
        "hybrid_context_ref": content.save_text(pack.text, "hybrid_context", name),
        "kg_facts_ref": content.save_text(pack.render("facts"), "kg_facts", name),
        "retrieved_at": position,
    }


def draft_scene(state: NarrativeState, run: Run) -> NarrativeState:
    run.progress.step(f"Chapter {run.number(state)}: writing scene {state['scene']} of {state['scene_count']}")
    text = scene_writer(state, run, state["scene"], _retrieved(state, run)).draft()
    return {"scene_drafts_ref": save_scenes(state, run, [*get_scene_drafts(state, run.project.content), text])}


def fit_length(state: NarrativeState, run: Run) -> NarrativeState:
    *earlier, drafted = get_scene_drafts(state, run.project.content)
    number, settings = state["scene"], run.project.settings.writing
    writer = scene_writer(state, run, number, _retrieved(state, run))
    text = writer.fit(drafted, settings.length_tolerance, settings.length_fixes)
    if misses(length(text), target := writer.cards[number - 1].target_length, settings.length_tolerance):
        run.progress.notice(
            f"Scene {number} of chapter {writer.chapter} misses its target length: the closest version has "
            f"{length(text):,} {length_unit(writer.story.bible.language)}, for a target of {target:,}."
        )
    changed: NarrativeState = {} if text == drafted else {"scene_drafts_ref": save_scenes(state, run, [*earlier, text])}
    return {**changed, "scene": number + 1}


def rewrite_passage(state: NarrativeState, run: Run) -> NarrativeState:
    request, chapter, cards = run.rewrite(state), run.chapter(state), run.cards(state)
    assert request and request.scene
    run.progress.step(
        f"Chapter {chapter.number}: {'continuing' if request.continues else 'rewriting'} scene {request.scene}"
    )
    texts, index = [scene.text for scene in chapter.scenes], request.scene - 1
    writer = scene_writer(state, run, request.scene)
    texts[index], cards[index] = rewrite_scene(writer, chapter.scenes[index], request, run.project.settings.writing)
    plan = run.project.content.save_json(
        [card.model_dump() for card in cards], "chapter_plan", chapter_identifier(chapter.id)
    )
    return {"scene_drafts_ref": save_scenes(state, run, texts), "chapter_plan_ref": plan}


def assemble(state: NarrativeState, run: Run) -> NarrativeState:
    """Prose that the chapter has had before is that version again."""
    number, content = run.number(state), run.project.content
    base = run.version(state, state["base_version"]) if "base_version" in state else None
    title = base.title if base else run.story(state).chapters[number - 1].title or f"Chapter {number}"
    scenes = get_scene_drafts(state, content)
    text = (base and with_scenes(content.load_text(base.refs["draft_ref"]), scenes)) or render_chapter(title, scenes)
    if base and base.refs["scene_drafts_ref"]["checksum"] == state["scene_drafts_ref"]["checksum"]:
        return {"draft_ref": base.refs["draft_ref"]}
    if base and (known := run.project.chapters.with_text(base.chapter_id, checksum(text.encode()))):
        return {"draft_ref": known.refs["draft_ref"]}
    return {"draft_ref": content.save_text(text, "draft", chapter_identifier(state["chapter_id"]))}


def scene_writer(state: NarrativeState, run: Run, number: int, retrieved: str | None = None) -> SceneWriter:
    """It uses the `retrieved` context wherever that fits, and builds a smaller one where it does not."""
    model = run.model(state, "write")

    def context(room: int) -> str:
        fits = retrieved is not None and model.count(retrieved) <= room
        return retrieved or "" if fits else _pack(state, run, number, room).text

    return SceneWriter(model, run.story(state), run.number(state), run.cards(state), number, context, run.progress)


def save_scenes(state: NarrativeState, run: Run, scenes: list[str]) -> ContentRef:
    return run.project.content.save_list_of_texts(scenes, "scenes", chapter_identifier(state["chapter_id"]))


def _retrieved(state: NarrativeState, run: Run) -> str | None:
    """None if the author has changed the book since: what they took out must not be sent."""
    current = state["retrieved_at"] == run.project.journal.position()
    return get_hybrid_context(state, run.project.content) if current else None


def _pack(state: NarrativeState, run: Run, number: int, room: int) -> Pack:
    material = run.project.sources.for_scene(
        run.story(state), run.chapter(state), run.cards(state), number, run.embedder(state), anew=run.is_anew(state)
    )
    return run.pack(material, room, run.model(state, "write"))
