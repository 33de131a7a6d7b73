"""Match changed files in `chapters/` to chapters, and put the book in the order that the author asked for."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from core.book.chapter_index import chapter_path
from core.book.chapters import ChapterSlot
from core.book.versions import Version
from core.errors import InputError
from core.project import Project
from core.storage.files import checksum
from core.storage.working_files import CHAPTER_FILE
from core.story.book_size import clamp_scene_lengths
from core.story.chapter import split_chapter
from core.story.plan import MAX_CHAPTERS, ChapterEntry, Story
from core.sync.scene_matching import Shingles
from core.sync.stale_buffers import require_no_stale_buffer
from core.text.words import length


@dataclass(frozen=True)
class ChapterFile:
    """A file in `chapters/` that the author changed or added."""

    path: str
    text: str

    @cached_property
    def checksum(self) -> str:
        return checksum(self.text.encode())

    @cached_property
    def has_prose(self) -> bool:
        return bool(split_chapter(self.text)[1])

    @cached_property
    def place(self) -> tuple[int, int]:
        """The number in its name, and how far after that number a suffix puts it."""
        found = CHAPTER_FILE.fullmatch(self.path)
        assert found
        number, letter, fraction = found.groups()
        return int(number), ord(letter.lower()) if letter else int(fraction.ljust(3, "0")) + 1 if fraction else 0


_Placed = int | tuple[int | None, ChapterFile]
"""A chapter's id, or a new file with the id of the unwritten chapter that it fills, if any."""


@dataclass(frozen=True)
class BookLayout:
    """The book as the files and the outline ask for it."""

    story: Story
    numbers: dict[int, int]
    """By chapter id."""
    changed: dict[ChapterSlot, ChapterFile]
    added: dict[int, ChapterFile]
    removed: list[ChapterSlot]
    without_file: set[int]
    """The ids of written chapters that no file holds."""

    def paths(self, chapter_ids: Iterable[int]) -> list[str]:
        return [chapter_path(self.numbers[each]) for each in chapter_ids if each in self.numbers]


def lay_out_book(
    project: Project,
    story: Story,
    files: Sequence[ChapterFile],
    slots: Sequence[ChapterSlot],
    accepted: Mapping[int, Version],
) -> BookLayout:
    """Work out which chapter each changed file is, and the order that the files and the outline ask for."""
    vacated = {*(file.path for file in files), *project.working_files.missing()}
    loose = [slot for slot in slots if slot.version and slot.path in vacated]
    files = [file for file in files if file.has_prose]
    _require_distinct(files, [slot for slot in slots if slot.version and slot.path not in vacated])
    owners = match_files_to_chapters(files, loose, lambda slot: project.chapters.text(accepted[slot.id]))
    if files:
        texts, ids = {file.path: file.text for file in files}, {file.path: slot.id for file, slot in owners.items()}
        require_no_stale_buffer(project, texts, ids, slots)
    gone = {slot.id for slot in loose} - {slot.id for slot in owners.values()}
    new = [file for file in files if file not in owners]
    story, added = _story_in_order(
        project, story, _chapter_order([entry.id for entry in story.chapters], slots, owners, new, gone)
    )
    numbers = {entry.id: number for number, entry in enumerate(story.chapters, 1)}
    removed = [slot for slot in slots if slot.version and slot.id not in numbers]
    for slot in removed:
        slot.require_unlocked()
    changed = {slot: file for file, slot in owners.items() if file.checksum != accepted[slot.id].checksum}
    return BookLayout(story, numbers, changed, added, removed, gone)


def _story_in_order(project: Project, story: Story, order: Sequence[_Placed]) -> tuple[Story, dict[int, ChapterFile]]:
    """Return the story with its chapters in this order, and the new files by the id of their chapter."""
    if len(order) > MAX_CHAPTERS:
        raise InputError(f"The files in chapters/ would make more than {MAX_CHAPTERS:,} chapters. Merge some.")
    known = {entry.id: entry for entry in story.chapters}
    ids = count(max(project.story.next_chapter_id(), max(known) + 1))
    entries: list[ChapterEntry] = []
    added: dict[int, ChapterFile] = {}
    for item in order:
        if isinstance(item, int):
            entries.append(known[item])
            continue
        title, scenes = split_chapter(item[1].text)
        lengths, act = clamp_scene_lengths([length(scene) for scene in scenes]), entries[-1].act if entries else 1
        entries.append(
            known[item[0]] if item[0] else ChapterEntry(id=next(ids), act=act, title=title, scene_lengths=lengths)
        )
        added[entries[-1].id] = item[1]
    return story.model_copy(update={"chapters": tuple(entries)}), added


