"""Tell how each plot thread stands, from the plan, the stored readings and the present text. No model is called.

Quotes are sought each time, so a clue is lost with its passage, and a revert brings it back.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from core.book.chapters import Chapters
from core.book.versions import Version
from core.continuity.paragraphs import Excerpt, Paragraph, chapter_paragraphs, occurrences
from core.continuity.records import Records, ThreadMark, ThreadReading
from core.storage.result_cache import ResultCache, code_stamp
from core.story.base import fingerprint
from core.story.chapter import Chapter
from core.story.plan import PlannedThread, SceneCard, Story
from core.story.position import LAST_CHAPTER, Location
from core.story.thread_plan import Due, due_in, hidden_after, place_on_cards
from core.story.threads import SecretMention, Thread, ThreadPoint
from core.text.paragraphs import sentences
from core.text.quotes import mistyped_span


def text_id(paragraphs: Sequence[Paragraph]) -> str:
    """Identify a chapter's prose, however it is spaced."""
    return fingerprint([each.id for each in paragraphs])


def _covers(readings: Sequence[ThreadReading], threads: Sequence[PlannedThread], number: int) -> bool:
    """Whether these readings of a chapter were asked all that the plan now asks of it."""
    wanted = {
        "due": [each.text for each in due_in(threads, number)],
        "secrets": hidden_after(threads, 0),
        "hidden": hidden_after(threads, number),
    }
    return all(
        any(text in getattr(each, name) for each in readings) for name, texts in wanted.items() for text in texts
    )


