"""Ask a model about a batch of changed passages, and prove its answers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from core.continuity.book_text import BookText
from core.continuity.changes import ChangedPassage
from core.continuity.conflicts import OpenConflict, conflict_id
from core.continuity.judge import Judge, halve_on_overflow
from core.continuity.paragraphs import Excerpt, Paragraph, locate, paragraphs_of
from core.continuity.plan_parts import PlanPart
from core.continuity.reading_request import CONFIDENCE, QUOTE, REASON
from core.continuity.records import Conflict, Edit, Quote, Settlement, StalePlan
from core.continuity.token_packing import block_ends, render
from core.llm.failures import UnusableReplyError
from core.llm.messages import NO_REUSE, Question, Reuse, StablePrefix
from core.llm.reply_schemas import any_number_of, shape, text
from core.story.base import fingerprint
from core.story.position import START

_OR_NONE = text(1_500, 0)
CHANGES = shape("StoryChanges", changes=any_number_of(shape("StoryChange", passage=int, change=REASON), strict=True))
_BROKEN = shape("Broken", change=int, quote=QUOTE, changed_quote=QUOTE, reason=REASON, confidence=CONFIDENCE)
SWEEP = shape("Sweep", paragraphs=any_number_of(_BROKEN))
_SETTLED = shape("SettledConflicts", settled=any_number_of(shape("Settled", number=int, quote=_OR_NONE)))
_STALE = shape("Stale", number=int, quote=QUOTE, replacement=_OR_NONE, changed_quote=QUOTE, reason=REASON)
STALE = shape("StalePlans", stale=any_number_of(_STALE))


@dataclass(frozen=True)
class ChangeBatch:
    """Changed passages that fit in one request. `changes` say what they changed in the story, once that is known.

    `checksums` has the current scenes' checksum of each changed chapter, by id.
    """

    judge: Judge
    book: BookText
    passages: Sequence[ChangedPassage]
    checksums: Mapping[int, str]
    changes: Sequence[str] = ()

    def triage_question(self) -> Question | None:
        """Build the question of what changed in the story.

        Moves are left out, since what one does cannot be told from its passage.
        """
        reworded = [each for each in self.passages if not each.moved]
        return self.judge.question("changes", passages=reworded) if reworded else None

    def triaged(self) -> "ChangeBatch":
        """Ask what changed in the story. If the model cannot say, every passage is taken to have changed it."""
        changes = [f"A passage was moved to chapter {each.at.chapter}." for each in self.passages if each.moved]
        if question := self.triage_question():
            try:
                changes += [each["change"] for each in self.judge.ask(question, CHANGES)["changes"]]
            except UnusableReplyError:
                changes += [f"A passage {each.where} was changed." for each in self.passages if not each.moved]
        return replace(self, changes=list(dict.fromkeys(changes)))

    def sweep_question(self, part: Sequence[Excerpt], *, is_whole: bool = False, reuse: Reuse = NO_REUSE) -> Question:
        """Build the question about a part of the book, with each chapter as a block that a server can cache."""
        values = {"text": render(part), "is_whole": is_whole, "passages": self.passages, "changes": self.changes}
        question = self.judge.question("sweep", **values)
        return replace(question, stable=StablePrefix.cut(question.user, block_ends(question.user, (), part), reuse))

    def sweep(self, part: Sequence[Excerpt], *, is_whole: bool, reuse: Reuse) -> list[OpenConflict | None]:
        """Ask which paragraphs of a part of the book no longer hold.

        None stands for a conflict whose quotes are not in the text. A reply that overflows halves the part.
        """
        question = self.sweep_question(part, is_whole=is_whole, reuse=reuse)
        return halve_on_overflow(
            part, lambda some: self._swept(some, question if len(some) == len(part) else self.sweep_question(some))
        )

    def _swept(self, part: Sequence[Excerpt], question: Question) -> list[OpenConflict | None]:
        reply = self.judge.ask(question, SWEEP)
        shown, found = paragraphs_of(part), list[OpenConflict | None]()
        for said in reply["paragraphs"]:
            swapped = said | {"quote": said["changed_quote"], "changed_quote": said["quote"]}
            found += list(self._proved(said, shown)) or list(self._proved(swapped, shown)) or [None]
        return found

    def stale_question(self, parts: Sequence[PlanPart]) -> Question:
        return self.judge.question("stale", passages=self.passages, changes=self.changes, parts=parts)

    def stale(self, parts: Sequence[PlanPart]) -> Iterator[StalePlan]:
        """Ask which words of the plan the changes have overtaken."""
        for said in self.judge.ask(self.stale_question(parts), STALE)["stale"]:
            part = parts[said["number"] - 1] if 0 < said["number"] <= len(parts) else None
            words = locate(said["quote"], [Paragraph(each) for each in part.texts]) if part else []
            changed = self._changed(said["changed_quote"])
            if part and words and changed and not changed[1].paragraph.note:
                old, new = words[0].text, said["replacement"]
                old = old if not new or new[-1] == old[-1] or old[-1].isalnum() else old[:-1]
                yield StalePlan(
                    key=fingerprint(part.key, old, changed[0].id, size=8),
                    part=part.key,
                    words=old,
                    replacement=new,
                    reason=said["reason"],
                    reader=self.judge.key,
                    edit=self._edit(changed[0]),
                    quote=(self._quote(changed[1]),),
                )

    def settled(self, conflicts: Sequence[OpenConflict]) -> Iterator[Settlement]:
        """Ask which of these conflicts the changes have settled.

        It takes words of the new text, unless it is settled by a move, a deletion or a change to its own words.
        """
        shown = [{"reason": each.record.reason, "here": each.here.text, "there": each.there_text} for each in conflicts]
        question = self.judge.question("settle", passages=self.passages, conflicts=shown)
        for said in self.judge.ask(question, _SETTLED)["settled"]:
            if not 0 < said["number"] <= len(conflicts):
                continue
            conflict, changed = conflicts[said["number"] - 1], self._changed(said["quote"])
            wordless = next((each for each in self.passages if _settles_without_words(each, conflict)), None)
            if passage := changed[0] if changed else None if said["quote"] else wordless:
                yield Settlement(
                    key=fingerprint(conflict.record.key, passage.id),
                    conflict=conflict.record.key,
                    edit=self._edit(passage),
                    quote=(self.book.quote(changed[1]),) if changed and self._is_new(changed[1]) else (),
                    there_first=conflict.there_first if passage.moved else None,
                )

    def _proved(self, said: Mapping[str, Any], shown: Sequence[Paragraph]) -> Iterator[OpenConflict]:
        changed = self._changed(said["changed_quote"])
        places = list({each.paragraph: each for each in locate(said["quote"], shown)[::-1]}.values())
        if changed and not changed[0].moved:  # Of words that stand on both sides of a change, it breaks the later.
            places = [each for each in places if each.paragraph.location >= changed[0].at] or places
        for other in places:
            moved = next((each for each in self.passages if each.moved and _has(each.new, other)), None)
            if not changed and moved and (rest := locate(said["changed_quote"], shown)):
                yield self._conflict(said, moved, other, rest[0], "here")
            elif changed and (conflict := self._against_change(said, other, *changed)):
                yield conflict

    def _against_change(
        self, said: Mapping[str, Any], other: Excerpt, passage: ChangedPassage, changed: Excerpt
    ) -> OpenConflict | None:
        """Make the conflict between a paragraph and a changed passage.

        The later side is the one that is flagged. A note never is, and new words do not clash with the old.
        """
        if other.overlaps(changed) or (other.paragraph.note and (changed.paragraph.note or not self._is_new(changed))):
            return None
        if passage.first.note and other.paragraph.location[:2] < self.book.notes[passage.first]:
            return None
        if other.paragraph.note and changed.paragraph.location[:2] < self.book.notes.get(other.paragraph, START):
            return None
        if not self._is_new(changed):
            replaces = _has(passage.new, other) and not locate(other.text, paragraphs_of(passage.old))
            return None if replaces else self._conflict(said, passage, other, changed, "there")
        if other.position < changed.position and not (passage.moved and not other.paragraph.note):
            return self._conflict(said, passage, changed, other, "here")
        return self._conflict(said, passage, other, changed, "there")

    def _conflict(
        self, said: Mapping[str, Any], passage: ChangedPassage, here: Excerpt, there: Excerpt, edited: Any
    ) -> OpenConflict:
        number, stands = said["change"], edited == "here" or self._is_new(there)
        about = self.changes[number - 1] if 0 < number <= len(self.changes) else f"A passage {passage.where} changed."
        quotes = self.book.quote(here), self.book.quote(there) if stands else self._quote(there)
        record = Conflict(
            key=conflict_id(*quotes),
            here=quotes[:1],
            there=quotes[1:],
            reason=said["reason"],
            sure=said["confidence"] == "sure",
            reader=self.judge.key,
            cause=fingerprint(self._id, about, size=8),
            about=about,
            edit=self._edit(passage),
            edited=edited,
            there_first=there.position < here.position if passage.moved and stands else None,
        )
        return OpenConflict(record, here, there if stands else None)

    def _changed(self, quote: str) -> tuple[ChangedPassage, Excerpt] | None:
        """Locate a quote in the changed passages: in the new text if it is there, and otherwise in the old."""
        for side in ("new", "old"):
            for passage in self.passages:
                if found := locate(quote, paragraphs_of(getattr(passage, side))):
                    return passage, found[0]
        return None

    def _is_new(self, excerpt: Excerpt) -> bool:
        return any(_has(passage.new, excerpt) for passage in self.passages)

    def _quote(self, excerpt: Excerpt) -> Quote:
        if self._is_new(excerpt):
            return self.book.quote(excerpt)
        own = excerpt.paragraph
        source = own.place if own.note else own.label
        return Quote(text=excerpt.text, chapter_id=own.chapter_id, note=own.note, paragraph=own.id, removed_from=source)

    def _edit(self, passage: ChangedPassage) -> Edit:
        chapter_id, was_in = passage.first.chapter_id, passage.old[0].paragraph.chapter_id if passage.old else 0
        present = {each.id for each in self.book.chapter(was_in)} if passage.old else set()
        return Edit(
            id=passage.id,
            chapter_id=chapter_id,
            scenes_checksum=self.checksums.get(chapter_id, ""),
            was_in=was_in,
            replaced=() if passage.moved else tuple(p.id for p in paragraphs_of(passage.old) if p.id not in present),
        )

    @cached_property
    def _id(self) -> str:
        return fingerprint([each.id for each in self.passages])


def _settles_without_words(passage: ChangedPassage, conflict: OpenConflict) -> bool:
    is_touched = any(side and _has(passage.new, side) for side in (conflict.here, conflict.there))
    return bool(passage.moved) or len(passage.old) > len(passage.new) or is_touched


def _has(side: Sequence[Excerpt], excerpt: Excerpt) -> bool:
    return any(each.paragraph == excerpt.paragraph for each in side)
