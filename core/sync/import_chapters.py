"""Make the story and the chapter versions that an imported manuscript becomes."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from core.book.chapters import Version
from core.extraction.cast import BookCast, find_cast
from core.formats.importing import Manuscript
from core.storage.content import ContentManager, ContentRef
from core.story.book_size import clamp_scene_lengths
from core.story.chapter import Chapter, chapter_identifier
from core.story.language import language_name
from core.story.lore import MAX_KEY, MAX_TITLE, LoreEntry, entry_id
from core.story.plan import MOST_SHEETS, Act, Bible, ChapterEntry, Character, SceneCard, Story
from core.text.paragraphs import join_paragraphs

Row = Mapping[str, Any]
"""A chapter, as the import's report describes it."""


def store_chapters(
    content: ContentManager, chapters: Sequence[Chapter], files: Sequence[str], rows: Sequence[Row]
) -> tuple[BookCast, list[Version]]:
    """Store all that each version needs, without committing it. The prose is saved while the cast is found."""
    with ThreadPoolExecutor(8) as pool:  # Most of a save is waiting for the disk.
        prose = pool.map(partial(_save_prose, content), chapters, files)
        found = find_cast(chapters)
        return found, list(pool.map(partial(_version, content, found), chapters, rows, prose))


def story_of(
    manuscript: Manuscript,
    rows: Sequence[Row],
    found: BookCast,
    file_name: str,
    title: str | None,
    language: str | None,
) -> Story:
    """Make the plan of an imported book: its title, language, cast and one outline entry for each chapter."""
    bible = Bible(
        title=title or manuscript.title or file_name,
        language=language_name(language or "") or manuscript.language,
        ongoing=True,
    )
    entries = (
        ChapterEntry(id=row["number"], title=row["title"], scene_lengths=clamp_scene_lengths(row["scene_lengths"]))
        for row in rows
    )
    cast = {name.casefold(): Character(name=name) for name in found.cast[:MOST_SHEETS]}
    return Story(bible=bible, cast=tuple(cast.values()), acts=(Act(),), chapters=tuple(entries))


def lore_entries(manuscript: Manuscript) -> list[LoreEntry]:
    """Make a lore entry of each of a project's notes on characters and places."""
    return [
        LoreEntry.checked(
            {
                "id": entry_id("import", place, note.title),
                "type": note.type,
                "title": note.title[:MAX_TITLE],
                "aliases": [alias[:MAX_KEY] for alias in note.aliases],
                "content_md": join_paragraphs([note.title * (len(note.title) > MAX_TITLE), note.text]),
            }
        )
        for place, note in enumerate(manuscript.lore)
    ]


def _save_prose(content: ContentManager, chapter: Chapter, file: str) -> dict[str, ContentRef]:
    name, texts = chapter_identifier(chapter.id), [scene.text for scene in chapter.scenes]
    return {
        "draft_ref": content.save_text(file, "draft", name),
        "scene_drafts_ref": content.save_list_of_texts(texts, "scenes", name),
    }


def _version(
    content: ContentManager, found: BookCast, chapter: Chapter, row: Row, prose: dict[str, ContentRef]
) -> Version:
    name = chapter_identifier(chapter.id)
    cards = [
        SceneCard(id=scene.id, characters=tuple(found.present.get(scene.id, ())), target_length=size).model_dump()
        for scene, size in zip(chapter.scenes, row["scene_lengths"], strict=True)
    ]
    proposals = [proposal.model_dump() for proposal in found.proposals[chapter.id]]
    refs = prose | {
        "chapter_plan_ref": content.save_json(cards, "chapter_plan", name),
        "extracted_relationships_ref": content.save_json(proposals, "extracted_relationships", name),
    }
    number, size = refs["draft_ref"]["version"], row["length"]
    return Version(
        chapter_id=chapter.id,
        version=number,
        origin="import",
        title=row["title"],
        length=size,
        by_rules=True,
        refs=refs,
    )
