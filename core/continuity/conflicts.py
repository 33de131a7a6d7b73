"""Find which stored conflicts stand in the book as it is now, and where.

Nothing marks a conflict as closed. It is sought each time, so it goes with its passage, and a revert brings it back.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from core.continuity.book_text import BookText
from core.continuity.paragraphs import Excerpt
from core.continuity.records import Conflict, Quote, Settlement
from core.story.base import fingerprint
from core.story.findings import CONTINUITY, Finding
from core.text.quotes import letters
from core.text.words import folded_words


@dataclass(frozen=True)
class OpenConflict:
    """A stored conflict, located in the book. `there` is None for words that an edit took out."""

    record: Conflict
    here: Excerpt
    there: Excerpt | None

    @property
    def there_first(self) -> bool | None:
        return self.there.position < self.here.position if self.there else None

    @property
    def there_text(self) -> str:
        return self.there.text if self.there else self.record.there[0].text

    @property
    def against(self) -> str:
        return self.there.paragraph.place if self.there else self.record.there[0].removed_from

    def finding(self, trusted: Collection[str]) -> Finding:
        """Report the conflict. It is an error only if a model that passed its test is sure of it."""
        record = self.record
        return Finding(
            id=record.key,
            check_type=CONTINUITY,
            severity="error" if record.sure and record.reader in trusted else "warning",
            location=self.here.paragraph.location,
            message=record.reason,
            evidence=(self.here.text, self.there_text),
            against=self.against,
            cause=record.cause,
            about=record.about,
            taken_out=self.there is None,
        )

    def repeats(self, other: "OpenConflict") -> bool:
        """Whether the two join the same words, either way round."""
        if self.there is None or other.there is None:
            return self.here.paragraph == other.here.paragraph and self.record.cause == other.record.cause
        alike = (self.here.paragraph, self.there.paragraph) == (other.here.paragraph, other.there.paragraph)
        crossed = self.here.overlaps(other.there) and self.there.overlaps(other.here)
        return crossed or (alike and (self.here.overlaps(other.here) or self.record.cause == other.record.cause))


def conflict_id(here: Quote, there: Quote) -> str:
    """Make an id from the words alone, so that any copy of the book gives the same conflict the same id."""
    twin = (here.paragraph, here.repeat) if here.repeat is not None else None
    return fingerprint(here.chapter_id, letters(here.text), twin, letters(there.text), size=8)


def locate_conflict(conflict: Conflict, book: BookText) -> OpenConflict | None:
    """Locate a conflict, or give None if either side is gone or the edit that made it has been taken back."""
    if (here := book.find(conflict.here)) is None or (conflict.edit and book.is_undone(conflict.edit)):
        return None
    if conflict.there[0].removed_from:
        return None if book.find_in_place(conflict.there[0]) else OpenConflict(conflict, here, None)
    if (there := book.find(conflict.there)) is None:
        return None
    if _is_brought_into_line(conflict.here, here, there) or _is_brought_into_line(conflict.there, there, here):
        return None
    found = OpenConflict(conflict, here, there)
    return found if conflict.there_first in (None, found.there_first) else None


def open_conflicts(
    conflicts: Iterable[Conflict], settlements: Sequence[Settlement], book: BookText
) -> list[OpenConflict]:
    """List the conflicts that are in the book and not settled, in the book's order. Dismissed ones are among them."""
    found = (each for conflict in conflicts if (each := locate_conflict(conflict, book)))
    unsettled = (each for each in found if not any(_settles(one, each, book) for one in settlements))
    return sorted(unsettled, key=lambda each: (each.here.position, each.record.key))


def new_conflicts(found: Iterable[OpenConflict], known: Sequence[OpenConflict]) -> Iterator[OpenConflict]:
    """Leave out conflicts that repeat a known one, so that a dismissal holds however the model next quotes.

    One that rests on the same earlier words as another joins its cause.
    """
    known = list(known)
    for each in found:
        if any(each.repeats(other) for other in known):
            continue
        kin = (one.record for one in known if one.there and each.there and one.there.overlaps(each.there))
        if not each.record.edit and (first := next(kin, None)):
            each = OpenConflict(
                each.record.model_copy(update={"cause": first.cause, "about": first.about}), each.here, each.there
            )
        known.append(each)
        yield each


def rests_on_plan(found: OpenConflict, stale: Collection[tuple[str, str]]) -> bool:
    """Whether its other side is among these stale words, each given with the key of its note."""
    if (there := found.there) is None:
        return False
    starts = ((there.paragraph.text.find(words), len(words)) for note, words in stale if note == there.paragraph.note)
    return any(start >= 0 and there.overlaps(Excerpt(there.paragraph, start, start + size)) for start, size in starts)


def _is_brought_into_line(wordings: Sequence[Quote], now: Excerpt, other: Excerpt) -> bool:
    """Tell whether a small change made a quote agree with the other side.

    From "green" to "grey" is as little as a typo, but it is a mend if the other side says "grey".
    """
    if any(sorted(letters(each.text)) == sorted(letters(now.text)) for each in wordings):
        return False
    new = set(folded_words(now.text)).difference(*(folded_words(each.text) for each in wordings))
    return not new.isdisjoint(folded_words(other.text))


def _settles(settlement: Settlement, found: OpenConflict, book: BookText) -> bool:
    return (
        settlement.conflict == found.record.key
        and settlement.there_first in (None, found.there_first)
        and not book.is_undone(settlement.edit)
        and (not settlement.quote or book.find(settlement.quote) is not None)
    )
