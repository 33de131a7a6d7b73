"""The book's prose and notes at one moment, and where stored quotes stand in them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from core.book.chapters import ChapterSlot
from core.continuity.author_notes import Notes
from core.continuity.paragraphs import Excerpt, Paragraph, occurrences
from core.continuity.records import Edit, Quote
from core.story.position import Location
from core.text.quotes import mistyped_span


class BookText:
    """The paragraphs of the book, for locating quotes.

    Chapters are loaded when they are first needed, so the work does not grow with the book.

    `unswept` has the ids of the chapters into which text may have moved since quotes were last placed.
    """

    def __init__(
        self,
        slots: Iterable[ChapterSlot],
        load: Callable[[ChapterSlot], Sequence[Paragraph]],
        load_notes: Callable[[], Notes],
        unswept: Iterable[int],
        draft: Sequence[Paragraph] = (),
        load_earlier: Callable[[], Mapping[int, Sequence[Paragraph]]] = dict,
    ) -> None:
        self._load_earlier = load_earlier
        self.slots = {slot.id: slot for slot in slots if slot.version}
        self._ids = {slot.number: slot.id for slot in self.slots.values()}
        self._load = load
        self._load_notes = load_notes
        self._unswept = list(unswept)
        self._drafted = draft[0].chapter_id if draft else None
        self._loaded: dict[int, Sequence[Paragraph]] = {draft[0].chapter_id: draft} if draft else {}

    @cached_property
    def notes(self) -> Notes:
        return self._load_notes()

    def chapter(self, chapter_id: int) -> Sequence[Paragraph]:
        """Return a chapter's paragraphs, or for 0 the notes. There are none if it is not in the book."""
        if chapter_id < 0:
            return self._load_earlier().get(chapter_id, ())
        if chapter_id not in self._loaded:
            slot = self.slots.get(chapter_id)
            self._loaded[chapter_id] = self._load(slot) if slot else () if chapter_id else list(self.notes)
        return self._loaded[chapter_id]

    def numbered(self, number: int) -> Sequence[Paragraph]:
        """Return the paragraphs of the chapter with this number."""
        return self.chapter(self._ids[number]) if number in self._ids else ()

    def edition(self, number: int) -> object:
        """Return a key that differs whenever the paragraphs of the chapter with this number may."""
        if (chapter_id := self._ids.get(number)) is None:
            return None
        return self if chapter_id == self._drafted else (chapter_id, self.slots[chapter_id].version)

    def at(self, location: Location) -> Paragraph | None:
        return next((each for each in self.numbered(location.chapter) if each.location == location), None)

    def prose(self) -> list[Paragraph]:
        return [paragraph for chapter_id in self.slots for paragraph in self.chapter(chapter_id)]

    def earlier_books(self) -> list[Paragraph]:
        """Return the paragraphs of the books that this one follows."""
        return [paragraph for chapter in self._load_earlier().values() for paragraph in chapter]

    def backwards_from(self, number: int) -> Iterator[Sequence[Paragraph]]:
        """Yield the chapters before that one, latest first, and then those of the earlier books."""
        yield from (self.chapter(slot.id) for slot in reversed(self.slots.values()) if slot.number < number)
        yield from reversed(list(self._load_earlier().values()))

    def quote(self, excerpt: Excerpt) -> Quote:
        """Turn an excerpt into the form in which it is stored, and can be found again."""
        own = excerpt.paragraph
        found = list(dict.fromkeys(each.paragraph for each in occurrences(excerpt.text, self._home(own))))
        twins = [each for each in found if each.id == own.id]
        repeat = twins.index(own) if len(found) > 1 and own in twins else None
        return Quote(text=excerpt.text, chapter_id=own.chapter_id, note=own.note, paragraph=own.id, repeat=repeat)

    def find(self, wordings: Sequence[Quote]) -> Excerpt | None:
        """Find where any of a quote's wordings stands now: in its chapter, moved to another, or mistyped."""
        ways = (self.find_in_place, self.find_moved, self._find_mistyped)
        return next((found for way in ways for quote in wordings if (found := way(quote))), None)

    def find_in_place(self, quote: Quote) -> Excerpt | None:
        found = occurrences(quote.text, self._home(quote))
        same = list({each.paragraph: each for each in found[::-1] if each.paragraph.id == quote.paragraph}.values())
        if same:
            return same[::-1][min(quote.repeat or 0, len(same) - 1)]
        return found[0] if found and quote.repeat is None else None

    def is_undone(self, edit: Edit) -> bool:
        """Whether all that the edit took out is back."""
        return bool(edit.replaced) and {each.id for each in self.chapter(edit.was_in)}.issuperset(edit.replaced)

    def find_moved(self, quote: Quote) -> Excerpt | None:
        same = (each for key in self._unswept for each in self.chapter(key) if each.id == quote.paragraph)
        return next(iter(occurrences(quote.text, same)), None) if quote.repeat is None else None

    def _find_mistyped(self, quote: Quote) -> Excerpt | None:
        """Find a quote that differs by a few letters. That holds only until a sweep says whether it was a typo."""
        if quote.repeat is not None or quote.chapter_id not in self._unswept:
            return None
        spans = ((each, mistyped_span(quote.text, each.text)) for each in self._home(quote))
        return next((Excerpt(each, *span) for each, span in spans if span), None)

    def _home(self, owner: Quote | Paragraph) -> list[Paragraph]:
        return [each for each in self.chapter(owner.chapter_id) if each.note == owner.note]
