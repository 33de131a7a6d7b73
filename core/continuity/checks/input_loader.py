"""Load what the checks read. This is the only part of them that touches the stored book."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from core.book.chapters import Chapters
from core.book.version_change import LazyChapters, Numbered, VersionChange
from core.continuity.checks.check_input import CheckInput
from core.continuity.checks.fact_comparison import COMPARED
from core.continuity.records import ReaderTest, ThreadReading
from core.continuity.thread_tracking import ThreadTracker, planned_threads
from core.knowledge.canon import Canon
from core.knowledge.confidence import DISPUTED
from core.knowledge.decisions import Decisions
from core.knowledge.fact_store import BEFORE_THE_STORY
from core.knowledge.fact_validity import telling_order
from core.knowledge.name_index import NameIndex
from core.story.base import fingerprint
from core.story.chapter import Chapter
from core.story.facts import Fact
from core.story.plan import Bible, Story
from core.story.position import Position
from core.story.relations import ALSO_CALLED, DESCRIBING

_COMPARED = (*COMPARED, ALSO_CALLED)
"""Facts are compared under canonical names."""

_LOOK_BACK = 2
"""Chapters of prose that a draft is compared with. Facts reach back to the start."""


@dataclass(frozen=True)
class CheckInputLoader:
    """Makes the `CheckInput` of the book, of an earlier state of it, or of a draft."""

    chapters: Chapters
    canon: Canon
    threads: ThreadTracker
    decisions: Decisions

    def book(self, story: Story) -> CheckInput:
        """Load every accepted chapter. It reads stored facts and not the graph, so it works whichever backend is up."""
        accepted = self.chapters.accepted()
        written = [self.chapters.read(accepted[slot.id], slot.number) for slot in self.chapters.slots() if slot.version]
        facts = sorted(self.canon.facts_of([BEFORE_THE_STORY, *accepted]), key=telling_order)
        names, threads = NameIndex({}).extended(facts), self.threads.threads(story)
        return self._with_verdicts(CheckInput(written, story.bible, names, facts, threads, self._ends_book(story)))

    def fingerprint(self, story: Story) -> str:
        """Identify all that `book` would load, without loading it."""
        records = self.threads.records
        readings = [*records.all(ThreadReading), *records.all(ReaderTest)] if story.threads else []
        return fingerprint(
            self.chapters.accepted_fingerprint(),
            self.canon.grading_fingerprint(),
            sorted(self.decisions.dismissed_in_format_1()),
            [each.model_dump(mode="json") for each in (story.bible, *story.threads, *readings)],
            self._ends_book(story),
            size=64,
        )

    def changed_prose(self, bible: Bible, change: VersionChange) -> tuple[CheckInput, CheckInput]:
        """Load only the chapters whose text differs, without facts: as they are, and as they were."""
        now, was = (
            CheckInput([self.chapters.read(version, number) for number, version in side], bible, NameIndex({}), ())
            for side in (change.entered, change.left)
        )
        return self._with_verdicts(now), self._with_verdicts(was)

    def keeps_compared_facts(self, change: VersionChange) -> bool:
        """Whether a change left the order of chapters alone, and every fact that comparing facts looks at."""
        now, was = (
            [replace(fact, paragraph=0, position=fact.position._replace(chapter=0)) for fact in self._compared(side)]
            for side in (change.entered, change.left)
        )
        return change.keeps_order and now == was

    def compared_facts(self, bible: Bible, change: VersionChange) -> tuple[CheckInput, CheckInput]:
        """Load the facts that are compared: as they are, and as they were. Prose is loaded on demand."""
        ids = {number: version.chapter_id for number, version in change.now}
        facts = sorted(self.canon.facts_by_relation(_COMPARED, [BEFORE_THE_STORY, *ids.values()]), key=telling_order)
        chapters = LazyChapters(self.chapters, change.now)
        now = self._with_verdicts(CheckInput(chapters, bible, NameIndex({}).extended(facts), facts))
        numbers = {version.chapter_id: number for number, version in change.was}
        replaced, former = {version.chapter_id for _, version in change.left}, self._compared(change.left)
        for fact in facts:
            if (key := ids.get(fact.position.chapter)) is None:
                former.append(fact)
            elif key in numbers and (key not in replaced or fact.authority == "author"):
                former.append(replace(fact, position=fact.position._replace(chapter=numbers[key])))
        former.sort(key=telling_order)
        chapters = LazyChapters(self.chapters, change.was)
        return now, replace(now, chapters=chapters, facts=former, names=NameIndex({}).extended(former))

    def draft(self, story: Story, draft: Chapter) -> CheckInput:
        """Load a staged draft, with the canon from before it and nothing from after."""
        earlier = list(islice(self.chapters.backwards_from(draft.number), _LOOK_BACK))[::-1]
        run, graph = [*earlier, draft], self.canon.graph()
        present = [name for scene in draft.scenes if scene.card for name in scene.card.characters]
        text = "\n\n".join(scene.text for chapter in run for scene in chapter.scenes)
        known = graph.get_names(text, Position(draft.number, 0), present)
        own = "\n\n".join([*present, *(scene.text for scene in draft.scenes)])
        named = {found.value for found in known.mentions(own)}
        named.update(entity for found in known.unsure_mentions(own) for entity in found.value)
        opening = Position(run[0].number, 0)
        history = graph.get_history(named, DESCRIBING, opening)
        facts = [
            *history,
            *graph.get_endings(history, opening),
            *self.canon.facts_of([chapter.id for chapter in earlier]),
            *self.canon.facts_of([draft.id], staged=True),
        ]
        facts = sorted({fact.id: fact for fact in facts}.values(), key=telling_order)
        threads = planned_threads(story, {draft.number: self.threads.in_chapter(story, draft)})
        book = CheckInput(run, story.bible, known.extended(facts), facts, threads, background=len(earlier))
        return self._with_verdicts(book)

    def _ends_book(self, story: Story) -> bool:
        return not (story.bible.ongoing or self.chapters.next_unwritten())

    def _compared(self, versions: Sequence[Numbered]) -> list[Fact]:
        """Load the facts that these versions add to those that are compared, in telling order."""
        facts = [
            fact
            for number, version in versions
            if (found := [p for p in self.chapters.proposals(version) if p.relation_type in _COMPARED or p.ends])
            for fact in self.canon.facts_from(found, number)
        ]
        return sorted(facts, key=telling_order)

    def _with_verdicts(self, book: CheckInput) -> CheckInput:
        """Add why each fact that code can compare stands as it does, and the dismissals that fix a finding's id."""
        ids = [fact.id for fact in book.facts if fact.relation in COMPARED]
        graded = self.canon.not_auto_approved(ids) if ids else []
        waiting = (each.proposal for each in graded if each.status == "auto_pending")
        return replace(
            book,
            approved=frozenset(each.proposal.id for each in graded if each.status == "approved"),
            disputed=frozenset(proposal.id for proposal in waiting if DISPUTED.reason in proposal.reasons),
            dismissed_in_format_1=self.decisions.dismissed_in_format_1(),
        )
