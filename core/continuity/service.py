"""Tell what a book knows of its continuity without a model: its findings, what was read, and what is owed."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from core.book.chapters import Chapters, ChapterSlot
from core.book.story_files import StoryFiles
from core.book.versions import Version
from core.continuity.author_notes import Notes
from core.continuity.book_text import BookText
from core.continuity.changes import ChangedPassage, changed_notes, changed_prose
from core.continuity.conflicts import OpenConflict, open_conflicts, rests_on_plan
from core.continuity.paragraphs import Excerpt, Paragraph, chapter_paragraphs, earlier_chapters
from core.continuity.plan_parts import PlanPart, card_parts, chapter_of_card, is_outdated, story_parts
from core.continuity.records import (
    ChapterReading,
    Conflict,
    OwedChapter,
    OwedNote,
    OwedOrder,
    Record,
    Records,
    Settlement,
    StalePlan,
)
from core.storage.content import ContentManager
from core.story.chapter import Chapter, Scene
from core.story.findings import STALE_PLAN, Finding
from core.story.position import Location
from core.story.series import EarlierBook

Read = Literal["whole", "part", "no"]

_CHAPTERS_IN_MEMORY = 128
_SLIGHT = 20
"""Characters. A shorter paragraph is in two chapters by chance."""


class OpenStalePlan(NamedTuple):
    """Stale words of the plan, located. `because` is the prose that overtook it, or None if that was a deletion."""

    record: StalePlan
    part: PlanPart
    because: Excerpt | None
    location: Location

    def finding(self) -> Finding:
        record = self.record
        return Finding(
            id=record.key,
            check_type=STALE_PLAN,
            severity="info",
            location=self.location,
            message=f"An edit has overtaken {self.part.label}. {record.reason}",
            evidence=(self.because.text if self.because else record.quote[0].text, record.words),
            against=self.part.label,
            in_prose=False,
        )


class Continuity:
    """A book's stored conflicts, readings and owed sweeps."""

    def __init__(
        self,
        records: Records,
        content: ContentManager,
        chapters: Chapters,
        story: StoryFiles,
        load_notes: Callable[[], Notes],
        undismissed: Callable[[Sequence[Finding]], list[Finding]],
        load_series: Callable[[], Sequence[EarlierBook]],
    ) -> None:
        self._earlier = cache(lambda: earlier_chapters(load_series()))
        self.undismissed = undismissed
        self.records = records
        self.chapters = chapters
        self._content = content
        self._story = story
        self.load_notes = load_notes
        self._overtaken: tuple[int | None, list[OpenStalePlan]] = None, []
        self._paragraphs = lru_cache(_CHAPTERS_IN_MEMORY)(self._load_paragraphs)

    def book(self, draft: Sequence[Paragraph] = ()) -> BookText:
        """Give the book's text as it is now, with any `draft` in the place of its chapter."""
        unswept = (int(each.key) for each in self.records.all(OwedChapter))
        return BookText(self.chapters.slots(), self._paragraphs, self.load_notes, unswept, draft, self._earlier)

    def book_of(self, versions: Sequence[Version]) -> BookText:
        """Give the book's text as it would be with these versions, in this order."""
        slots = [ChapterSlot(each.chapter_id, n, "", 0, each.version, 0, False) for n, each in enumerate(versions, 1)]
        return BookText(slots, self._paragraphs, self.load_notes, (each.id for each in slots), (), self._earlier)

    def conflicts(self, book: BookText | None = None) -> list[OpenConflict]:
        """List the conflicts that stand, dismissed or not. A sheet's stale words are no reason for one."""
        if not (stored := self.records.all(Conflict)):
            return []
        book = book or self.book()
        stale = [(each.record.part, each.record.words) for each in self.flagged_plans(book)]
        return [
            each
            for each in open_conflicts(stored, self.records.all(Settlement), book)
            if not rests_on_plan(each, stale)
        ]

    def findings(self, conflicts: Iterable[OpenConflict]) -> list[Finding]:
        """Report conflicts as findings."""
        trusted = self.records.trusted_readers()
        return [each.finding(trusted) for each in conflicts]

    def stale_plans(self, book: BookText | None = None) -> list[OpenStalePlan]:
        """List the stale words of the plan. Each stands while the plan has them, and the prose has the edit."""
        if not (stored := self.records.all(StalePlan)):
            return []
        book = book or self.book()
        with_cards = [book.slots[key] for key in {chapter_of_card(each.part) for each in stored} & book.slots.keys()]
        parts, found = {part.key: part for part in self.plan_parts(with_cards)}, []
        for each in stored:
            part, because = parts.get(each.part), None if each.quote[0].removed_from else book.find(each.quote)
            stands = (because or each.quote[0].removed_from) and not book.is_undone(each.edit)
            if part and stands and any(is_outdated(text, each) for text in part.texts):
                slot = book.slots.get(each.edit.chapter_id)
                at = because.paragraph.location if because else Location(slot.number if slot else 1, 1, 1)
                found.append(OpenStalePlan(each, part, because, at))
        return found

    def flagged_plans(self, book: BookText | None = None) -> list[OpenStalePlan]:
        """List the stale words of the plan that the author has not dismissed."""
        stale = self.stale_plans(book)
        kept = {each.id for each in self.undismissed([each.finding() for each in stale])} if stale else set()
        return [each for each in stale if each.record.key in kept]

    def overtaken(self, chapter: int) -> list[StalePlan]:
        """The stale words of the plan, each with what the writer of this chapter is shown in their place.

        That is nothing if the update would tell of a later edit, or comes from a model that has not passed its test.
        """
        if self._overtaken[0] != (revision := self.records.revision()):  # Each step of a run asks.
            self._overtaken = revision, self.flagged_plans()
        trusted = self.records.trusted_readers() if self._overtaken[1] else set()
        return [
            record
            if record.reader in trusted and at.chapter < chapter + bool(part.chapter_id)
            else record.model_copy(update={"replacement": ""})
            for record, part, _, at in self._overtaken[1]
        ]

    def plan_parts(self, with_cards: Iterable[ChapterSlot]) -> list[PlanPart]:
        """List the parts of the story, and the cards of these chapters."""
        chapters = map(self.chapters.read_current, with_cards)
        cards = (card_parts(each.id, each.number, [s.card for s in each.scenes if s.card]) for each in chapters)
        return [*story_parts(self._story.load()), *(part for parts in cards for part in parts)]

    def unswept_changes(self, book: BookText | None = None) -> list[ChangedPassage]:
        """List the passages whose sweep is owed."""
        chapters, notes, order = (
            self.records.all(OwedChapter),
            self.records.all(OwedNote),
            self.records.get(OwedOrder, "book"),
        )
        if not (chapters or notes or order):
            return []
        book, was = book or self.book(), order.chapter_ids if order else None
        formers = {int(each.key): self._former(each, book, was or ()) for each in chapters}
        return [*changed_notes(book, notes), *changed_prose(book, formers, was)]

    def owed(self) -> list[OwedChapter | OwedNote | OwedOrder]:
        return [*self.records.all(OwedChapter), *self.records.all(OwedNote), *self.records.all(OwedOrder)]

    def forget_undone_edits(self) -> None:
        """Drop the owed sweep if the edits add up to no change. The caller holds the lock on edits."""
        if (owed := self.owed()) and not self.unswept_changes(book := self.book()):
            from core.continuity.quote_tracking import (  # NumPy is slow to import.
                quoting_records,
                through_changes,
                with_current_quotes,
            )

            follow, records = through_changes(book, []), quoting_records(self.records)
            self.records.save(
                [new for each in records if (new := with_current_quotes(each, book, follow)) != each], drop=owed
            )

    def readings_after(self, before: Sequence[Chapter], after: Sequence[Chapter]) -> tuple[list[Record], list[Record]]:
        """The readings to save and to drop when text moves: a chapter is read no better than what it takes in."""
        homes = {each.id: old.id for old in before for each in chapter_paragraphs(old, "") if len(each.text) > _SLIGHT}
        lowered, dropped = list[Record](), list[Record]()
        for new in after:
            if own := self.records.get(ChapterReading, new.id):
                kept = {each.id for old in before if old.id == new.id for each in chapter_paragraphs(old, "")}
                lenders = {
                    homes[each.id] for each in chapter_paragraphs(new, "") if each.id in homes and each.id not in kept
                }
                readings = [self.records.get(ChapterReading, key) for key in lenders]
                if None in readings:
                    dropped.append(own)
                elif not all(each and each.whole for each in readings):
                    lowered.append(own.model_copy(update={"whole": False}))
        return lowered, dropped

    def read_chapter_ids(self) -> set[int]:
        return {int(each.key) for each in self.records.all(ChapterReading)}

    def read_states(self) -> dict[int, Read]:
        """Say how well each chapter was read, by id, for those that a model has read. An owed sweep may touch any."""
        readings = self.records.all(ChapterReading)
        is_owed = bool(readings and self.unswept_changes())
        return {int(each.key): "whole" if each.whole and not is_owed else "part" for each in readings}

    def owed_for(self, chapter_id: int, version: Version | None) -> OwedChapter:
        """Make the record that owes a sweep when this version, or no text at all, gives way."""
        if version is None:
            return OwedChapter(key=str(chapter_id))
        return OwedChapter(key=str(chapter_id), version=version.version, scenes=version.refs["scene_drafts_ref"])

    def former_text(self, owed: OwedChapter) -> Sequence[Paragraph]:
        """Load the paragraphs that a chapter had when the book was last checked against it."""
        return self._former(owed, self.book(), ())

    def _former(self, owed: OwedChapter, book: BookText, order: Sequence[int]) -> Sequence[Paragraph]:
        """Load a chapter's former text. One that has been lost counts as none, so the chapter is swept as new."""
        if not (owed.scenes and self._content.exists(owed.scenes)):
            return []
        key = int(owed.key)
        number = book.slots[key].number if key in book.slots else order.index(key) + 1 if key in order else 0
        scenes = (Scene("", n, text) for n, text in enumerate(self._content.load_list_of_texts(owed.scenes), 1))
        return chapter_paragraphs(Chapter(key, number, tuple(scenes)), f"chapter_{number}:version_{owed.version}")

    def _load_paragraphs(self, slot: ChapterSlot) -> Sequence[Paragraph]:
        title, chapter = self.chapters.prose(slot)
        return chapter_paragraphs(chapter, title)
