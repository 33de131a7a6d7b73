"""Save a chapter from an editor, merged with what was changed elsewhere since the editor read it."""

from dataclasses import dataclass
from typing import Any

from core.errors import ConflictError, InputError
from core.operations.edit_files import number_to_save, read_file, save_file
from core.operations.sync import SyncResult, sync
from core.operations.versions import place_of_last
from core.progress import Progress
from core.project import Project
from core.story.chapter import split_chapter
from core.text.comments import unclosed_comment
from core.text.conflict_markers import first_conflict_marker
from core.text.diff import diff_pieces
from core.text.merge import Side, merge_paragraphs
from core.text.paragraphs import paragraphs

_QUOTED_CHARACTERS = 50


@dataclass(frozen=True)
class EditedText:
    """An editor's text. `checksum` stands for the chapter as the editor last saw it.

    With `base`, the text that this one was made from, newer changes are merged in. `prefer` settles the paragraphs that
    both changed, and counts only while the chapter still has that `checksum`.
    """

    text: str
    checksum: str
    base: str | None = None
    prefer: Side | None = None


def save_edited_text(project: Project, progress: Progress, chapter_id: int, edit: EditedText) -> SyncResult:
    """Save a chapter's text. Raises ConflictError, and saves nothing, if a newer change would be lost.

    What another editor left in the file is stored first, and so is the side that `prefer` turns down, so that both are
    among the chapter's versions.
    """
    with project.working_files.edit_lock:
        path = project.chapters.by_number(number_to_save(project, chapter_id, edit.text)).path
        file = read_file(project, path)
        is_wanted = edit.base is not None or file.checksum == edit.checksum
        # A file that a sync would refuse is set aside instead, since this save may be what fixes it.
        is_sound = not (unclosed_comment(file.text) or first_conflict_marker(file.text))
        if is_wanted and is_sound and project.working_files.is_edited(path):
            sync(project, progress, model=False)
        path = project.chapters.by_number(number_to_save(project, chapter_id, edit.text)).path  # It may have moved.
        if edit.base is None:
            return _save(project, progress, path, edit.text, edit.checksum)
        file = read_file(project, path)
        merged = merge_paragraphs(edit.base, edit.text, file.text, edit.prefer or "mine")
        if merged.clashes and not (edit.prefer and file.checksum == edit.checksum):
            raise ConflictError("A paragraph that you edited was also changed elsewhere, so nothing was saved.")
        if merged.clashes and edit.prefer == "theirs":
            mine = merge_paragraphs(edit.base, edit.text, file.text).text
            if split_chapter(mine)[1]:
                _save(project, progress, path, mine, file.checksum)
                file = read_file(project, path)
        return _save(project, progress, path, merged.text, file.checksum)


def preview_merge(base: str, mine: str, theirs: str) -> dict[str, Any]:
    """Merge two edits of a chapter without saving. Each of the `clashes` compares their words with mine."""
    merged = merge_paragraphs(base, mine, theirs)
    blocks = paragraphs(merged.text)
    clashes = [
        {"place": place_of_last(blocks[: clash.paragraph]), "pieces": diff_pieces(clash.theirs, clash.mine)}
        for clash in merged.clashes
    ]
    return {"text": merged.text, "clashes": clashes}


def _save(project: Project, progress: Progress, path: str, text: str, read_as: str) -> SyncResult:
    if doubt := unclosed_comment(text):  # Its line is quoted, since an editor may show no numbers.
        opening = text.split("\n")[doubt.line - 1].strip()[:_QUOTED_CHARACTERS]
        raise InputError(f"In line {doubt.line}, which begins “{opening}”, {doubt.problem}")
    return save_file(project, progress, path, text, read_as)
