"""The one way that a version becomes a chapter's current text.

Writing, revising, rewriting, reverting, syncing, importing, renaming and repairing all end in `commit_chapter`.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from core.book.chapters import ChapterSlot
from core.book.versions import Version
from core.project import Project
from core.sync.decision_carryover import carry_over_decisions
from core.sync.edited_versions import has_stored_comments, without_stored_comments


@dataclass
class _OpenChange:
    """The versions that a change has replaced and committed so far. Text may have moved between any of them."""

    old: list[Version] = field(default_factory=list)
    new: list[Version] = field(default_factory=list)


_open_changes: dict[Project, _OpenChange] = {}
"""Only the thread that holds a project's edit lock uses its entry."""


def commit_chapter(
    project: Project,
    version: Version,
    *,
    ends_attempt: bool = True,
    owes_sweep: bool = True,
    fact_successors: Mapping[str, str] | None = None,
) -> None:
    """Make this version current, with its facts, the author's decisions on them, and its file in `chapters/`.

    If the version is current already, only its facts, summary and cards change.

    - `ends_attempt`: an attempt is one run's work on a chapter, with its checkpoints and kept replies. Pass false to
      let a run that is under way go on.
    - `owes_sweep`: new text is marked for a model to check the rest of the book against. Pass false if it can break
      nothing there.
    - `fact_successors`: each new fact's id, mapped to the old one whose approval or rejection it inherits. Without it,
      facts are matched by what they say.
    """
    with book_change(project):
        if has_stored_comments(project.content, version):
            stored, version = version, without_stored_comments(project, version)
            _open_changes[project].old.append(stored)
            _open_changes[project].new.append(version)
        slot = project.chapters.find(version.chapter_id)
        previous = project.chapters.version(slot) if slot and slot.version else None
        is_new_text = previous is None or previous.version != version.version
        if is_new_text and owes_sweep:
            _owe_sweep(project, version.chapter_id, previous)
        project.chapters.record(version)
        project.chapters.accept(version, ends_attempt=ends_attempt)
        if fact_successors is not None:
            project.decisions.follow(fact_successors)
        elif is_new_text:
            _open_changes[project].old += [previous] if previous else []
            _open_changes[project].new.append(version)


def retire_chapter(project: Project, slot: ChapterSlot) -> None:
    """Note that a written chapter is leaving the outline: the book owes a sweep, and its text may turn up elsewhere."""
    with book_change(project):
        previous = project.chapters.version(slot)
        _owe_sweep(project, slot.id, previous)
        _open_changes[project].old.append(previous)


@contextmanager
def book_change(project: Project, *, publish: bool = True) -> Iterator[None]:
    """Make all that is committed inside one change: hold the edit lock, write one journal entry, then write the files.

    It nests, and only the outermost exit writes. Until then, reads see the book as it was. A repair turns `publish`
    off, because it checks the author's files in a step of its own.
    """
    with project.working_files.edit_lock:
        if project in _open_changes:
            yield
            return
        change = _open_changes[project] = _OpenChange()
        try:
            with project.journal.batch():
                yield
                carry_over_decisions(project, change.old, change.new)
        finally:
            del _open_changes[project]
        if publish:
            project.working_files.publish()


def _owe_sweep(project: Project, chapter_id: int, previous: Version | None) -> None:
    project.continuity.records.owe([project.continuity.owed_for(chapter_id, previous)])
