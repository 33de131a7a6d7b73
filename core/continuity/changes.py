"""Find the passages that differ between the book as it was last checked and the book as it is."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import groupby

from core.continuity.book_text import BookText
from core.continuity.paragraphs import NOWHERE, Excerpt, Paragraph, paragraphs_of
from core.continuity.records import OwedNote
from core.continuity.token_packing import Count, cut_to_fit
from core.story.base import fingerprint
from core.story.position import Location
from core.text.paragraphs import join_paragraphs, one_line

_LEAD = 160
_LEAST_MOVED = 60
"""Bytes of letters. Less, such as a "Yes.", turns up in another place by chance."""
_NEARLY_THE_SAME = 0.9


@dataclass(frozen=True)
class ChangedPassage:
    """A run of paragraphs, before and after an edit.

    `at` is where it stands, or where it stood. `lead` is the end of the text before it.

    A passage that was `moved` has the same words on both sides, and that field says where from.
    """

    old: Sequence[Excerpt]
    new: Sequence[Excerpt]
    at: Location
    lead: str = ""
    moved: str = ""

    @property
    def id(self) -> str:
        return fingerprint(self.before, self.after, self.moved)

    @property
    def before(self) -> str:
        return join_paragraphs(each.text for each in self.old)

    @property
    def after(self) -> str:
        return join_paragraphs(each.text for each in self.new)

    @property
    def first(self) -> Paragraph:
        return (self.new or self.old)[0].paragraph

    @property
    def where(self) -> str:
        return f"in the author's notes: {self.first.label}" if self.first.note else f"in chapter {self.at.chapter}"

    @property
    def is_slight(self) -> bool:
        """Whether nearly all its words are as they were."""
        old, new = (text.split() if " " in text else text for text in (self.before, self.after))
        leeway = 2 / (max(len(old), len(new)) + 2)  # One word is much of a short passage.
        return SequenceMatcher(None, old, new, autojunk=False).quick_ratio() >= _NEARLY_THE_SAME - leeway

    def size(self, count: Count) -> int:
        return count(f"{self.lead}{self.moved}{self.after}") + count(self.before) * (not self.moved) + 30

    def cut_to_fit(self, room: int, count: Count) -> Iterator["ChangedPassage"]:
        old, new = (cut_to_fit(paragraphs_of(side), room // 3, count) for side in (self.old, self.new))
        yield from replace(self, old=old, new=new)._halved(room, count)

    def _halved(self, room: int, count: Count) -> Iterator["ChangedPassage"]:
        if self.size(count) <= room or max(len(self.old), len(self.new)) < 2:
            yield self
            return
        old, new = len(self.old) // 2, len(self.new) // 2
        yield from replace(self, old=self.old[:old], new=self.new[:new])._halved(room, count)
        yield from replace(self, old=self.old[old:], new=self.new[new:], lead="")._halved(room, count)


def changed_notes(book: BookText, owed: Sequence[OwedNote]) -> Iterator[ChangedPassage]:
    """Compare the author's notes with their former texts. A note that is only taken away asks nothing of the prose."""
    notes = {each.note: each for each in book.notes} if owed else {}
    for former in owed:
        if (note := notes.get(former.key)) and one_line(note.text) != one_line(former.text):
            old = [Excerpt.whole(Paragraph(former.text, label=former.label, note=former.key))] * bool(former.text)
            yield ChangedPassage(old, [Excerpt.whole(note)], NOWHERE)


