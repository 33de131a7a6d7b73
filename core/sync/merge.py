"""What follows when two copies of a book are merged: the conflicts to report, and the sweep that is owed."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from core.advice import advice
from core.book.chapter_index import chapter_path
from core.continuity.records import OwedChapter, OwedNote, OwedOrder
from core.errors import FileContentError, InputError
from core.project import Project
from core.storage.conflicted_copies import conflicted_copies
from core.storage.files import checksum, read_user_text, readable_user_text, write_atomically
from core.storage.journal import MERGED
from core.storage.journal_forks import JournalForks
from core.story.base import fingerprint
from core.sync.conflict_wording import MergeConflict, Side, in_book, shown
from core.text.conflict_markers import first_conflict_marker
from core.text.printable import printable

_OWED: dict[str, type[OwedChapter | OwedOrder | OwedNote]] = {
    kind.kind: kind for kind in (OwedChapter, OwedOrder, OwedNote)
}


def find_conflicts(project: Project) -> list[MergeConflict]:
    """List the open conflicts: in the journal, as markers in the author's files, and as conflicted copies of those."""
    found = _in_journal(project, JournalForks(project.journal.history())) if project.journal.is_forked() else []
    return [*found, *_markers(project), *_copies(project, found)]


def require_merged(project: Project, paths: Sequence[str]) -> None:
    """Raise FileContentError if one of these files has conflict markers."""
    for path, line in _marked_files(project, paths):
        raise FileContentError(path, line, f"a merge left conflict markers here. {_take_a_side(path)}")


def apply_merge(project: Project) -> None:
    """Prepare a newly merged book for the author's files to be stored. The caller holds the lock on edits."""
    if not project.journal.has_new_merge():
        return
    require_merged(project, project.working_files.edited())  # Before any write, so that git can still abort the merge.
    forks = JournalForks(project.journal.history())
    for path, held in _files_of_each_copy(project, forks):
        project.working_files.mark_as_outdated(path, held)
    for conflict in _in_journal(project, forks):
        if conflict.path:  # The side that the author left in the file is an edit, not an old text to write over.
            project.working_files.keep_as_edit(conflict.path, conflict.checksums)
    if owed := _unswept(forks):
        with project.journal.batch():
            project.continuity.records.owe(owed)
            project.journal.record(MERGED)
    project.journal.mark_merge_seen()


def merge_owes_sweep(project: Project) -> bool:
    """Whether a merge has brought changes that `apply_merge` will owe a sweep for."""
    return project.journal.has_new_merge() and bool(_unswept(JournalForks(project.journal.history())))


def is_conflicting_copy(project: Project, copy: str, path: str) -> bool:
    """Whether a conflicted copy of a file is one side of a conflict, and so is reported as that."""
    return readable_user_text(project.root / copy) not in (None, readable_user_text(project.root / path))


def set_aside_copies(project: Project, conflict: MergeConflict) -> list[str]:
    """Put away the conflicted copies that hold a side of this conflict. Returns notices of where their text is."""
    path, notices = conflict.path or "", []
    for copy in conflicted_copies(project.root, path.partition("/")[0]).get(path, []) if path else ():
        with suppress(InputError):
            if checksum((text := read_user_text(project.root / copy)).encode()) in conflict.checksums:
                kept = project.content.save_text(text, "set_aside", Path(path).stem)
                (project.root / copy).unlink()
                notices.append(f"{printable(copy)} was removed. Its text is kept in {kept['path']}.")
    return notices


def _in_journal(project: Project, forks: JournalForks) -> list[MergeConflict]:
    from core.sync.merge_conflicts import JournalConflicts  # Slow to import, and few books are merged.

    return JournalConflicts(project, forks).find()


def _files_of_each_copy(project: Project, forks: JournalForks) -> Iterator[tuple[str, str]]:
    """The paths and checksums of the chapter files that the copies had when they were merged.

    Git merges files by name. If one copy moved a chapter that the other edited, its new file has the old text, and
    that is no edit.
    """
    changes = [line for line, _ in forks.entries("accepted", "story", MERGED)]
    for lasts in forks.joins():
        if any(all(forks.knows(line, last) for last in lasts) for line in changes):
            continue
        for last in lasts:
            drafts = {e["chapter_id"]: e["draft"] for line, e in forks.entries("accepted") if forks.knows(last, line)}
            plans = [e["refs"] for line, e in forks.entries("story") if forks.knows(last, line)]
            for outline in [refs["act_outlines"] for refs in plans if "act_outlines" in refs][-1:]:
                for number, listed in enumerate(project.content.load_json(outline), 1):
                    if listed["id"] in drafts:
                        yield chapter_path(number), drafts[listed["id"]]["checksum"]


def _unswept(forks: JournalForks) -> list[OwedChapter | OwedOrder | OwedNote]:
    """What each copy changed without the other's prose before it, so that no sweep can have compared the two."""
    prose = {line for line, _ in forks.entries("accepted")}
    merges = [line for line, _ in forks.entries(MERGED)]
    owed: list[OwedChapter | OwedOrder | OwedNote] = []
    for line, entry in forks.entries("sweep_owed", "lore"):
        apart = (other for other in prose if forks.apart(line, other))
        if any(not any(forks.knows(m, line) and forks.knows(m, other) for m in merges) for other in apart):
            owed += [_OWED[row["kind"]](**row["record"]) for row in entry.get("owed", ())]
            formers = entry.get("was", {}).items()
            owed += [OwedNote(key=f"lore:{key}", label=title, text=text) for key, (title, text) in formers]
    return owed


def _markers(project: Project) -> Iterator[MergeConflict]:
    for path, line in _marked_files(project, project.working_files.edited()):
        about = f"{path}, line {line}: a merge left conflict markers here. {_take_a_side(path)}."
        yield MergeConflict(fingerprint(path, line)[:6], "markers", about, path=path)


def _marked_files(project: Project, paths: Sequence[str]) -> Iterator[tuple[str, int]]:
    for path in paths:
        if line := first_conflict_marker(readable_user_text(project.root / path) or ""):
            yield path, line


def _take_a_side(path: str) -> str:
    return "Edit it to the text that you want" + advice(
        f", or take one side with `git checkout --ours {path}` or `--theirs`"
    )


def _copies(project: Project, known: list[MergeConflict]) -> Iterator[MergeConflict]:
    """A copy is left out if it has the file's own text, or a side of a conflict that is reported already."""
    for folder in ("chapters", "story"):
        for path, copies in conflicted_copies(project.root, folder).items():
            sides = {held for conflict in known if conflict.path == path for held in conflict.checksums}
            for copy in copies:
                text, own = (readable_user_text(project.root / each) for each in (copy, path))
                if text is None or text == own or (held := checksum(text.encode())) in sides:
                    continue
                choices = [
                    Side(
                        f"{advice(path, 'the text')} as it is{in_book(True)}"
                        + advice(f", which reads {shown(own, text)}"),
                        lambda: None,
                    ),
                    Side(
                        "the copy's text" + advice(f", which reads {shown(text, own)}"),
                        partial(write_atomically, project.root / path, text.encode()),
                    ),
                ]
                about = f"{copy} looks like a synced folder's conflicted copy of {path}, and is not in the book."
                yield MergeConflict(
                    fingerprint(path, held)[:6], "copy", about, choices, path, [held], [own or "", text]
                )
