"""Parses, validates and renders the YAML files in `story/`: bible, characters, outline, threads and scene plans."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, count, takewhile
from typing import Any, TypeVar, get_origin

from pydantic import ValidationError

from core.book.outline_text import splice_outline
from core.book.yaml_text import KeyPath, YamlDocument, fill_yaml, read_yaml
from core.story.base import Frozen
from core.story.book_size import DEFAULT_SCENES, DEFAULT_WORDS
from core.story.language import language_name
from core.story.plan import (
    MAX_CHAPTERS,
    MAX_SCENE_LENGTH,
    MAX_SCENES,
    MAX_THREADS,
    MIN_SCENE_LENGTH,
    Act,
    Bible,
    ChapterEntry,
    Character,
    Clue,
    Discovery,
    PlannedThread,
    SceneCard,
    Story,
)
from core.text.numbers import split_numbers

HEADERS = {
    "bible": (
        "# The story bible. Edit anything; planning fills in only what is blank.\n"
        "# A field named under `locked` is never filled or changed for you, and goes into every scene's prompt.\n"
    ),
    "characters": (
        "# The cast. Edit, add or remove anyone; planning completes a sheet that has no description.\n"
        "# Scenes see everything here except `arc`, so keep a character's secrets there.\n"
    ),
    "outline": (
        "# The outline. Chapters are written in this order, each from its synopsis; planning fills a blank one.\n"
        "# `scene_lengths` has a target for each scene. Leave `id` as it is, and leave it out of a new chapter.\n"
        "# To move or remove a chapter, written or not, move or remove its entry.\n"
    ),
    "threads": (
        "# Secrets, clues and pay-offs. Planning completes a thread that has no `reveal`, and places a clue that has\n"
        "# no `chapter`. A scene's writer sees its own clues, and no `truth` before its reveal. For example:\n"
        "#\n"
        "# - name: The will\n"
        "#   truth: The nephew burnt it.   # leave it out for a plain set-up, and say its `payoff`\n"
        "#   known_to: [The nephew]\n"
        "#   clues:\n"
        "#   - {chapter: 2, clue: There is ash in the grate in June.}\n"
        "#   reveal: 9                     # or `later`\n"
    ),
}
_LISTS_OF_NAMES = ("locked", "aliases", "characters", "known_to")
_MOST_ACTS = 100

T = TypeVar("T", bound=Frozen)


def parse_story_file(
    part: str,
    text: str,
    previous: Sequence[ChapterEntry],
    next_id: int,
    *,
    just_edited: bool = False,
    last_chapter: int = MAX_CHAPTERS,
) -> dict[str, Any]:
    """Parse a story file into the fields of Story that it holds. Raises InputError, with the line at fault.

    A chapter without an id takes that of its match in `previous`, or else a new one from `next_id` up. Threads that
    were `just_edited` may name no chapter past `last_chapter`.
    """
    document = read_yaml(f"story/{part}.yaml", text, just_edited=just_edited)
    if part == "threads" and (text.strip() or not just_edited):
        return {"threads": _threads(document, last_chapter if just_edited else None)}
    if not text.strip():
        none = ". For no threads, write []" * (part == "threads")
        raise document.error((), f"the file is empty. Delete it, and its last synced text is restored{none}")
    if part == "bible":
        bible = _build(Bible, document.data, (), document)
        return {"bible": bible.model_copy(update={"language": language_name(bible.language)})}
    if part == "characters":
        (sheets,) = _sections(document, "characters")
        cast = tuple(_build(Character, sheet, ("characters", index), document) for index, sheet in enumerate(sheets))
        _require_distinct([character.name.casefold() for character in cast], "characters", "name", document)
        return {"cast": cast}
    return _outline(document, previous, next_id)


def render_story_file(part: str, story: Story, text: str | None = None, was: Story | None = None) -> str:
    """Render one part of `story` as a new file, or by filling its differences from `was` into the old `text`."""
    if part == "threads":
        return _threads_text(text or HEADERS[part], file_data(part, was) if was else [], file_data(part, story))
    if part == "outline" and text and was and (spliced := splice_outline(text, was, story)):
        return spliced
    return fill_yaml(text or HEADERS[part], file_data(part, was) if was else {}, file_data(part, story))


def render_scene_plan(number: int, cards: Sequence[SceneCard]) -> str:
    """Render a chapter's scene cards as a file for the author to edit."""
    header = (
        f"# The scenes of chapter {number}. Change, add, move or remove any, then run `saga resume`.\n"
        "# The file is put away once the chapter is written.\n"
    )
    if any(card.clues or card.reveals for card in cards):
        header += "# Move `clues` and `reveals` to any scene. Add, reword or remove them in story/threads.yaml.\n"
    return fill_yaml(header, {}, {"scenes": [card.model_dump(mode="json", exclude={"id"}) for card in cards]})


