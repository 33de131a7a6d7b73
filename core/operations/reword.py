"""Propose new wording for worn phrases, copied passages and slips of voice. Nothing in the book changes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import cast

from core.continuity.checks.repetition import is_about_phrase, uses_to_reword
from core.continuity.paragraphs import Paragraph
from core.langgraph.nodes.check_and_revise import clues_to_keep
from core.langgraph.nodes.draft import scene_writer
from core.langgraph.state import NarrativeState
from core.langgraph.step import Step
from core.project import Project
from core.run import Run
from core.story.chapter import split_chapter
from core.story.findings import Finding
from core.sync.mend_preview import Left, Mend, Preview, draft_checksum


def phrase_uses(project: Project, findings: Iterable[Finding], number: int) -> list[Finding]:
    """Make a finding for each use, in one chapter, of the phrases that these findings report."""
    chapter = project.chapters.read_current(project.chapters.by_number(number))
    uses = (use for finding in filter(is_about_phrase, findings) for use in uses_to_reword(finding, chapter))
    return list({(each.location, each.evidence): each for each in uses}.values())


def propose_wording(run: Run, findings: Sequence[Finding]) -> Preview:
    """Have the writing model reword each paragraph that has one of these findings, as `revise` does."""
    project, book = run.project, run.project.continuity.book()
    faults: dict[Paragraph, list[Finding]] = defaultdict(list)
    for finding in sorted(findings, key=lambda each: each.location):
        if paragraph := book.at(finding.location):
            faults[paragraph].append(finding)
    mends, left = list[Mend](), list[Left]()
    for done, (paragraph, own) in enumerate(faults.items(), 1):
        ids, at = tuple(dict.fromkeys(each.id for each in own)), paragraph.location
        if book.slots[paragraph.chapter_id].locked:
            left += [Left(finding=key, place=paragraph.place, why=f"Chapter {at.chapter} is locked.") for key in ids]
            continue
        run.progress.step(f"Rewording paragraph {done} of {len(faults)}")
        new = _reworded(run, paragraph, own)
        if new != paragraph.text and split_chapter(f"# Title\n\n{new}")[1] == [new]:
            mends.append(Mend(chapter_id=paragraph.chapter_id, location=at, old=paragraph.text, new=new, findings=ids))
        else:
            left += [
                Left(finding=key, place=paragraph.place, why="The model gave no new wording for it.") for key in ids
            ]
    drafts = {each.chapter_id: draft_checksum(project, book.slots[each.chapter_id]) for each in mends}
    return Preview(mends=tuple(mends), left=tuple(left), drafts=drafts)


def _reworded(run: Run, paragraph: Paragraph, findings: Sequence[Finding]) -> str:
    slot, (_, scene, number) = run.project.chapters.by_id(paragraph.chapter_id), paragraph.location
    version = run.project.chapters.version(slot)
    state = {"attempt": slot.attempt_name, "chapter_id": slot.id, "base_version": version.version, **version.refs}
    step = Step(cast(NarrativeState, state), run)
    keep = clues_to_keep(step, paragraph.location, findings)
    return scene_writer(step, scene).mend(step.chapter.scenes[scene - 1].paragraphs, number - 1, findings, 1, keep)
