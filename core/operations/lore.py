"""Keep the lorebook, and move it in and out of files. None of this waits for a run to end."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import orjson

from core.advice import advice
from core.errors import InputError
from core.lorebook.formats.read_json import MAX_BYTES
from core.lorebook.formats.read_lorebook import read_lorebook
from core.lorebook.formats.sillytavern import write_world_info
from core.lorebook.merge import ConversionNote, ImportReport, LoreMerge, group_notes
from core.operations.export_path import write_export
from core.operations.undo import undoable
from core.project import Project
from core.storage.files import read_user_bytes
from core.story.lore import LoreEntry
from core.story.position import END
from core.text.printable import printable

EXPORT_FORMATS = ("saga", "sillytavern")


@dataclass(frozen=True)
class Exported:
    path: str
    format: str
    entries: int
    notes: list[ConversionNote]


def add(project: Project, fields: Mapping[str, Any]) -> LoreEntry:
    return project.lore.add(fields)


def entries(project: Project, name: str | None = None) -> list[LoreEntry]:
    return project.lore.entries() if name is None else [project.lore.find(printable(name))]


def edit(project: Project, name: str, changes: Mapping[str, Any]) -> tuple[LoreEntry, bool]:
    """Change an entry. Returns it, and whether it changed."""
    if not changes:
        raise InputError("Nothing to change was given." + advice(" `saga lore edit --help` lists the fields."))
    entry = project.lore.find(printable(name))
    with undoable(project, f"Edited the lore entry “{entry.title}”"):
        before, after = project.lore.edit(entry.id, changes)
    return after, after != before


def remove(project: Project, name: str) -> LoreEntry:
    entry = project.lore.find(printable(name))
    with undoable(project, f"Removed the lore entry “{entry.title}”"):
        return project.lore.remove(entry.id)


def called_up(project: Project, text: str, chapter: int | None = None) -> tuple[list[LoreEntry], list[tuple[str, str]]]:
    """List the entries that a scene with this text would be told, and those left out with the reason.

    Without a chapter, every one counts as reached.
    """
    triggered = project.lore.triggered(text, END.chapter if chapter is None else chapter)
    whole = {entry.id: entry for entry in project.lore.entries()}
    return [whole[entry.id] for entry in triggered.entries if entry.id in whole], triggered.left_out


def import_file(
    project: Project, path: Path, *, with_character: bool = False, replace_edits: bool = False
) -> ImportReport:
    """Merge a lorebook file into the book's own. What the author has edited stays, unless `replace_edits`."""
    data = read_user_bytes(path, MAX_BYTES)
    try:
        merge = LoreMerge(read_lorebook(data, with_character=with_character), path.name)
    except InputError as error:
        raise InputError(f"Nothing was imported from {path}. {error}") from error
    with undoable(project, f"Imported the lorebook {path.name}"):
        edited = {} if replace_edits else project.lore.edited_fields()
        project.lore.save_many(lambda present: merge.changes(present, edited), is_edit=True, is_import=True)
    return merge.report


def export_file(project: Project, path: Path, form: str = "saga", *, force: bool = False) -> Exported:
    """Write the lorebook to a file, in SAGA's or SillyTavern's format."""
    form = form.lower()
    if form not in EXPORT_FORMATS:
        raise InputError(f"There is no format {form!r}. Choose {' or '.join(EXPORT_FORMATS)}.")
    listed = project.lore.entries()
    if not listed:
        raise InputError(
            "The lorebook is empty, so there is nothing to export." + advice(" `saga lore add` makes an entry.")
        )
    document: object = [entry.model_dump(mode="json") for entry in listed]
    notes: list[ConversionNote] = []
    if form == "sillytavern":
        document, losses = write_world_info(listed)
        notes = group_notes(zip((entry.title for entry in listed), losses, strict=True))
    data = orjson.dumps(document, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
    write_export(project, path, data, force=force)
    return Exported(printable(str(path)), form, len(listed), notes)