@dataclass(frozen=True)
class ChapterThreads:
    """What the readings of a chapter say of one text of it. Those of other texts count as far as their quotes stand."""

    chapter: Chapter
    threads: Sequence[PlannedThread]
    readings: Sequence[ThreadReading]
    trusted: frozenset[str]

    @cached_property
    def paragraphs(self) -> list[Paragraph]:
        return chapter_paragraphs(self.chapter, "")

    @property
    def is_read(self) -> bool:
        """Whether this very text has been asked all that the plan now asks of it."""
        return _covers(self._own, self.threads, self.chapter.number)

    @cached_property
    def points(self) -> dict[Due, ThreadPoint]:
        return {due: self._point(due) for due in due_in(self.threads, self.chapter.number)}

    @property
    def confirmed(self) -> list[ThreadPoint]:
        return [each for each in self.points.values() if each.state == "confirmed"]

    def cards(self, cards: Sequence[SceneCard]) -> list[SceneCard]:
        """Give each clue and reveal to one of these cards. One that none has goes to the scene that shows it."""
        found = {each.text: each.location.scene for each in self.confirmed if each.location}
        return place_on_cards(self.threads, self.chapter.number, cards, found)

    def mentions(self, thread: PlannedThread) -> list[SecretMention]:
        """List where the chapter harms a secret that it should keep, and where someone learns it."""
        marks = [each for each in self._marks("secrets", thread.truth) if each[1].kind == "learned"]
        if thread.reveal_chapter > self.chapter.number:
            marks += self._marks("hidden", thread.truth)
        found: dict[tuple[object, ...], SecretMention] = {}
        for reading, mark, at in marks:
            if at and mark.kind not in ("shown", "missing"):
                place, is_proved = at.paragraph.location, mark.sure and reading.reader in self.trusted
                mention = SecretMention(mark.kind, place, at.text, mark.who, is_proved)
                found.setdefault((mark.kind, place, mark.who), mention)
        return sorted(found.values(), key=lambda each: each.location)

    @cached_property
    def _own(self) -> list[ThreadReading]:
        own = text_id(self.paragraphs) if self.readings else ""
        return [each for each in self.readings if each.text_id == own]

    def _marks(self, asked: str, about: str) -> Iterator[tuple[ThreadReading, ThreadMark, Excerpt | None]]:
        readings = [each for each in self._own if about in getattr(each, asked)]
        for reading in readings or [each for each in self.readings if about in getattr(each, asked)]:
            yield from ((reading, mark, self.find(mark.quote)) for mark in reading.marks if mark.about == about)

    def find(self, quote: str) -> Excerpt | None:
        """Find a stored quote in this text, as it was or but for a letter or two."""
        mistyped = (Excerpt(each, *span) for each in self.paragraphs if (span := mistyped_span(quote, each.text)))
        return next(iter(occurrences(quote, self.paragraphs) or mistyped), None) if quote else None

    def _point(self, due: Due) -> ThreadPoint:
        number = self.chapter.number
        if not any(due.text in each.due for each in self.readings):
            return ThreadPoint(due.kind, number, due.text, "unread")
        marks = list(self._marks("due", due.text))
        if at := next((at for _, mark, at in marks if at and mark.kind == "shown"), None):
            return ThreadPoint(due.kind, number, due.text, "confirmed", at.paragraph.location, at.text)
        is_proved = any(mark.sure and each in self._own and each.reader in self.trusted for each, mark, _ in marks)
        place, quote = self._place_for(due, [at for _, _, at in marks if at])
        return ThreadPoint(due.kind, number, due.text, "missing", place, quote, is_proved)

    def _place_for(self, due: Due, suggested: Sequence[Excerpt]) -> tuple[Location, str]:
        """Choose where a missing one could go. That is in the scene whose card has it, whose reviser may know it."""
        cards = [scene.card or SceneCard(id="", target_length=0) for scene in self.chapter.scenes]
        wanted = {due.text: suggested[0].paragraph.location.scene} if suggested and due.kind == "clue" else {}
        placed = enumerate(place_on_cards(self.threads, self.chapter.number, cards, wanted), 1)
        scene = next(number for number, card in placed if due.text in getattr(card, f"{due.kind}s"))
        if at := next((each for each in suggested if each.paragraph.location.scene == scene), None):
            return at.paragraph.location, at.text
        own = [each for each in self.paragraphs if each.location.scene == scene] or self.paragraphs
        middle = own[len(own) // 2]
        return middle.location, next(iter(sentences(middle.text)), middle.text)


@dataclass(frozen=True)
class ThreadTracker:
    """A book's threads: the planned ones, and those that were only found in its prose."""

    records: Records
    chapters: Chapters
    cache: ResultCache

    def in_chapter(self, story: Story, chapter: Chapter) -> ChapterThreads:
        """Tell what is known of the planned threads in one text of a chapter, accepted or not."""
        readings = self.records.of_chapter(ThreadReading, chapter.id) if story.threads else []
        trusted = self.records.trusted_readers() if readings else frozenset()
        return ChapterThreads(chapter, story.threads, readings, trusted)

    def in_accepted(self, story: Story, before: int = LAST_CHAPTER) -> dict[int, ChapterThreads]:
        """Tell the same of each written chapter before that one, by number. A book that plans none has none."""
        if not story.threads:
            return {}
        readings, trusted = self._readings(), self.records.trusted_readers()
        return {
            number: ChapterThreads(self.chapters.read(each, number), story.threads, readings[each.chapter_id], trusted)
            for number, each in self.chapters.numbered()
            if number < before
        }

    def unread(self, story: Story) -> list[int]:
        """List the written chapters whose text has not been asked all that the plan now asks of it, by number."""
        if not story.threads:
            return []
        readings, unread = self._readings(), []
        known, text_ids = self.cache.get("text_ids", code_stamp()) or {}, {}
        for number, version in self.chapters.numbered():
            if own := readings[version.chapter_id]:
                key = version.refs["scene_drafts_ref"]["checksum"]
                text_ids[key] = known.get(key) or text_id(chapter_paragraphs(self.chapters.read(version, number), ""))
                own = [each for each in own if each.text_id == text_ids[key]]
            if not _covers(own, story.threads, number):
                unread.append(number)
        if text_ids != known:
            self.cache.put("text_ids", code_stamp(), text_ids)
        return unread

    def threads(self, story: Story, before: int = LAST_CHAPTER) -> list[Thread]:
        """List the threads as they stood when chapter `before` opened, the planned ones first.

        A found thread is part of a planned one if it has its name, or was set up in the paragraph of a clue.
        """
        planned = planned_threads(story, self.in_accepted(story, before))
        names = {each.name.casefold() for each in planned}
        places = {point.location for each in planned for point in each.points if point.state == "confirmed"}
        found = self.chapters.threads(before)
        return [*planned, *(each for each in found if each.name.casefold() not in names and each.set_up not in places)]

    def renamed_readings(
        self, rename: Callable[[Any], Any], were: Sequence[Version], are: Sequence[Version]
    ) -> list[ThreadReading]:
        """Copy the readings for a rename that replaces these versions. The old ones stay, for its undoing."""
        readings, copies = self.records.all(ThreadReading), []
        ids = ([text_id(chapter_paragraphs(self.chapters.read(v, 0), "")) for v in side] for side in (were, are))
        text_ids = dict(zip(*ids, strict=True)) if readings else {}
        for old in readings:
            data = old.model_dump() | rename(old.model_dump(include={"due", "secrets", "hidden"}))
            data["marks"] = [each.model_dump() | rename(each.model_dump(exclude={"kind"})) for each in old.marks]
            if (new := ThreadReading(**data | {"text_id": text_ids.get(old.text_id, old.text_id)})) != old:
                copies.append(new.model_copy(update={"key": fingerprint(new.model_dump(mode="json"))}))
        return copies

    def _readings(self) -> dict[int, list[ThreadReading]]:
        readings = defaultdict(list)
        for each in self.records.all(ThreadReading):
            readings[each.chapter_id].append(each)
        return readings


def planned_threads(story: Story, written: Mapping[int, ChapterThreads]) -> list[Thread]:
    """Tell how each planned thread stands in these chapters, by number. In any other it is still only planned."""
    threads = []
    for plan in story.threads:
        wanted = sorted((clue.chapter, Due("clue", clue.clue)) for clue in plan.clues if clue.chapter and clue.clue)
        wanted += [(plan.reveal, Due("reveal", plan.outcome))] if isinstance(plan.reveal, int) and plan.outcome else []
        points = tuple(
            written[number].points[due] if number in written else ThreadPoint(due.kind, number, due.text, "planned")
            for number, due in wanted
        )
        told = [each for each in points if each.state in ("confirmed", "unread")]
        first = told[0] if told else None
        threads.append(
            Thread(
                plan.name,
                (first and first.location) or Location(first.chapter if first else 0, 1, 1),
                first.quote if first else "",
                max((each.chapter for each in told), default=0),
                all(each.kind != "reveal" for each in told),
                plan,
                points,
                tuple(each for chapter in written.values() for each in chapter.mentions(plan)),
            )
        )
    return threads
