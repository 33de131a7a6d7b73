"""After an edit: find what changed in the story, and then every paragraph that no longer holds.

Each answer is recorded as it arrives and its reply is kept, so a sweep that is stopped goes on where it was.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import groupby

from core.continuity.author_notes import is_plan
from core.continuity.change_requests import CHANGES, STALE, SWEEP, ChangeBatch
from core.continuity.conflicts import OpenConflict, new_conflicts
from core.continuity.judge import Judge
from core.continuity.judge_test import ensure_tested
from core.continuity.paragraphs import Excerpt
from core.continuity.parallel import map_in_parallel, run_in_parallel
from core.continuity.plan_parts import PlanPart
from core.continuity.records import ChapterReading, OwedChapter, OwedNote, OwedOrder, Record, StalePlan
from core.continuity.service import Continuity
from core.continuity.settle_conflicts import settle_conflicts
from core.continuity.similarity import rank_by_similarity
from core.continuity.token_packing import in_batches
from core.llm.failures import CutOffError, UnusableReplyError
from core.llm.messages import Question, Reuse
from core.progress import Progress

_MOST_CHANGED = 20_000
_MOST_PLAN = 8_000
_FEW_PARTS = 16
_NEXT_SWEEP = Reuse(possible=1, lasting=True)
"""An author who edits again soon has the same parts swept again."""


@dataclass(frozen=True)
class _Job:
    """One request of a sweep. `question` is None once its reply is kept, and so costs nothing."""

    question: Question | None
    run: Callable[[], Sequence[OpenConflict | StalePlan | None]]
    part: Sequence[Excerpt] = ()


class Sweep:
    """One sweep of the book for what the owed edits broke.

    Call `triage`, `review`, `run` and `finish`, in that order. It is of the book as it was when this was made.
    """

    def __init__(self, continuity: Continuity, judge: Judge, progress: Progress, parallel: int) -> None:
        self._continuity, self._records = continuity, continuity.records
        self._judge, self._progress, self._parallel = judge, progress, parallel
        self._owed = continuity.owed()
        self.book = continuity.book()
        self.passages = continuity.unswept_changes(self.book)
        slots = (self.book.slots.get(int(each.key)) for each in self._owed if isinstance(each, OwedChapter))
        self._versions = {slot.id: continuity.chapters.version(slot) for slot in slots if slot}
        self._checksums = {key: each.refs["scene_drafts_ref"]["checksum"] for key, each in self._versions.items()}
        room, count = min(judge.room("sweep") // 3, _MOST_CHANGED), judge.model.count
        pieces = [piece for passage in self.passages for piece in passage.cut_to_fit(room, count)]
        batches = in_batches(pieces, room, lambda each: each.size(count))
        self._batches = [ChangeBatch(judge, self.book, each, self._checksums) for each in batches]
        self.dropped = 0
        """Conflicts that the model gave with a quote that is not in the text."""

    @property
    def changes(self) -> list[str]:
        """What changed in the story."""
        return [change for batch in self._batches for change in batch.changes]

    @property
    def edit_ids(self) -> set[str]:
        return {passage.id for batch in self._batches for passage in batch.passages}

    def unasked(self, *, triage: bool = False) -> list[Question]:
        """List the questions that the triage, or else `run`, has still to buy."""
        if not triage:
            return [job.question for job in self._jobs if job.question]
        questions = (batch.triage_question() for batch in self._batches)
        return [each for each in questions if each and not self._judge.model.has_answered(each, CHANGES)]

    def triage(self) -> set[int]:
        """Ask what each edit changed in the story. Returns the ids of the chapters that were only corrected."""
        for index, batch in map_in_parallel(self._batches, ChangeBatch.triaged, self._parallel):
            self._batches[index] = batch
        edited = [(p, bool(b.changes) or not p.is_slight) for b in self._batches for p in b.passages]
        return {p.first.chapter_id for p, _ in edited} - {p.first.chapter_id for p, matters in edited if matters} - {0}

    def review(self) -> None:
        """Judge again the open findings, and look over the nearest parts of the plan. Neither grows with the prose."""
        settle_conflicts(self._continuity, self._batches, self._progress)
        self._do([jobs[0] for jobs in self._plan_jobs if jobs])

    def run(self) -> None:
        """Ask about every part of the book and the plan, and record what no longer holds."""
        self._do(self._jobs)

    def finish(self) -> None:
        """Mark the edits as swept, but for any that were made meanwhile. The caller holds the lock on edits."""
        now = self._continuity.book()
        notes, checked = {each.note: each for each in self.book.notes}, list[Record]()
        for owed in self._owed:
            if isinstance(owed, OwedChapter):
                was, slot = self._versions.get(int(owed.key)), now.slots.get(int(owed.key))
                if (was and was.version) != (slot and slot.version):
                    checked.append(self._continuity.owed_for(int(owed.key), was))
                reading = self._records.get(ChapterReading, owed.key)
                if reading and reading.scenes_checksum not in ("", self._checksums.get(int(owed.key))):
                    checked.append(reading.model_copy(update={"scenes_checksum": ""}))
            elif isinstance(owed, OwedOrder):
                if list(now.slots) != list(self.book.slots):
                    checked.append(OwedOrder(key=owed.key, chapter_ids=tuple(self.book.slots)))
            elif (note := notes.get(owed.key)) not in now.notes:
                checked.append(OwedNote(key=owed.key, label=note.label, text=note.text) if note else owed)
        self._records.save(checked, drop=self._owed)

    @property
    def _changing(self) -> list[ChangeBatch]:
        return [batch for batch in self._batches if batch.changes]

    @cached_property
    def _jobs(self) -> list[_Job]:
        return [*self._prose_jobs(), *(job for jobs in self._plan_jobs for job in jobs[1:])]

    def _prose_jobs(self) -> Iterator[_Job]:
        """Make the requests about the prose. Those about the same part follow each other, for the server's cache."""
        asking: dict[tuple[tuple[Excerpt, ...], bool], list[ChangeBatch]] = {}
        for batch in self._changing:
            for part, is_whole in self._parts(batch):
                asking.setdefault((part, is_whole), []).append(batch)
        for (part, is_whole), batches in asking.items():
            for number, batch in enumerate(batches, 1):
                reuse = Reuse(len(batches) - number) if number < len(batches) else _NEXT_SWEEP
                question = batch.sweep_question(part, is_whole=is_whole)
                unpaid = None if self._judge.model.has_answered(question, SWEEP) else question
                yield _Job(unpaid, partial(batch.sweep, part, is_whole=is_whole, reuse=reuse), part)

    def _parts(self, batch: ChangeBatch) -> Iterator[tuple[tuple[Excerpt, ...], bool]]:
        """Cut the book into parts, each with whether it is all of it. Those most like the change go first."""
        judge = self._judge
        room = judge.room("sweep") - judge.model.count(batch.sweep_question([]).user)
        first = self._first_chapter(batch)
        last = max(each.at.chapter for each in batch.passages)
        notes = [note for note, since in self.book.notes.items() if not is_plan(note) and since.chapter <= last]
        in_prose = first == 0 and any(each.new and not each.first.note for each in batch.passages)
        prose = [each for each in self.book.prose() if each.location.chapter >= first]
        parts = judge.parts([*([*notes, *self.book.earlier_books()] if in_prose else ()), *prose], room)
        asked = [text for each in batch.passages for text in (each.before, each.after)]
        for part in rank_by_similarity(parts, asked, _text_of):
            yield tuple(part), len(parts) == 1 and not first

    def _first_chapter(self, batch: ChangeBatch) -> int:
        """Choose the chapter to sweep from.

        0 for the whole book. New text that was read against all before it, or a late note, needs only the rest.
        """
        starts = []
        for passage in batch.passages:
            own = passage.first
            reading = self._records.get(ChapterReading, own.chapter_id)
            is_read = reading and reading.whole and reading.scenes_checksum == self._checksums.get(own.chapter_id)
            since = self.book.notes[own].chapter if own.note else 0
            starts.append(passage.at.chapter if is_read and not passage.moved else since)
        return min(starts)

    @cached_property
    def _plan_jobs(self) -> list[list[_Job]]:
        """Cut the plan into requests.

        For each batch, first the plan of its own chapters and the sheets, then the rest by likeness.
        """
        jobs: list[list[_Job]] = []
        batches = [each for each in self._changing if not all(passage.first.note for passage in each.passages)]
        parts = self._continuity.plan_parts(self.book.slots.values()) if batches else []
        for batch in batches:
            own = {each.first.chapter_id for each in batch.passages}
            asked = [text for each in batch.passages for text in (each.before, each.after)]
            ranked = rank_by_similarity(parts, asked, lambda part: f"{part.label} {part.text}")
            ranked.sort(key=lambda part: (part.chapter_id not in own, part.chapter_id != 0))
            room = self._judge.room("stale") - self._judge.model.count(batch.stale_question([]).user)
            fitting = [part for part in ranked if self._part_size(part) <= room]
            jobs.append(
                [self._plan_job(batch, some) for some in in_batches(fitting, min(room, _MOST_PLAN), self._part_size)]
            )
        return jobs

    def _plan_job(self, batch: ChangeBatch, parts: Sequence[PlanPart]) -> _Job:
        question = batch.stale_question(parts)
        unpaid = None if self._judge.model.has_answered(question, STALE) else question
        return _Job(unpaid, partial(self._stale, batch, parts))

    def _stale(self, batch: ChangeBatch, parts: Sequence[PlanPart]) -> list[StalePlan]:
        """Ask about parts of the plan.

        The prose matters more, so an unusable reply about the plan does not stop the sweep.
        """
        try:
            return list(batch.stale(parts))
        except UnusableReplyError as error:
            if isinstance(error, CutOffError) and len(parts) > _FEW_PARTS:
                return [*self._stale(batch, parts[: len(parts) // 2]), *self._stale(batch, parts[len(parts) // 2 :])]
            self._progress.notice(f"Part of the plan could not be checked against your edit: look it over. {error}")
            return []

    def _do(self, jobs: Sequence[_Job]) -> None:
        parts, done = sum(bool(job.part) for job in jobs), 0
        chains = [list(chain) for _, chain in groupby(jobs, lambda job: job.part or job.run)]
        for job, found in run_in_parallel(chains, lambda job: job.run(), self._parallel):
            self.dropped += sum(each is None for each in found)
            conflicts = [each for each in found if isinstance(each, OpenConflict)]
            new = [each.record for each in new_conflicts(conflicts, self._continuity.conflicts(self.book))]
            if any(each.sure for each in new) or any(isinstance(each, StalePlan) for each in found):
                ensure_tested(self._judge, self._records, self._progress)
            flagged = [each.record for each in self._continuity.stale_plans(self.book)]
            stale = (each for each in found if isinstance(each, StalePlan))
            self._records.save([*new, *(each for each in stale if not any(_same_words(each, one) for one in flagged))])
            if job.part and parts > 1:
                self._progress.step(f"Checked part {(done := done + 1)} of {parts}")

    def _part_size(self, part: PlanPart) -> int:
        return self._judge.model.count(f"{part.label} {part.text}") + 6


def _text_of(part: Sequence[Excerpt]) -> str:
    return " ".join(each.text for each in part)


def _same_words(one: StalePlan, other: StalePlan) -> bool:
    return one.part == other.part and (one.words in other.words or other.words in one.words)