def parse_scene_plan(path: str, text: str, chapter_id: int) -> list[SceneCard]:
    """Parse a file of scene cards. Raises InputError, with the line at fault."""
    document = read_yaml(path, text, just_edited=True)
    (scenes,) = _sections(document, "scenes")
    if not 1 <= len(scenes) <= MAX_SCENES:
        raise document.error(("scenes",), f"a chapter has from 1 to {MAX_SCENES} scenes")
    cards: list[SceneCard] = []
    for index, scene in enumerate(scenes):
        if isinstance(scene, dict):
            usual = cards[-1].target_length if cards else DEFAULT_WORDS
            scene = {"target_length": usual, **scene, "id": f"{chapter_id}.{index + 1}"}
        cards.append(_build(SceneCard, scene, ("scenes", index), document))
        if not MIN_SCENE_LENGTH <= cards[-1].target_length <= MAX_SCENE_LENGTH:
            problem = f"a scene's length is from {MIN_SCENE_LENGTH} to {MAX_SCENE_LENGTH:,}"
            raise document.error(("scenes", index, "target_length"), problem)
    return cards


def lacks_ids(outline: str) -> bool:
    """Whether any chapter in the text of an outline has no id."""
    (_, entries) = _sections(read_yaml("story/outline.yaml", outline), "acts", "chapters")
    return any("id" not in entry for entry in entries)


def file_data(part: str, story: Story) -> Any:
    """Return the plain data that one part's file holds."""
    if part == "bible":
        return story.bible.model_dump(mode="json")
    if part == "characters":
        return {"characters": [character.model_dump(mode="json") for character in story.cast]}
    if part == "threads":
        return [thread.model_dump(mode="json") for thread in story.threads]
    return story.model_dump(mode="json", include={"acts", "chapters"})


def _threads(document: YamlDocument, last_chapter: int | None) -> tuple[PlannedThread, ...]:
    """Parse the threads. Given a `last_chapter`, they are the author's latest edit, and must make sense too."""
    entries = document.data or []
    if not isinstance(entries, list):
        raise document.error((), "the file should be a list of threads, each starting with `- name:`")
    if len(entries) > MAX_THREADS:
        raise document.error((MAX_THREADS,), f"a book has at most {MAX_THREADS} threads")
    threads: list[PlannedThread] = []
    for index, entry in enumerate(entries):
        threads.append(thread := _thread(entry, index, document))
        if any(other.name.casefold() == thread.name.casefold() for other in threads[:-1]):
            raise document.error((index, "name"), "an earlier thread has this name too")
        if last_chapter is None:
            continue
        if not thread.truth and (thread.known_to or thread.learns) and thread.reveal:
            raise document.error((index, "known_to" if thread.known_to else "learns"), "there is no `truth` to know")
        numbers: dict[KeyPath, object] = {("reveal",): thread.reveal}
        numbers |= {("clues", n, "chapter"): each.chapter for n, each in enumerate(thread.clues)}
        numbers |= {("learns", n, "chapter"): each.chapter for n, each in enumerate(thread.learns)}
        for path, number in numbers.items():
            if isinstance(number, int) and number > last_chapter:
                problem = f"there is no chapter {number}. The outline ends with chapter {last_chapter}"
                raise document.error((index, *path), problem)
    return tuple(threads)


def _thread(entry: Any, index: int, document: YamlDocument) -> PlannedThread:
    if isinstance(entry, dict):
        entry, reveal = dict(entry), str(entry.get("reveal", "")).strip().lower()
        entry["reveal"] = int(reveal[:9]) if reveal.isdecimal() else reveal or None
        if reveal not in ("", "later") and not reveal.isdecimal():
            problem = "reveal: it should be a chapter's number, or `later`. What happens there goes under `payoff`"
            raise document.error((index, "reveal"), problem)
        for name, kind in (("clues", Clue), ("learns", Discovery)):
            listed = given if isinstance(given := entry.get(name, []), list) else [given]
            fields = ({"clue": each} if kind is Clue and isinstance(each, str) else each for each in listed)
            fields = ({key: v for key, v in each.items() if v} if isinstance(each, dict) else each for each in fields)
            entry[name] = [_build(kind, each, (index, name, n), document) for n, each in enumerate(fields)]
    return _build(PlannedThread, entry, (index,), document)


def _threads_text(text: str, old: list[Any], new: list[Any]) -> str:
    """Fill in the file of threads. It is one list, so the comments above it would go when that is replaced."""
    lines = text.splitlines(keepends=True)
    heading = "".join(takewhile(lambda line: line.lstrip()[:1] in ("", "#"), lines))
    body = fill_yaml(text[len(heading) :] if old else "", old, new) if new else ""
    return heading + "\n" * (heading[-1:] not in ("", "\n")) + body


