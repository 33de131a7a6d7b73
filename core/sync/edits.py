"""Take up what the author did to `story/` and `chapters/`, as one change. No model is called."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from core.book.chapter_index import chapter_path
from core.book.chapters import Chapters, ChapterSlot
from core.book.story_files import StoryEdits, StoryFiles, story_path
from core.book.versions import Version
from core.continuity.notes import former_notes, story_notes
from core.continuity.records import OwedOrder
from core.continuity.service import Continuity
from core.errors import InputError
from core.lorebook.entries import Lorebook
from core.storage.content import ContentManager
from core.storage.files import checksum, read_user_text
from core.storage.journal import Journal
from core.storage.working_files import CHAPTER_FILE, WorkingFiles
from core.story.book_size import clamp_scene_lengths
from core.story.chapter import split_chapter
from core.story.plan import MAX_CHAPTERS, ChapterEntry, Story
from core.sync.changes import Change, Taken, Versions, chapter_changes
from core.sync.chapter_order import ChapterFile, Placed, arrange, identify, require_distinct
from core.sync.edited_versions import Follower, Loaded
from core.text.words import length


@dataclass(frozen=True)
class _Layout:
    """The book as the files and the outline ask for it."""

    story: Story
    numbers: dict[int, int]
    """By chapter id."""
    changed: dict[ChapterSlot, ChapterFile]
    added: dict[int, ChapterFile]
    removed: list[ChapterSlot]
    gone: set[int]
    """The ids of written chapters that no file holds."""

    def paths(self, chapter_ids: Iterable[int]) -> list[str]:
        return [chapter_path(self.numbers[each]) for each in chapter_ids if each in self.numbers]


@dataclass(frozen=True)
class Edits:
    root: Path
    content: ContentManager
    journal: Journal
    working_files: WorkingFiles
    story: StoryFiles
    chapters: Chapters
    lore: Lorebook
    follower: Follower
    continuity: Continuity

    def take(self) -> Taken:
        """If a file cannot be read, the error names it and nothing is changed."""
        with self.working_files.edit_lock:
            self.working_files.publish()
            taken = self._take(edited) if (edited := self.working_files.edited()) else Taken()
            self.continuity.forget_undone_edits()
            restored = [Change("restored", path) for path in self.working_files.restore()]
            return replace(taken, changes=[*taken.changes, *restored])

    def replan(self, story: Story) -> None:
        """Make a changed story current, with all that follows if chapters move. Edits must be taken first."""
        with self.working_files.edit_lock:
            self._commit(story, None, [], [], {})
            self.working_files.publish()

    def accept(self, *versions: Version) -> None:
        """Make these versions current, with the decisions that were made on those that they replace."""
        with self.working_files.edit_lock, self.journal.batch():
            slots = [self.chapters.by_id(version.chapter_id) for version in versions]
            current = [self.follower.load(self.chapters.version(slot), slot.number) for slot in slots if slot.version]
            self._owe_sweep(slots)
            for version in versions:
                self.chapters.record(version)
                self.chapters.accept(version)
            self.follower.hand_on(
                current, [self.follower.load(v, s.number) for v, s in zip(versions, slots, strict=True)]
            )
        self.working_files.publish()

    def replace(self, texts: Mapping[int, str]) -> list[Version]:
        """Make these the texts of their chapters, by id, as a revision. Facts follow as they do an edit."""
        slots = sorted(map(self.chapters.by_id, texts), key=lambda slot: slot.number)
        before = [self.follower.load(self.chapters.version(slot), slot.number) for slot in slots]
        known = {(slot.id, version.version) for slot in slots for version, _ in self.chapters.versions(slot.id)}
        wanted = {slot.id: (slot.number, texts[slot.id]) for slot in slots}
        made = (each.version for each in self.follower.versions(before, wanted, self.story.load().cast))
        versions = [
            v if (v.chapter_id, v.version) in known else v.model_copy(update={"origin": "revision"}) for v in made
        ]
        self.accept(*versions)
        return versions

    def _owe_sweep(self, slots: Iterable[ChapterSlot]) -> None:
        formers = ((slot.id, self.chapters.version(slot) if slot.version else None) for slot in slots)
        self.continuity.records.owe(self.continuity.former(*each) for each in formers)

    def _take(self, edited: Sequence[str]) -> Taken:
        edits = self.story.read_edits(edited)
        texts = {path: read_user_text(self.root / path) for path in edited if not path.endswith(".yaml")}
        files = [ChapterFile(path, text) for path, text in texts.items() if CHAPTER_FILE.fullmatch(path)]
        slots, accepted = self.chapters.slots(), self.chapters.accepted()
        layout = self._layout(edits.story, files, slots, accepted)
        before, after = self._versions(layout, accepted)
        begun = self._set_aside([file for file in files if not file.has_prose], layout, accepted)
        found = {path: checksum(text.encode()) for path, text in texts.items() if path not in begun}
        found |= {story_path(part): checksum(text.encode()) for part, text in edits.texts.items()}
        if not found:
            return Taken()
        with self.journal.batch():
            self.story.save_matter({Path(path).stem: text for path, text in texts.items() if path.startswith("story/")})
            self._commit(layout.story, edits, before, after, found)
        self.working_files.publish()
        latest = accepted | {each.chapter.id: each.version for each in after if each.chapter.id in accepted}
        present = set(self.working_files.list_folder("chapters"))
        changes = [
            *(Change("edited", path) for path in found if path.startswith("story/")),
            *chapter_changes(slots, layout.numbers, accepted, self.chapters.accepted(), latest),
            *(Change("restored", path) for path in layout.paths(layout.gone) if path in present),
        ]
        return Taken(changes, list(accepted.values()) if any(change.chapter_id for change in changes) else [])

    def _layout(
        self, story: Story, files: Sequence[ChapterFile], slots: Sequence[ChapterSlot], accepted: Versions
    ) -> _Layout:
        vacated = {*(file.path for file in files), *self.working_files.missing()}
        loose = [slot for slot in slots if slot.version and slot.path in vacated]
        files = [file for file in files if file.has_prose]
        require_distinct(files, [slot for slot in slots if slot.version and slot.path not in vacated])
        owners = identify(files, loose, lambda slot: self.content.load_text(accepted[slot.id].refs["draft_ref"]))
        gone = {slot.id for slot in loose} - {slot.id for slot in owners.values()}
        new = [file for file in files if file not in owners]
        story, added = self._arranged(story, arrange([entry.id for entry in story.chapters], slots, owners, new, gone))
        numbers = {entry.id: number for number, entry in enumerate(story.chapters, 1)}
        removed = [slot for slot in slots if slot.version and slot.id not in numbers]
        for slot in removed:
            slot.require_unlocked()
        changed = {
            slot: file
            for file, slot in owners.items()
            if file.checksum != accepted[slot.id].refs["draft_ref"]["checksum"]
        }
        return _Layout(story, numbers, changed, added, removed, gone)

    def _versions(self, layout: _Layout, accepted: Versions) -> tuple[list[Loaded], list[Loaded]]:
        """The versions that give way, and those that the changed and added files make."""
        giving_way = sorted({*layout.changed, *layout.removed}, key=lambda slot: slot.number)
        before = [self.follower.load(accepted[slot.id], slot.number) for slot in giving_way]
        texts = {
            slot.id: (layout.numbers.get(slot.id, slot.number), file.text) for slot, file in layout.changed.items()
        }
        texts |= {chapter_id: (layout.numbers[chapter_id], file.text) for chapter_id, file in layout.added.items()}
        in_order = dict(sorted(texts.items(), key=lambda each: each[1][0]))
        return before, self.follower.versions(before, in_order, layout.story.cast)

    def _set_aside(self, empty: Sequence[ChapterFile], layout: _Layout, accepted: Versions) -> set[str]:
        """Store the files without prose that a chapter will replace. Returns the rest, which are only begun."""
        occupied = set(layout.paths([*accepted, *layout.added]))
        for file in empty:
            if file.path in occupied and file.text.strip():
                self.content.save_text(file.text, "set_aside", Path(file.path).stem)
        return {file.path for file in empty} - occupied

    def _arranged(self, story: Story, order: Sequence[Placed]) -> tuple[Story, dict[int, ChapterFile]]:
        """The story with its chapters in this order, and the new files by the id of their chapter."""
        if len(order) > MAX_CHAPTERS:
            raise InputError(f"The files in chapters/ would make more than {MAX_CHAPTERS:,} chapters. Merge some.")
        known = {entry.id: entry for entry in story.chapters}
        ids = count(max(self.story.next_chapter_id(), max(known) + 1))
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

    def _commit(
        self,
        story: Story,
        edits: StoryEdits | None,
        before: Sequence[Loaded],
        after: Sequence[Loaded],
        found: dict[str, str],
    ) -> None:
        slots, outline = self.chapters.slots(), self.story.refs()["act_outlines_ref"]
        numbers = {entry.id: number for number, entry in enumerate(story.chapters, 1)}
        staying = [slot for slot in slots if slot.version and slot.id in numbers]
        reordered = sorted(staying, key=lambda slot: numbers[slot.id])
        moved = {old.id: old.version or 0 for old, new in zip(staying, reordered, strict=True) if old != new}
        known, changing = {slot.id for slot in slots}, {each.chapter.id for each in after}
        written = [slot for slot in slots if slot.version]
        returning = [key for key in numbers.keys() - known - changing if self.chapters.versions(key)]
        with self.journal.batch():
            self._owe_sweep(slot for slot in slots if slot.id in changing or (slot.version and slot.id not in numbers))
            order = [OwedOrder(key="book", chapter_ids=tuple(slot.id for slot in written))]
            self.continuity.records.owe(
                [
                    *(self.continuity.former(key, None) for key in (*sorted(changing - known), *returning)),
                    *(order if written != reordered else ()),
                    *former_notes(story_notes(self.story.load()), story_notes(story)),
                ]
            )
            texts = ([each.chapter for each in side] for side in (before, after))
            self.continuity.records.save(*self.continuity.readings_after(*texts))
            for each in after:
                self.chapters.record(each.version)
                if each.chapter.id not in numbers:  # Before it leaves the book, so that it comes back with the edit.
                    self.chapters.accept(each.version)
            self.story.commit(story, edits)
            in_book = [each for each in after if each.chapter.id in numbers]
            for each in in_book:
                self.chapters.accept(each.version)
            self.follower.hand_on(before, in_book)
            if any(numbers.get(slot.id) != slot.number for slot in slots):
                self.lore.renumber_chapters(_renumbered(slots, numbers))
            if found or moved:
                self.chapters.record_sync(found, moved, outline)


def _renumbered(slots: Sequence[ChapterSlot], numbers: dict[int, int]) -> dict[int, int]:
    """The new number for each old one. That of a removed chapter goes to the next."""
    renumbered, following = {}, len(numbers) + 1
    for slot in reversed(slots):
        renumbered[slot.number] = following = numbers.get(slot.id, following)
    return renumbered
