"""Have a model read chapters against what came before them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby

from core.book.chapters import ChapterSlot
from core.continuity.book_text import BookText
from core.continuity.conflicts import OpenConflict, conflict_id, new_conflicts, rests_on_plan
from core.continuity.judge import Judge
from core.continuity.judge_test import ensure_tested
from core.continuity.paragraphs import Excerpt, Paragraph
from core.continuity.parallel import map_in_parallel, run_in_parallel
from core.continuity.reading_plan import ReadingPlan
from core.continuity.reading_request import ProvedConflict, ReadingAnswer, ask
from core.continuity.recall_earlier import EarlierRecall
from core.continuity.records import ChapterReading, Conflict, ReaderTest, ThreadReading
from core.continuity.service import Continuity
from core.continuity.thread_reading import ThreadQuestions
from core.llm.messages import Reuse
from core.progress import Progress
from core.story.base import fingerprint
from core.story.plan import PlannedThread
from core.text.quotes import letters


@dataclass
class Tally:
    """What a run of readings did. `dropped` counts conflicts whose quotes were not in the text."""

    read: list[int] = field(default_factory=list)
    dropped: int = 0
    notes_left_out: int = 0


@dataclass(frozen=True)
class ChapterReader:
    """Plans, sends and records the readings of chapters."""

    continuity: Continuity
    judge: Judge
    recollection: EarlierRecall
    book: BookText
    progress: Progress
    parallel: int
    threads: Sequence[PlannedThread] = ()

    def plan(self, chapter_id: int, *, thorough: bool = False, focus: Sequence[Paragraph] = ()) -> ReadingPlan:
        """Plan the reading of one chapter."""
        text = self.book.chapter(chapter_id)
        threads = ThreadQuestions.of(self.threads, text[0].location.chapter) if self.threads else None
        return ReadingPlan(self.judge, self.book, self._notes, text, self.recollection, thorough, focus, threads)

    def due(self, slots: Iterable[ChapterSlot], *, thorough: bool) -> list[ReadingPlan]:
        """Plan the chapters among these that are unread, or that a reading now would do better by."""
        plans = (
            (self.plan(slot.id, thorough=thorough), self.continuity.records.get(ChapterReading, slot.id))
            for slot in slots
        )
        return [plan for plan, known in plans if known is None or self._improves_on(known, plan)]

    def _improves_on(self, known: ChapterReading, plan: ReadingPlan) -> bool:
        """Tell whether a reading would cover more, have another prompt, or replace a model that is not trusted.

        That is one that failed the test or, if thorough, never took it.
        """
        if self._has_failed(known.reader) or known.own_prompt != self.judge.own_prompt:
            return True
        if plan.thorough:
            is_untried = known.reader != self.judge.key and not self.continuity.records.get(ReaderTest, known.reader)
            return is_untried or not known.whole or bool(known.notes_left_out)
        return not known.whole and known.budget < self.judge.budget and plan.is_whole

    def read_accepted(self, plans: Sequence[ReadingPlan]) -> Tally:
        """Read accepted chapters. Each chapter is recorded when it is read, so a run that is stopped loses nothing."""
        tally = Tally()
        chains = [list(chain) for _, chain in groupby(plans, key=lambda plan: plan.opening)]
        inner = max(1, self.parallel // max(1, len(chains)))
        to_come = {plan.number: Reuse(count, count) for count, plan in enumerate(reversed(plans))}
        answers = run_in_parallel(chains, lambda plan: self.answer(plan, inner, to_come[plan.number]), self.parallel)
        for plan, answer in answers:
            known = self.continuity.conflicts(self.book)
            weak = [
                each for each in known if each.here.paragraph.location.chapter == plan.number and self._is_weak(each)
            ]
            found = self.conflicts(answer.proved, [each for each in known if each not in weak])
            self.record_threads(plan, answer)
            version = self.continuity.chapters.version(self.book.slots[plan.text[0].chapter_id])
            reading = self.reading(plan, version.refs["scene_drafts_ref"]["checksum"])
            self.continuity.records.save(
                [*(_in_place_of(weak, each) for each in found), reading], [each.record for each in weak]
            )
            tally.read.append(plan.number)
            tally.dropped += answer.dropped
            tally.notes_left_out = max(tally.notes_left_out, plan.notes_left_out)
            self.progress.step(f"Read chapter {plan.number} for continuity ({len(tally.read)} of {len(plans)})")
        return tally

    def answer(self, plan: ReadingPlan, parallel: int, to_come: Reuse) -> ReadingAnswer:
        """Send a plan's requests, and join their answers. `to_come` counts the chapters to be read after this one.

        Where several requests flag the same words, the surest proof stays, and one from prose before a note.
        """
        planned = plan.requests()
        requests = [replace(each, reuse=plan.reuse(each, planned[n + 1 :], to_come)) for n, each in enumerate(planned)]
        answers = dict(map_in_parallel(requests, lambda request: ask(self.judge, request), parallel))
        found = [(index, each) for index in range(len(requests)) for each in answers[index].proved]
        found.sort(key=lambda pair: (not pair[1].sure, bool(pair[1].there.paragraph.note)))
        kept: list[tuple[int, ProvedConflict]] = []
        for index, each in found:
            if not any(other != index and each.here.overlaps(one.here) for other, one in kept):
                kept.append((index, each))
        proved = sorted((each for _, each in kept), key=lambda each: each.here.position)
        marks = next((each.marks for each in answers.values() if each.marks is not None), None)
        return ReadingAnswer(proved, sum(each.dropped for each in answers.values()), marks)

    def record_threads(self, plan: ReadingPlan, answer: ReadingAnswer) -> None:
        """Store what a reading said of the chapter's threads. If it could not be asked that, ask now."""
        if plan.threads and answer.marks is None:
            self.save_threads(plan.threads.ask(self.judge, plan.text))
        elif plan.threads:
            self.save_threads(plan.threads.reading(answer.marks or (), plan.text, self.judge.key))

    def save_threads(self, reading: ThreadReading) -> None:
        """Store a reading of threads. If the model is sure of a fault, it is tested first."""
        if any(mark.sure for mark in reading.marks):
            ensure_tested(self.judge, self.continuity.records, self.progress)
        if self.continuity.records.get(ThreadReading, reading.key) != reading:
            self.continuity.records.save([reading])

    def conflicts(self, proved: Iterable[ProvedConflict], known: Sequence[OpenConflict]) -> list[OpenConflict]:
        """Turn proofs into the conflicts that are new. If the model is sure of one, it is tested first."""
        unflagged = (each for each in proved if not any(each.here.overlaps(other.here) for other in known))
        found = (each for each in self._recorded(unflagged) if not rests_on_plan(each, self._stale))
        new = list(new_conflicts(found, known))
        if any(each.record.sure for each in new):
            ensure_tested(self.judge, self.continuity.records, self.progress)
        return new

    def reading(self, plan: ReadingPlan, scenes_checksum: str) -> ChapterReading:
        """Make the record of what a reading covered."""
        return ChapterReading(
            key=str(plan.text[0].chapter_id),
            scenes_checksum=scenes_checksum,
            whole=plan.is_whole,
            notes_left_out=plan.notes_left_out,
            budget=self.judge.budget,
            own_prompt=self.judge.own_prompt,
            reader=self.judge.key,
        )

    def _has_failed(self, reader: str) -> bool:
        """Whether that is another model, and one that failed the test."""
        test = self.continuity.records.get(ReaderTest, reader) if reader != self.judge.key else None
        return test is not None and not test.passed

    def _is_weak(self, conflict: OpenConflict) -> bool:
        """Whether this reading takes its place."""
        return self._has_failed(conflict.record.reader)

    def _recorded(self, proved: Iterable[ProvedConflict]) -> Iterator[OpenConflict]:
        for here, there, reason, sure in proved:
            quotes = self.book.quote(here), self.book.quote(there)
            record = Conflict(
                key=conflict_id(*quotes),
                here=quotes[:1],
                there=quotes[1:],
                reason=reason,
                sure=sure,
                reader=self.judge.key,
                cause=fingerprint(quotes[1].chapter_id, quotes[1].text, size=8),
                about=reason,
            )
            yield OpenConflict(record, here, there)

    @cached_property
    def _stale(self) -> list[tuple[str, str]]:
        return [(each.record.part, each.record.words) for each in self.continuity.flagged_plans(self.book)]

    @cached_property
    def _notes(self) -> list[tuple[Excerpt, int]]:
        """List the author's notes, without the words that prose has overtaken."""
        notes = []
        for note, since in self.book.notes.items():
            gaps = sorted((note.text.find(words), len(words)) for key, words in self._stale if key == note.note)
            gaps = [(start, size) for start, size in gaps if start >= 0]
            starts, ends = [0, *(start + size for start, size in gaps)], [*(start for start, _ in gaps), len(note.text)]
            kept = (Excerpt(note, start, end) for start, end in zip(starts, ends, strict=True))
            notes += [(each, since.chapter) for each in kept if letters(each.text)]
        return notes


def _in_place_of(replaced: Sequence[OpenConflict], found: OpenConflict) -> Conflict:
    """Give a conflict the id of the one that flagged the same words, so that a dismissal holds."""
    key = next((each.record.key for each in replaced if each.here.overlaps(found.here)), found.record.key)
    return found.record.model_copy(update={"key": key})