def _outline(document: YamlDocument, previous: Sequence[ChapterEntry], next_id: int) -> dict[str, Any]:
    acts, entries = _sections(document, "acts", "chapters")
    if not 1 <= len(entries) <= MAX_CHAPTERS:
        raise document.error(("chapters",), f"a book has from 1 to {MAX_CHAPTERS:,} chapters")
    lent = _lent_ids([entry for entry in entries if isinstance(entry, dict)], previous, next_id)
    chapters: list[ChapterEntry] = []
    for index, entry in enumerate(entries):
        if isinstance(entry, dict):
            last = chapters[-1] if chapters else None
            lengths = last.scene_lengths if last else (DEFAULT_WORDS,) * DEFAULT_SCENES
            chapter_id = entry.get("id") or next(lent)
            entry = {"act": last.act if last else 1, "scene_lengths": lengths, **entry, "id": chapter_id}
        chapters.append(_build(ChapterEntry, entry, ("chapters", index), document))
        if chapters[-1].act > _MOST_ACTS:
            raise document.error(("chapters", index, "act"), f"a book has at most {_MOST_ACTS} acts")
    _require_distinct([chapter.id for chapter in chapters], "chapters", "id", document)
    listed = [_build(Act, act, ("acts", index), document) for index, act in enumerate(acts)]
    unlisted = max(chapter.act for chapter in chapters) - len(listed)
    return {"acts": (*listed, *[Act()] * unlisted), "chapters": tuple(chapters)}


def _lent_ids(entries: Sequence[dict[str, Any]], previous: Sequence[ChapterEntry], next_id: int) -> Iterator[int]:
    """Yield an id for each entry without one.

    It is that of a chapter with the same title or synopsis, else that of the next chapter in line, else a new one.
    """
    taken = {int(entry["id"]) for entry in entries if str(entry.get("id")).isdecimal()}
    free, highest = [chapter for chapter in previous if chapter.id not in taken], max(taken, default=0)
    alike: list[int | None] = []
    for entry in (entry for entry in entries if not entry.get("id")):
        told = {str(entry.get(name, "")).strip() for name in ("title", "synopsis")} - {""}
        if twin := next((chapter for chapter in free if told & {chapter.title, chapter.synopsis}), None):
            free.remove(twin)
        alike.append(twin.id if twin else None)
    in_line = chain((chapter.id for chapter in free if chapter.id > highest), count(max(next_id, highest + 1)))
    return (chapter_id or next(in_line) for chapter_id in alike)


def _sections(document: YamlDocument, *names: str) -> list[list[Any]]:
    data = document.data or {}
    if not isinstance(data, dict):
        raise document.error((), f"the file should start with `{names[0]}:`")
    for name, section in data.items():
        if name not in names:
            raise document.error((name,), f"{name} is not a section. The file has {' and '.join(names)}")
        if not isinstance(section, list):
            raise document.error((name,), f"{name} should be a list, with a dash before each entry")
    return [data.get(name, []) for name in names]


def _build(kind: type[T], data: Any, path: KeyPath, document: YamlDocument) -> T:
    if not isinstance(data, dict):
        raise document.error(path, f"expected fields such as `{next(iter(kind.model_fields))}: …`")
    lists = {name: split_list(name, data[name]) for name in _lists(kind) if isinstance(data.get(name), str)}
    try:
        return kind.model_validate(data | lists)
    except ValidationError as error:
        first = error.errors()[0]
        problem = first["msg"].replace("Input should", "it should")
        if first["type"] == "extra_forbidden":
            problem = f"there is no such field. The fields are {', '.join(kind.model_fields)}"
            problem += ". Between braces, text with a comma needs quotes" * (kind is Clue)
        elif first["type"] == "int_parsing" and kind in (Clue, Discovery):
            problem = "it should be a chapter's number"
        elif first["type"] == "string_type":
            problem = "it should be text. Text with a colon or a leading bracket needs quotes"
        raise document.error((*path, *first["loc"]), f"{first['loc'][0]}: {problem}") from error


@cache
def _lists(kind: type[Frozen]) -> list[str]:
    return [name for name, field in kind.model_fields.items() if get_origin(field.annotation) is tuple]


def split_list(name: str, text: str) -> list[str]:
    """Split the text that was typed for a list: at commas if it is of names or numbers, and otherwise by line."""
    if name == "scene_lengths":
        return split_numbers(text)
    parts = re.split("[,，、\n]", text) if name in _LISTS_OF_NAMES else text.splitlines()
    return [part.strip() for part in parts if part.strip()]


def _require_distinct(values: Sequence[object], section: str, name: str, document: YamlDocument) -> None:
    seen = set()
    for index, value in enumerate(values):
        if value in seen:
            raise document.error((section, index, name), f"an earlier entry has this {name} too")
        seen.add(value)