def _require_distinct(files: Sequence[ChapterFile], untouched: Sequence[ChapterSlot]) -> None:
    """Refuse two files with one number.

    `chapter_2.md` beside `chapter_002.md` may be a copy, a new text for it or a new chapter.
    """
    claimed = {slot.number: slot.path for slot in untouched}
    for file in files:
        number, after = file.place
        if not after and (other := claimed.setdefault(number, file.path)) != file.path:
            raise InputError(
                f"{other} and {file.path} are both named as chapter {number}. Nothing was changed. Keep one of them, "
                f"or name one chapter_{number:03}a.md if it is a new chapter after the other."
            )


def match_files_to_chapters(
    files: Sequence[ChapterFile], loose: Sequence[ChapterSlot], text_of: Callable[[ChapterSlot], str]
) -> dict[ChapterFile, ChapterSlot]:
    """Find the chapter that each file holds.

    `loose` are the written chapters whose own file is changed or gone. A file that is left over is a new chapter.

    Content decides before the name does, so a chapter is followed when its file is renumbered.
    """
    stored = {slot: Shingles(text_of(slot)) for slot in loose}
    at_path, by_text = {slot.path: slot for slot in loose}, {shingles.text: slot for slot, shingles in stored.items()}
    found: dict[ChapterFile, ChapterSlot] = {}

    def claim(file: ChapterFile, slot: ChapterSlot | None) -> None:
        if slot in stored and slot and file not in found:
            found[file] = slot
            del stored[slot]

    file_shingles = {file: Shingles(file.text) for file in files}
    if len(files) == len(loose) == 1:
        claim(files[0], at_path.get(files[0].path))
    for file in files:
        own, shingles = at_path.get(file.path), file_shingles[file]
        if own and own in stored and shingles.shared(stored[own]) > len(shingles.runs) / 2:
            claim(file, own)
    for file in files:
        claim(file, by_text.get(file.text))
    shares = [
        (file_shingles[file].shared(stored[slot]), file, slot) for file in files if file not in found for slot in stored
    ]
    for share, file, slot in sorted(shares, key=lambda each: (each[1].path != each[2].path, -each[0])):
        claim(file, slot if share else None)
    for file in files:
        claim(file, at_path.get(file.path))
    return found


def _chapter_order(
    outline: Sequence[int],
    slots: Sequence[ChapterSlot],
    owners: Mapping[ChapterFile, ChapterSlot],
    new: Sequence[ChapterFile],
    gone: set[int],
) -> list[_Placed]:
    """Put the chapters and the new files in order.

    `outline` has the ids as the outline now lists them, `slots` are as stored, and `gone` are the ids of written
    chapters that have no file. Those, and unwritten chapters, take the numbers that no file asks for.
    """
    listed = {chapter_id: number for number, chapter_id in enumerate(outline, 1)}
    filed = {slot.id: (slot.number, 0) for slot in slots if slot.version and slot.id in listed and slot.id not in gone}
    renamed = {slot.id: file.place for file, slot in owners.items() if file.path != slot.path and slot.id in listed}
    places = {file: file.place for file in new}
    if renamed:
        asked = filed | renamed
        _require_agreement(
            [each for each in outline if each in filed], list(filed), sorted(asked, key=asked.__getitem__)
        )
    else:
        asked = {chapter_id: (listed[chapter_id], 0) for chapter_id in filed}
        shifted = {slot.number: listed.get(slot.id, slot.number) for slot in slots}
        places = {
            file: (shifted.get(number, number) if after else number, after) for file, (number, after) in places.items()
        }
    written = {slot.id for slot in slots if slot.version}
    wanted: list[tuple[tuple[int, int], _Placed]] = [(at, each) for each, at in asked.items()]
    empty = {number: chapter_id for chapter_id, number in listed.items() if chapter_id not in written}
    wanted += [(at, (None if at[1] else empty.pop(at[0], None), file)) for file, at in places.items()]
    waiting = deque(each for each in outline if each in gone or listed[each] in empty)
    order: list[_Placed] = []
    inserted = 0
    for (number, after), item in sorted(wanted, key=lambda each: each[0]):
        inserted += bool(after)
        was = listed[item] if isinstance(item, int) else 0
        while waiting and (
            len(order) + 1 < number + inserted or (waiting[0] in gone and listed[waiting[0]] <= number < was)
        ):
            order.append(waiting.popleft())
        order.append(item)
    return [*order, *waiting]


def _require_agreement(by_outline: Sequence[int], stored: Sequence[int], by_files: Sequence[int]) -> None:
    if by_outline not in (stored, by_files):
        raise InputError(
            "story/outline.yaml and the names of the files in chapters/ put the chapters in different new orders. "
            "Nothing was changed. Move chapters in one of the two, and SAGA brings the other along."
        )
