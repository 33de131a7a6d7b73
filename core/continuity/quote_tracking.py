"""Keep stored quotes with their text when that is reworded, moved or renamed."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from core.continuity.book_text import BookText
from core.continuity.changes import ChangedPassage
from core.continuity.paragraphs import Excerpt, occurrences, paragraphs_of
from core.continuity.plan_parts import PlanPart
from core.continuity.records import Conflict, Quote, Records, Settlement, StalePlan
from core.continuity.similarity import terms
from core.text.paragraphs import sentence_spans
from core.text.quotes import aligned_span, shifted_span

Quoting = Conflict | Settlement | StalePlan
Q = TypeVar("Q", bound=Quoting)
Follow = Callable[[Sequence[Quote]], Excerpt | None]
"""Gives the new place of words that are not where they were."""


def quoting_records(records: Records) -> list[Quoting]:
    """Load every record that holds a quote."""
    return [*records.all(Conflict), *records.all(Settlement), *records.all(StalePlan)]


def with_current_quotes(record: Q, book: BookText, follow: Follow) -> Q:
    """Add a new wording to each of a record's quotes that needs one. The old ones stay, for a revert."""
    changes = {}
    for name in ("here", "there") if isinstance(record, Conflict) else ("quote",):
        wordings: tuple[Quote, ...] = getattr(record, name)
        is_lost = wordings and not wordings[0].removed_from and not any(map(book.find_in_place, wordings))
        if is_lost and (found := follow(wordings)):
            changes[name] = (book.quote(found), *wordings)
    return record.model_copy(update=changes) if changes else record  # type: ignore[return-value]


def through_changes(
    book: BookText, passages: Sequence[ChangedPassage], same_story: Sequence[ChangedPassage] = ()
) -> Follow:
    """Make the function that finds a quote again after these changes.

    Words that a passage had are followed to the same words in any new text, or else to their rewording.

    In the passages that tell the `same_story` as before, the sentence most like them stands for them, however unlike.
    """
    new = paragraphs_of(each for passage in passages for each in passage.new)

    def follow(wordings: Sequence[Quote]) -> Excerpt | None:
        for quote in wordings:
            for passage in passages:
                own = (each for each in paragraphs_of(passage.old) if _is_home(quote, each.chapter_id, each.note))
                if occurrences(quote.text, own):
                    same = occurrences(quote.text, (each for each in new if bool(each.note) == bool(quote.note)))
                    return same[0] if same else _rewording(quote.text, passage, must_exist=passage in same_story)
        return next(filter(None, map(book.find_moved, wordings)), None)

    return follow


def _rewording(quote: str, passage: ChangedPassage, *, must_exist: bool) -> Excerpt | None:
    new = paragraphs_of(passage.new)
    if aligned := next((Excerpt(each, *span) for each in new if (span := aligned_span(quote, each.text))), None):
        return aligned
    sentences = (Excerpt(each, *span) for each in new for span in sentence_spans(each.text))
    fresh, wanted = [each for each in sentences if each.text not in passage.before], terms(quote)
    best = max(fresh, key=lambda each: len(wanted & terms(each.text)), default=None)
    return best if best and (must_exist or 3 * len(wanted & terms(best.text)) >= len(wanted)) else None


def through_rename(
    records: Sequence[Quoting],
    books: tuple[BookText, BookText],
    plans: tuple[Sequence[PlanPart], Sequence[PlanPart]],
    names: tuple[str, str],
) -> Iterator[Quoting]:
    """Yield the records that change with a name. Each pair is before and after, and every paragraph keeps its place."""
    was, now = books

    def follow(wordings: Sequence[Quote]) -> Excerpt | None:
        if (old := was.find(wordings)) is None:
            return None
        before, after = (book.chapter(old.paragraph.chapter_id) for book in books)
        if len(before) != len(after):
            return None
        new = after[before.index(old.paragraph)]
        return Excerpt(new, *shifted_span((old.start, old.end), old.paragraph.text, new.text))

    for record in records:
        new = with_current_quotes(record, now, follow)
        told = ("reason", "about", "replacement")
        new = new.model_copy(update={name: getattr(new, name).replace(*names) for name in told if hasattr(new, name)})
        if (new := _in_renamed_plan(new, *plans) if isinstance(new, StalePlan) else new) != record:
            yield new


def _in_renamed_plan(stale: StalePlan, was: Sequence[PlanPart], now: Sequence[PlanPart]) -> StalePlan:
    for old, new in zip(was, now, strict=False):
        for before, after in zip(old.texts, new.texts, strict=False):
            if old.key == stale.part and (start := before.find(stale.words)) >= 0:
                first, end = shifted_span((start, start + len(stale.words)), before, after)
                words = stale.words if stale.words in after else after[first:end]
                return stale.model_copy(update={"part": new.key, "words": words})
    return stale


def _is_home(quote: Quote, chapter_id: int, note: str) -> bool:
    return (quote.chapter_id, quote.note) == (chapter_id, note)
