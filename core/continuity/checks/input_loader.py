"""Load what the checks read. This is the only part of them that touches the stored book."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from core.book.chapters import Chapters
from core.book.versions import Version
from core.continuity.checks.check_input import CheckInput
from core.continuity.thread_tracking import ThreadTracker, planned_threads
from core.knowledge.canon import Canon
from core.knowledge.confidence import DISPUTED
from core.knowledge.fact_store import BEFORE_THE_STORY
from core.knowledge.fact_validity import telling_order
from core.knowledge.name_index import NameIndex
from core.story.chapter import Chapter
from core.story.plan import Story
from core.story.position import Position
from core.story.relations import DESCRIBING, NAMING, RELATIONS

_LOOK_BACK = 2
"""Chapters of prose that a draft is compared with. Facts reach back to the start."""


@dataclass(frozen=True)
class CheckInputLoader:
    """Makes the `CheckInput` of the book, of an earlier state of it, or of a draft."""

    chapters: Chapters
    canon: Canon
    threads: ThreadTracker

    def book(self, story: Story) -> CheckInput:
        """Load every accepted chapter. It reads stored facts and not the graph, so it works whichever backend is up."""
        accepted = self.chapters.accepted()
        written = [self.chapters.read(accepted[slot.id], slot.number) for slot in self.chapters.slots() if slot.version]
        facts = sorted(self.canon.facts_of([BEFORE_THE_STORY, *accepted]), key=telling_order)
        ends_book = len(written) == len(story.chapters) and not story.bible.ongoing
        names, threads = NameIndex({}).extended(facts), self.threads.threads(story)
        return self._with_verdicts(CheckInput(written, story.bible, names, facts, threads, ends_book))

    def as_it_was(self, now: CheckInput, versions: Sequence[Version]) -> CheckInput:
        """Load the book with these versions, in this order, in place of the accepted ones."""
        accepted, ids = self.chapters.accepted(), {chapter.number: chapter.id for chapter in now.chapters}
        numbers = {version.chapter_id: number for number, version in enumerate(versions, 1)}
        other = {
            v.chapter_id: v
            for v in versions
            if v.chapter_id not in accepted or accepted[v.chapter_id].version != v.version
        }
        facts = [
            fact for key, v in other.items() for fact in self.canon.facts_from(self.chapters.proposals(v), numbers[key])
        ]
        for fact in now.facts:
            if (key := ids.get(fact.position.chapter)) is None:
                facts.append(fact)
            elif key in numbers and (key not in other or fact.authority == "author"):
                facts.append(replace(fact, position=fact.position._replace(chapter=numbers[key])))
        facts.sort(key=telling_order)
        written = [self.chapters.read(version, numbers[version.chapter_id]) for version in versions]
        return replace(now, chapters=written, facts=facts, names=NameIndex({}).extended(facts))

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

    def _with_verdicts(self, book: CheckInput) -> CheckInput:
        """Add why each fact that code can compare stands as it does."""
        ids = [fact.id for fact in book.facts if fact.relation in RELATIONS and fact.relation not in NAMING]
        graded = self.canon.not_auto_approved(ids) if ids else []
        waiting = (each.proposal for each in graded if each.status == "auto_pending")
        return replace(
            book,
            approved=frozenset(each.proposal.id for each in graded if each.status == "approved"),
            disputed=frozenset(proposal.id for proposal in waiting if DISPUTED.reason in proposal.reasons),
        )
