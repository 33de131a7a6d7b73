"""Make a book of a manuscript that the author already has."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from core.checks.time.scene_dates import stated_dates
from core.errors import InputError
from core.knowledge.cast import BookReading, read_by_rules
from core.manuscript.chapters import Version
from core.manuscript.importing import Manuscript, read_manuscript
from core.operations.new import starting
from core.storage.content import ContentManager
from core.story.base import fingerprint
from core.story.chapter import Chapter, Scene, chapter_identifier, render_chapter
from core.story.language import guess_language, language_name
from core.story.plan import MAX_CHAPTERS, Act, Bible, ChapterEntry, Character, SceneCard, Story
from core.story.position import Position
from core.story.shape import within_limits
from core.text.words import length

_SHEETS = 16
"""How many of the cast get a sheet in story/characters.yaml. The rest are in the canon all the same."""

_SAMPLE = 20_000


def preview(source: Path) -> dict[str, Any]:
    """How the manuscript would be split. Nothing is written."""
    return _describe(read_manuscript(source))


def import_manuscript(
    root: Path, source: Path, flags: Mapping[str, object], title: str | None = None, language: str | None = None
) -> dict[str, Any]:
    """By rules alone, all or nothing. Its chapters are marked as stale until a model has read them.

    The same manuscript again changes nothing, so an import that was stopped can simply be repeated.
    """
    manuscript = read_manuscript(source)
    if len(manuscript.chapters) > MAX_CHAPTERS:
        raise InputError(f"{source} splits into more than {MAX_CHAPTERS:,} chapters. See how with --dry-run.")
    report = _describe(manuscript)
    brief = {"import": fingerprint([(chapter.title, chapter.scenes) for chapter in manuscript.chapters])}
    with starting(root, brief, flags, again_ok=True) as project:
        if project.story.exists():
            return report | {"imported": False}
        chapters = [
            Chapter(n, n, tuple(Scene(f"{n}.{place}", place, text) for place, text in enumerate(chapter.scenes, 1)))
            for n, chapter in enumerate(manuscript.chapters, 1)
        ]
        found, dates = read_by_rules(chapters), stated_dates(chapters)
        with ThreadPoolExecutor(8) as pool:  # Most of a save is waiting for the disk.
            saving = [
                pool.submit(_version, project.content, chapter, row, found, dates)
                for chapter, row in zip(chapters, report["chapters"], strict=True)
            ]
        with project.journal.together():
            project.story.start(
                _story(manuscript, report["chapters"], found, title or source.stem, title, language), brief
            )
            project.story.keep_matter({"front_matter": manuscript.front_matter, "back_matter": manuscript.back_matter})
            for version in (future.result() for future in saving):
                project.chapters.record(version)
                project.chapters.accept(version)
    return report | {"imported": True, "cast": found.cast}


def _describe(manuscript: Manuscript) -> dict[str, Any]:
    chapters = [
        {
            "number": number,
            "title": chapter.title,
            "scene_lengths": (lengths := [length(scene) for scene in chapter.scenes]),
            "length": sum(lengths),
            "opening": " ".join(chapter.scenes[0][:200].split())[:60],
        }
        for number, chapter in enumerate(manuscript.chapters, 1)
    ]
    matter = {"front_matter": length(manuscript.front_matter), "back_matter": length(manuscript.back_matter)}
    return {"title": manuscript.title, "chapters": chapters, **matter, "notices": manuscript.notices}


def _story(
    manuscript: Manuscript,
    rows: Sequence[Mapping[str, Any]],
    found: BookReading,
    file_name: str,
    title: str | None,
    language: str | None,
) -> Story:
    middle = manuscript.chapters[len(manuscript.chapters) // 2]
    bible = Bible(
        title=title or manuscript.title or file_name,
        language=language_name(language or "") or guess_language(" ".join(middle.scenes)[:_SAMPLE]),
        ongoing=True,
    )
    entries = (
        ChapterEntry(id=row["number"], title=row["title"], scene_lengths=within_limits(row["scene_lengths"]))
        for row in rows
    )
    cast = {name.casefold(): Character(name=name) for name in found.cast[:_SHEETS]}
    return Story(bible=bible, cast=tuple(cast.values()), acts=(Act(),), chapters=tuple(entries))


def _version(
    content: ContentManager, chapter: Chapter, row: Mapping[str, Any], found: BookReading, dates: Mapping[Position, str]
) -> Version:
    name, texts = chapter_identifier(chapter.id), [scene.text for scene in chapter.scenes]
    cards = [
        SceneCard(id=scene.id, characters=tuple(found.present.get(scene.id, ())), target_length=size).model_dump()
        for scene, size in zip(chapter.scenes, row["scene_lengths"], strict=True)
    ]
    proposals = [
        proposal.model_dump() | {"story_time": dates.get(Position(chapter.number, proposal.scene), "")}
        for proposal in found.proposals[chapter.id]
    ]
    refs = {
        "draft_ref": content.save_text(render_chapter(row["title"], texts), "draft", name),
        "scene_drafts_ref": content.save_list_of_texts(texts, "scenes", name),
        "chapter_plan_ref": content.save_json(cards, "chapter_plan", name),
        "extracted_relationships_ref": content.save_json(proposals, "extracted_relationships", name),
    }
    number, size = refs["draft_ref"]["version"], row["length"]
    return Version(
        chapter_id=chapter.id, version=number, origin="import", title=row["title"], length=size, stale=True, refs=refs
    )
