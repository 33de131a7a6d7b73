"""Have a model read accepted chapters as their editor. `check` then lists its notes with the other findings."""

from core.langgraph.nodes.editing import edit_chapter
from core.langgraph.run import Run
from core.progress import Progress
from core.project import Project


def consult_editor(project: Project, progress: Progress, number: int | None = None) -> None:
    chapters, story = project.chapters, project.story.load()
    slots = [slot for slot in chapters.slots() if slot.version] if number is None else [chapters.by_number(number)]
    with project.models(progress) as models:
        for slot in slots:
            edit_chapter(Run(project, models, progress), story, chapters.read(chapters.version(slot), slot.number))
