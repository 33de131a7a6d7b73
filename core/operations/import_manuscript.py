"""Make a book of a manuscript that the author already has."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from core.errors import InputError
from core.formats.importing import Manuscript, read_manuscript
from core.formats.importing.comment_places import chapter_file
from core.formats.importing.left_out import left_out_files
from core.formats.importing.readers.text_limits import too_long
from core.formats.importing.resplit import SplitOptions as SplitOptions
from core.formats.importing.resplit import resplit
from core.formats.revision_marks import escape_marks
from core.storage.files import MAX_TEXT_BYTES
from core.story.base import fingerprint
from core.story.chapter import Chapter, Scene, split_chapter
from core.story.language import length_unit
from core.story.plan import MAX_CHAPTERS
from core.text.paragraphs import one_line
from core.text.words import length

_AS_FOUND = SplitOptions()


def preview(source: Path, encoding: str | None = None, split: SplitOptions = _AS_FOUND) -> dict[str, Any]:
    """Show how the manuscript would be split. Nothing is written."""
    manuscript = resplit(read_manuscript(source, encoding), split)
    _chapter_files(manuscript, source)
    return _describe(manuscript, split)


def import_manuscript(
    root: Path,
    source: Path,
    flags: Mapping[str, object],
    title: str | None = None,
    language: str | None = None,
    encoding: str | None = None,
    split: SplitOptions = _AS_FOUND,
) -> dict[str, Any]:
    """Import without a model, all or nothing. Its chapters are marked as stale until a model has read them.

    The same manuscript again changes nothing, so an import that was stopped can simply be repeated.
    """
    manuscript = resplit(read_manuscript(source, encoding), split)
    files = _chapter_files(manuscript, source)
    brief = {"import": fingerprint([(chapter.title, chapter.scenes) for chapter in manuscript.chapters])}
    chapters = [
        Chapter(n, n, tuple(Scene(f"{n}.{place}", place, text) for place, text in enumerate(split_chapter(file)[1], 1)))
        for n, file in enumerate(files, 1)
    ]
    # These are slow to import, and a preview needs none of them.
    from core.operations.new import create_project
    from core.sync.commit import book_change, commit_chapter
    from core.sync.import_chapters import lore_entries, store_chapters, story_of
    from core.sync.stored_comments import mark_as_searched

    report, entries = _describe(manuscript, split), lore_entries(manuscript)
    with create_project(root, brief, flags, again_ok=True) as project:
        if project.story.exists():
            return report | {"imported": False}
        found, versions = store_chapters(project.content, chapters, files, report["chapters"])
        story = story_of(manuscript, report["chapters"], found, source.stem, title, language)
        matter = {"front_matter": manuscript.front_matter, "back_matter": manuscript.back_matter}
        with book_change(project):
            project.story.start(story, brief)
            project.story.save_matter({name: f"{escape_marks(text)}\n" for name, text in matter.items() if text})
            project.story.save_matter(left_out_files(manuscript.left_out)[0])
            project.lore.save_many(lambda _: entries)
            for version in versions:
                commit_chapter(project, version, owes_sweep=False)
        mark_as_searched(project)
    return report | {"imported": True, "cast": found.cast}


def unpacked_folder(packed: Path) -> AbstractContextManager[Path]:
    """Give, for a while, the folder that a browser sent as a zip, so that it is read just as one on disk is."""
    from core.formats.importing.zipped_folder import unpacked

    return unpacked(packed)


def _chapter_files(manuscript: Manuscript, source: Path) -> list[str]:
    """Make each chapter's file, and refuse a book that other commands would."""
    if len(manuscript.chapters) > MAX_CHAPTERS:
        raise InputError(
            f"{source} splits into {len(manuscript.chapters):,} chapters, which is over the limit of {MAX_CHAPTERS:,}. "
            "Import it as several books."
        )
    files = [chapter_file(each.title, each.scenes, each.comments, each.header) for each in manuscript.chapters]
    texts = [
        *((f'the chapter "{each.title[:60]}"', file) for each, file in zip(manuscript.chapters, files, strict=True)),
        ("the front matter", escape_marks(manuscript.front_matter) + "\n"),
        ("the back matter", escape_marks(manuscript.back_matter) + "\n"),
    ]
    for name, text in texts:
        if len(text.encode()) > MAX_TEXT_BYTES:
            raise too_long(source, name)
    return files


def _describe(manuscript: Manuscript, split: SplitOptions) -> dict[str, Any]:
    joined = set(split.join)
    starts = [number for number in range(1, len(manuscript.chapters) + len(joined) + 2) if number not in joined]
    chapters = [
        {
            "number": number,
            "found_as": list(range(starts[number - 1], starts[number])),
            "title": chapter.title,
            "scene_lengths": (lengths := [length(scene) for scene in chapter.scenes]),
            "length": sum(lengths),
            "opening": _opening(chapter.scenes[0]),
        }
        for number, chapter in enumerate(manuscript.chapters, 1)
    ]
    matter = {"front_matter": length(manuscript.front_matter), "back_matter": length(manuscript.back_matter)}
    left_out = [
        {
            "what": item.what,
            "reason": item.reason,
            "length": length(item.text),
            "opening": _opening(item.text),
            "kept_in": f"story/{name}.md" if name else None,
        }
        for item, name in zip(manuscript.left_out, left_out_files(manuscript.left_out)[1], strict=True)
    ]
    remarks = {"encodings": manuscript.encodings, "notices": manuscript.notices, "left_out": left_out}
    lore = [{"title": note.title, "type": note.type, "length": length(note.text)} for note in manuscript.lore]
    about = {"title": manuscript.title, "language": manuscript.language, "unit": length_unit(manuscript.language)}
    return {**about, "chapters": chapters, "lore": lore, **matter, **remarks}


def _opening(text: str) -> str:
    return one_line(text[:200])[:60]
