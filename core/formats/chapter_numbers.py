"""Keep the numbers in titles such as "Chapter 3" right when chapters come, go or move.

The author's way of counting stays: a prologue has no number, a part may start again at 1, and "Chapter Three" is
followed by "Chapter Four".
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

from core.formats.importing.detection.labels import Kind, Label, read_label
from core.languages.en.headings import IRREGULAR_ORDINALS
from core.languages.european_numbers import numbers_to_digits
from core.languages.numerals import chinese_numeral, english_numeral, roman_numeral
from core.story.plan import MAX_CHAPTERS

Titles = Mapping[int, str]
"""By chapter id, in the book's order."""

_IN_PART = " — "
"""An import puts the name of a chapter's part before its title."""
_NOT_CHAPTERS = ("day", "letter")
_ORDINALS = {cardinal: ordinal for ordinal, cardinal in IRREGULAR_ORDINALS.items()}
_FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")
_NUMERAL_PART = "[0-9０-９A-Za-z]"


@dataclass(frozen=True)
class _Count:
    """How a chapter is counted: in which run of numbers, and how far its number is from its place in that run."""

    run: int = 0
    offset: int = 0
    is_counted: bool = True
    part: str = ""


def renumbered_titles(before: Titles, after: Titles, placed: Collection[int]) -> dict[int, str]:
    """Return the titles of `after` that must change, by id. `placed` are the chapters that were moved or added."""
    series, changed = _series(before), {}
    counts, places = _counts(before, series), Counter[int]()
    last = next((counts[key] for key in after if key in counts and key not in placed), _Count())
    for key, title in after.items():
        own = counts.get(key, _Count())
        last = last if key in placed or key not in counts else own
        is_counted = own.is_counted if title == before.get(key) else not is_unnumbered_extra(title)
        places[last.run] += is_counted
        is_as_typed = key in before and title != before[key]
        if (number := _number(title, series)) is not None and not is_as_typed:
            part, name = _apart(title)
            part = last.part if part and last.part and key in placed else part
            if (new := part + _with_number(name, number, places[last.run] + last.offset)) != title:
                changed[key] = new
    return changed


def bare_title(titles: Titles, near: int) -> str:
    """Return a title that is only a number, written as the book does at that chapter, or "" if it has no such way."""
    series, order = _series(titles), list(titles)
    numbered = [index for index, key in enumerate(order) if _number(titles[key], series) is not None]
    if 2 * len(numbered) <= sum(bool(title) and not is_unnumbered_extra(title) for title in titles.values()):
        return ""
    at = order.index(near)
    part, name = _apart(titles[order[min(numbered, key=lambda index: abs(index - at))]])
    words = label.words if (label := read_label(name)) else ""
    bare = name[: name.rfind(words)].rstrip(" \u3000.:：-–—―、·|") if words and words in name else name
    return part + (bare if _number(bare, series) is not None else name)


@lru_cache(maxsize=8_192)  # The list of chapters is asked for after every save.
def without_own_number(title: str, number: int) -> str:
    """Shorten "Chapter 3: The Bar" to "The Bar" if it is the third chapter. Any other title stays as it is."""
    label = _label(title)
    if label and label.kind is Kind.CHAPTER and label.number == number and not _apart(title)[0]:
        return label.words if label.words and title.endswith(label.words) else title
    return title


def is_only_a_number(title: str) -> bool:
    """Whether a title says no more than "Chapter 3" does."""
    label = _label(title)
    return bool(label and label.number is not None and not label.words)


def is_unnumbered_extra(title: str) -> bool:
    """Whether a title is that of a prologue, an interlude or the like."""
    return bool((label := _label(title)) and label.kind is Kind.EXTRA)


def _apart(title: str) -> tuple[str, str]:
    """Split a title into the name of its part, with the dash after it, and the rest."""
    if len(pieces := title.split(_IN_PART)) == 1:
        return "", title
    labels = (read_label(piece) for piece in pieces)
    own = next((n for n, label in enumerate(labels) if label and label.kind is not Kind.PART), 0)
    return "".join(piece + _IN_PART for piece in pieces[:own]), _IN_PART.join(pieces[own:])


@lru_cache(maxsize=MAX_CHAPTERS)
def _label(title: str) -> Label | None:
    label = read_label(_apart(title)[1]) if title else None
    return label if label and not (label.doubtful and label.kind is not Kind.CHAPTER) else None


def _series(titles: Titles) -> set[str]:
    """Find the kinds of bare number that count chapters. "1984" and "Day 3" are names."""
    labels = [each for each in map(_label, titles.values()) if each and each.kind is Kind.NUMBER]
    sizes = Counter(each.name for each in labels if each.name not in _NOT_CHAPTERS)
    return {each.name for each in labels if each.number in (1, 2) and 2 * sizes[each.name] >= len(titles)}


def _number(title: str, series: Collection[str]) -> int | None:
    label = _label(title)
    return label.number if label and (label.kind is Kind.CHAPTER or label.name in series) else None


def _counts(titles: Titles, series: Collection[str]) -> dict[int, _Count]:
    """Work out how each chapter is counted. One without a number counts if the numbers around it leave room."""
    counts, waiting = dict[int, _Count](), list[int]()
    last, place, previous = _Count(), 0, None
    for key, title in titles.items():
        if (number := _number(title, series)) is None:
            waiting.append(key)
            continue
        starts_again = previous is not None and number <= 1
        room = len(waiting) if starts_again else number - (previous or 0) - 1
        for other in waiting:
            is_counted = room >= len(waiting) or (room > 0 and not is_unnumbered_extra(titles[other]))
            is_counted = is_counted and not (starts_again and is_unnumbered_extra(titles[other]))
            counts[other], place = replace(last, is_counted=is_counted), place + is_counted
        place, waiting, previous = 1 if starts_again else place + 1, [], number
        counts[key] = last = _Count(last.run + starts_again, number - place, part=_apart(title)[0])
    return counts | {key: replace(last, is_counted=not is_unnumbered_extra(titles[key])) for key in waiting}


def _with_number(title: str, old: int, new: int) -> str:
    """Put another number in a title, written in the same way. A way that is not known gives way to digits."""
    for text, (write, case) in product((title, numbers_to_digits(title)) * (old != new), _ways()):
        written = re.sub(r"\\[- ]", "[- ]", re.escape(case(write(old))))
        edge = _NUMERAL_PART if written.isascii() else "[0-9０-９]"
        for numeral in (case(write(new)), str(new)):
            changed = re.sub(f"(?<!{edge}){written}(?!{edge})", numeral, text, count=1)
            if changed != text and (label := read_label(changed)) and label.number == new:
                return changed
    return title


def _ways() -> Iterator[tuple[Callable[[int], str], Callable[[str], str]]]:
    """Yield each way of writing a number, with each way of setting it."""
    yield from product([f"{{:0{width}}}".format for width in range(1, 5)], [str])
    yield from product([str], [lambda text: text.translate(_FULL_WIDTH)])
    yield from product([chinese_numeral], [str])
    yield from product([roman_numeral], [str.upper, str])
    words = (english_numeral, _english_ordinal, lambda number: english_numeral(number).replace(" and ", " "))
    yield from product(words, (lambda text: text.title().replace(" And ", " and "), str.upper, str.capitalize, str))


def _english_ordinal(number: int) -> str:
    return re.sub(
        "[a-z]+$", lambda last: _ORDINALS.get(last[0]) or re.sub("y$", "ie", last[0]) + "th", english_numeral(number)
    )
