"""Check accepted chapters against the canon as it stands now. No model is called."""

from core.checks import run_checks
from core.checks.reading import read_chapter
from core.project import Project
from core.story.findings import Finding


def check(project: Project, number: int | None = None) -> list[Finding]:
    """One chapter, or all that are written."""
    chapters, bible, graph = project.chapters, project.story.load().bible, project.canon.graph()
    slots = [slot for slot in chapters.slots() if slot.version] if number is None else [chapters.by_number(number)]
    findings = []
    for slot in slots:
        chapter = chapters.read(chapters.version(slot), slot.number)
        findings += run_checks(read_chapter(chapter, bible, graph, project.canon.chapter_facts(slot.id, staged=False)))
    return findings
