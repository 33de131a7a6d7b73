"""Ask a model, as editor, for notes on a chapter."""

from concurrent.futures import ThreadPoolExecutor

from core.langgraph.run import Run
from core.langgraph.state import NarrativeState
from core.langgraph.step import Step
from core.story.chapter import Chapter, Scene
from core.story.findings import Finding
from core.story.plan import Story
from core.writing.editor import edit_scene


def consult_editor(step: Step) -> NarrativeState:
    notes = edit_chapter(step.run, step.story, step.chapter, anew=step.is_anew)
    for note in step.project.decisions.undismissed(notes):
        step.progress.notice(f"The editor, on scene {note.location.scene}: {note.message}")
    return {}


def edit_chapter(run: Run, story: Story, chapter: Chapter, *, anew: bool = False) -> list[Finding]:
    """All attempts share the editor's replies, so a scene is paid for again only if it or its canon changed."""
    run.progress.step(f"Chapter {chapter.number}: asking the editor")
    model = run.models.get("extract", f"editor_{chapter.id}")

    def edit(scene: Scene) -> list[Finding]:
        material = run.project.sources.for_editor(story, chapter, scene, anew=anew)
        return edit_scene(
            chapter, scene, lambda room: run.pack(material, room, model).text, story.bible.language, model
        )

    with ThreadPoolExecutor(run.project.settings.run.parallel) as pool:
        notes = [note for found in pool.map(edit, chapter.scenes) for note in found]
    run.project.editor_notes.keep(chapter, notes)
    return notes
