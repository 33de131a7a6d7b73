"""A working copy of the book's chapters and scenes, which is rearranged and then committed as one change."""

from collections.abc import Sequence
from dataclasses import replace

from core.book.chapters import ChapterSlot
from core.errors import ConflictError, InputError
from core.formats.chapter_numbers import renumbered_titles
from core.formats.chapter_text import ChapterText, SceneText, with_title
from core.project import Project
from core.storage.files import MAX_TEXT_BYTES, checksum
from core.story.base import without_field_comments
from core.story.book_size import clamp_scene_lengths
from core.story.plan import MAX_CHAPTERS, Act, ChapterEntry, Story
from core.sync.commit import book_change, commit_chapter
from core.sync.edited_versions import (
    LoadedVersion,
    load_version,
    retitled_version,
    versions_from_texts,
    with_cards,
)
from core.sync.edits import commit_story
from core.sync.follow_moved_text import MovedText
from core.text.comments import field_without_comments
from core.text.paragraphs import join_paragraphs
from core.text.restore_comments import restore_field_comments


class Arrangement:
    """The outline's entries in their new order, and the chapters whose scenes or titles change. Chapters go by id."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._story = project.story.load_with_comments()
        self._slots = {slot.id: slot for slot in project.chapters.slots()}
        self._accepted = project.chapters.accepted()
        self._next_id = project.story.next_chapter_id()
        self._texts: dict[int, ChapterText] = {}
        self._retitled: dict[int, str] = {}
        self._placed: set[int] = set()
        self._heirs: dict[int, int] = {}
        self.entries = list(self._story.chapters)
        self.titles = {
            key: self._accepted[key].title if slot.version else field_without_comments(slot.title)
            for key, slot in self._slots.items()
        }
        """As they were."""
        self.second_halves: dict[int, int] = {}
        """The new chapter in which a chapter that was split now ends."""

    def slot(self, chapter_id: int, read_as: str | None = None) -> ChapterSlot:
        """Find a chapter as it was. Raises ConflictError if it is gone, or its text has not the checksum `read_as`."""
        if not (slot := self._slots.get(chapter_id)):
            raise ConflictError("That chapter is no longer in the book, so nothing was changed.")
        held = self._accepted[chapter_id].checksum if slot.version else checksum(b"")
        if read_as not in (None, held):
            raise ConflictError(
                f"Chapter {slot.number} was changed elsewhere, so nothing was done. Look at it again, and repeat this."
            )
        return slot

    def index(self, chapter_id: int) -> int:
        return next(index for index, entry in enumerate(self.entries) if entry.id == chapter_id)

    def entry(self, chapter_id: int) -> ChapterEntry:
        return self.entries[self.index(chapter_id)]

    def update(self, chapter_id: int, **changes: object) -> None:
        self.entries[self.index(chapter_id)] = self.entry(chapter_id).model_copy(update=changes)

    def text(self, slot: ChapterSlot) -> ChapterText:
        """Load a chapter's scenes in order to change them. Raises InputError if it is locked or not written."""
        slot.require_unlocked()
        if not slot.version:
            raise InputError(f"Chapter {slot.number} is not written yet, so it has no scenes.")
        text, targets = ChapterText.parse(self._file(slot.id)), self.entry(slot.id).scene_lengths
        if len(targets) != len(text.scenes):
            scenes = self._project.chapters.read(self._accepted[slot.id], slot.number).scenes
            targets = tuple(scene.card.target_length if scene.card else 0 for scene in scenes)
        return text.with_scenes([replace(each, target=n) for each, n in zip(text.scenes, targets, strict=True)])

    def set_text(self, chapter_id: int, text: ChapterText) -> None:
        self._texts[chapter_id] = text
        self.update(chapter_id, scene_lengths=clamp_scene_lengths([scene.target for scene in text.scenes]))

    def retitle(self, chapter_id: int, title: str) -> None:
        self._retitled[chapter_id] = title

    def add(self, index: int, like: ChapterEntry, title: str, scenes: Sequence[SceneText] = ()) -> int:
        """Add a chapter with the act and the lengths of another, and return its id."""
        if len(self.entries) >= MAX_CHAPTERS:
            raise InputError(f"A book has at most {MAX_CHAPTERS:,} chapters. Join some first.")
        key = self._new_id()
        self.place(index, ChapterEntry(id=key, act=like.act, title=title, scene_lengths=like.scene_lengths))
        if scenes:
            self.set_text(key, ChapterText(f"# {title}", tuple(scenes)))
        return key

    def place(self, index: int, entry: ChapterEntry) -> None:
        self.entries.insert(index, entry)
        self._placed.add(entry.id)

    def remove(self, chapter_id: int, heir: int | None = None) -> ChapterEntry:
        """Take a chapter out. What was planned for it goes to its `heir`, or else to the next chapter."""
        self._heirs |= {chapter_id: heir} if heir else {}
        return self.entries.pop(self.index(chapter_id))

    def renew(self, chapter_id: int) -> int:
        """Put an unwritten chapter with the same plan in this one's place, and return its id.

        A chapter cannot lose its last version, so this is how one is emptied, and how filling one can be undone.
        """
        key = self._heirs[chapter_id] = self._new_id()
        self.update(chapter_id, id=key, title=_retyped(self.entry(chapter_id).title, self.titles[chapter_id]))
        self.titles = {key if old == chapter_id else old: title for old, title in self.titles.items()}
        return key

    def commit(self) -> None:
        """Make the arrangement current, as one change. Facts, decisions, cards, clues and readings follow the text."""
        project, titles = self._project, self._new_titles()
        self.entries = [self._titled(entry, titles) for entry in self.entries]
        story = self._with_sound_acts()
        numbers = {entry.id: number for number, entry in enumerate(story.chapters, 1)}
        texts = {key: (n, self._new_file(key, n, titles)) for key, n in numbers.items() if key in self._texts}
        giving_way = [key for key in self._accepted if key in texts or key not in numbers]
        old = [load_version(project, self._accepted[key], self._slots[key].number) for key in giving_way]
        new = versions_from_texts(project, old, texts, without_field_comments(story.cast))
        new = [self._with_targets(each, old) for each in new]
        moved = MovedText(project, [each.chapter for each in old], [each.chapter for each in new], self.second_halves)
        with book_change(project):
            moved.carry_over_readings()
            moved.carry_over_author_facts(self._heirs)
            commit_story(project, moved.with_threads(story), None, [each.version for each in new], self._heirs)
            for key in (key for key in titles if key in self._accepted and key not in texts):
                version = retitled_version(project, self._accepted[key], with_title(self._file(key), titles[key]))
                commit_chapter(project, version, ends_attempt=False, owes_sweep=False, fact_successors={})

    def _new_id(self) -> int:
        self._next_id += 1
        return self._next_id - 1

    def _file(self, chapter_id: int) -> str:
        return self._project.chapters.text(self._accepted[chapter_id])

    def _new_titles(self) -> dict[int, str]:
        after = {each.id: self._retitled.get(each.id, self.titles.get(each.id, each.title)) for each in self.entries}
        return self._retitled | renumbered_titles(self.titles, after, self._placed)

    def _titled(self, entry: ChapterEntry, titles: dict[int, str]) -> ChapterEntry:
        """Give an entry its chapter's new title. A new number alone leaves one that the outline words otherwise."""
        own = field_without_comments(entry.title)
        if entry.id in self._retitled or (entry.id in titles and own == self.titles.get(entry.id, own)):
            return entry.model_copy(update={"title": _retyped(entry.title, titles[entry.id])})
        return entry

    def _new_file(self, chapter_id: int, number: int, titles: dict[int, str]) -> str:
        text = self._texts[chapter_id].render(self.titles.get(chapter_id) or f"Chapter {number}")
        if len(text.encode()) > MAX_TEXT_BYTES:
            raise InputError(f"A chapter holds at most {MAX_TEXT_BYTES // 1024**2} MB of text, so nothing was changed.")
        return with_title(text, titles[chapter_id]) if chapter_id in titles else text

    def _with_targets(self, new: LoadedVersion, old: Sequence[LoadedVersion]) -> LoadedVersion:
        """Give a scene that was split or joined its share of the target, on its card too."""
        version, whole = new.version, {scene.text for each in old for scene in each.chapter.scenes}
        if self._project.chapters.version_with_checksum(version.chapter_id, version.checksum):
            return new
        cards = [
            scene.card.model_dump() | ({} if scene.text in whole else {"target_length": part.target})
            for scene, part in zip(new.chapter.scenes, self._texts[version.chapter_id].scenes, strict=True)
            if scene.card
        ]
        return replace(new, version=with_cards(self._project, version, cards))

    def _with_sound_acts(self) -> Story:
        """Drop each act that has lost its last chapter. After a join, its summary goes with the text."""
        acts, used = dict(enumerate(self._story.acts, 1)), {entry.act for entry in self.entries}
        for entry in self._story.chapters:
            if entry.act not in used and (emptied := acts.pop(entry.act, None)) and entry.id in self._heirs:
                heir = acts[number := self.entry(self._heirs[entry.id]).act]
                acts[number] = Act(title=heir.title, summary=join_paragraphs([heir.summary, emptied.summary]))
        numbers = {old: new for new, old in enumerate(acts, 1)}
        entries = tuple(entry.model_copy(update={"act": numbers[entry.act]}) for entry in self.entries)
        return self._story.model_copy(update={"acts": tuple(acts.values()), "chapters": entries})


def _retyped(field: str, title: str) -> str:
    """Put a new title in the outline's field, and keep any comment there."""
    return title if field == field_without_comments(field) else restore_field_comments(field, title)