def changed_prose(
    book: BookText, formers: Mapping[int, Sequence[Paragraph]], former_order: Sequence[int] | None
) -> list[ChangedPassage]:
    """Compare chapters with their former texts and order.

    `formers` has the earlier text of each chapter that may differ. Splitting or joining chapters is no change.
    """
    order = list(book.slots)
    was = order if former_order is None else _with_newcomers(former_order, order)
    was = [*was, *sorted(formers.keys() - set(was))]

    def former(chapter_id: int) -> Sequence[Paragraph]:
        return formers[chapter_id] if chapter_id in formers else book.chapter(chapter_id)

    passages: list[ChangedPassage] = []
    for tag, a, b, c, d in SequenceMatcher(None, was, order, autojunk=False).get_opcodes():
        if tag == "equal":
            passages += (
                p for key in order[c:d] if key in formers for p in _differences(former(key), book.chapter(key))
            )
            continue
        at = Location(book.slots[order[c]].number if c < len(order) else len(order) + 1, 1, 0)
        passages += (ChangedPassage(_whole(former(key)), [], at) for key in was[a:b] if former(key))
        passages += (p for key in order[c:d] for p in _differences([], book.chapter(key)))
    return _with_moves(
        passages, lambda each: _preceding(each, was, former), lambda each: _preceding(each, order, book.chapter)
    )


def _with_newcomers(former_order: Sequence[int], order: Sequence[int]) -> list[int]:
    """Add the chapters written since to the former order, each after the same chapter as now."""
    was, known = list(former_order), set(former_order)
    for index, chapter_id in enumerate(order):
        if chapter_id not in known:
            was.insert(was.index(order[index - 1]) + 1 if index else 0, chapter_id)
    return was


def _differences(old: Sequence[Paragraph], new: Sequence[Paragraph]) -> Iterator[ChangedPassage]:
    matcher = SequenceMatcher(None, [each.id for each in old], [each.id for each in new], autojunk=False)
    for tag, a, b, c, d in matcher.get_opcodes():
        if tag != "equal" and new:
            last = new[-1].location
            at = new[c].location if c < len(new) else last._replace(paragraph=last.paragraph + 1)
            yield ChangedPassage(_whole(old[a:b]), _whole(new[c:d]), at, _tail(new[c - 1]) if c else "")


def _with_moves(
    passages: Sequence[ChangedPassage],
    was_after: Callable[[Paragraph], Paragraph | None],
    is_after: Callable[[Paragraph], Paragraph | None],
) -> list[ChangedPassage]:
    """Make a passage of its own of any text that one passage lost and another gained."""
    lost = {each.paragraph.id: each.paragraph for passage in passages for each in passage.old}
    moves, moved = list[ChangedPassage](), set[str]()
    for passage in passages:
        for home, group in groupby(paragraphs_of(passage.new), lambda p: p.id in lost and lost[p.id].chapter_id):
            run = list(group)
            if home and sum(len(each.letters.encode()) for each in run) >= _LEAST_MOVED:
                moved.update(each.id for each in run)
                old = [lost[each.id] for each in run]
                then, now = was_after(old[0]), is_after(run[0])
                if (then and then.id) != (now and now.id):
                    story = f"It stood {_place(old[0], then)}. It now stands {_place(run[0], now)}."
                    moves.append(ChangedPassage(_whole(old), _whole(run), run[0].location, moved=story))
    rest = (
        replace(passage, old=_without(passage.old, moved), new=_without(passage.new, moved)) for passage in passages
    )
    return sorted([*moves, *(each for each in rest if each.old or each.new)], key=lambda each: each.at)


def _preceding(
    paragraph: Paragraph, order: Sequence[int], chapter: Callable[[int], Sequence[Paragraph]]
) -> Paragraph | None:
    if index := (own := chapter(paragraph.chapter_id)).index(paragraph):
        return own[index - 1]
    earlier = order[: order.index(paragraph.chapter_id)][::-1]
    return next((text[-1] for key in earlier if (text := chapter(key))), None)


def _place(paragraph: Paragraph, preceding: Paragraph | None) -> str:
    after = f"after “…{_tail(preceding)}”" if preceding else "at the start of the book"
    return f"in chapter {paragraph.location.chapter}, {after}"


def _tail(paragraph: Paragraph) -> str:
    return one_line(paragraph.text[-_LEAD:])


def _whole(paragraphs: Sequence[Paragraph]) -> list[Excerpt]:
    return [Excerpt.whole(each) for each in paragraphs]


def _without(excerpts: Sequence[Excerpt], ids: set[str]) -> list[Excerpt]:
    return [each for each in excerpts if each.paragraph.id not in ids]
