"""Read a folder's file names for their order, their chapters' numbers and titles, and whether they are notes."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from core.formats.importing.detection.labels import NOT_STORY, ORDER_PREFIX, Kind, Label, read_label
from core.formats.importing.readers.table import CHAPTER_SUFFIXES
from core.languages.en import headings as en
from core.languages.zh import headings as zh
from core.text.paragraphs import one_line
from core.text.printable import printable
from core.text.words import fold

_NOTES = rf"\b(?:{en.NOTES_FILE})\b|{zh.NOTES_FILE}"
_SUPERSEDED = rf"\b(?:{en.SUPERSEDED})\b|{zh.SUPERSEDED}"
_VERSION = rf"\b(?:{en.VERSION})\b|{zh.VERSION}"
_ABOUT = rf"\b(?:{en.NOTES_ABOUT})\b|{zh.NOTES_ABOUT}|{_VERSION}|\d+"
_SIDE_WORD = rf"(?:{_NOTES}|{_SUPERSEDED}|\bdraft\b|草稿)"
_SIDE_MARK = re.compile(rf"^{_SIDE_WORD} ?(?:of )?(?=.*[\d章])| ?{_SIDE_WORD}(?: ?(?:{_VERSION}|\d+)){{0,4}}$")
_VERSION_MARK = re.compile(rf"(?<=.)(?: ?(?:{_VERSION}|{_SUPERSEDED}|{_NOTES})(?: \d+){{0,3}}){{1,4}}$")
_HOUSEKEEPING = re.compile(rf"(?:{en.HOUSEKEEPING})(?: \w{{1,6}}){{0,5}}")
_COPY_NUMBER = re.compile(r" ?\(\d\)$")
_FRONT = re.compile(
    r"title|cover|copyright|d[eé]dic|epigraph|pr[eé]fa|foreword|intro|front|vorw|voorw|преди|[序前]", re.I
)
_WORD_GAP = re.compile(r"[_-]|(?<=[Cc]hapter)(?=[A-Z])")
_GAP = re.compile(r"[ _-]+")

_Key = tuple[int, list[tuple[int, str]]]


class NameNumbers(NamedTuple):
    """The numbers in a file's name, and the words before the first of them."""

    prefix: tuple[str, ...]
    numbers: tuple[int, ...]
    label: Label | None
    """What the name means as a heading, without the book's title."""


def sort_files(paths: Sequence[Path]) -> list[Path]:
    """Sort the files of one folder by their names, passing over a book title that the names start with."""
    names = {path: path.stem if path.suffix.lower() in CHAPTER_SUFFIXES else path.name for path in paths}
    title = _shared_title(names.values())
    return sorted(paths, key=lambda path: (sort_key(names[path].removeprefix(title)), path.name))


def sort_key(name: str) -> _Key:
    """Make a key that puts 2 before 10, however they are written, with a prologue first and an epilogue last."""
    spaced, label = _spaced(name), _label(name)
    rank = 0
    if label and label.kind is Kind.EXTRA:
        rank = -1 if label.opens else 1
    elif label and label.kind in NOT_STORY:
        rank = -2 if label.kind is Kind.CONTENTS or _FRONT.match(spaced) else 2
    elif label and label.number is not None and not spaced[0].isdecimal():
        numbers = re.findall(r"\d+", spaced)
        is_spelled = not numbers or int(numbers[0]) != label.number
        leads = is_spelled and (len(numbers) < 2 or label.kind is Kind.PART)
        spaced = " ".join([str(label.number)] * leads + numbers)
    pieces = re.findall(r"\d+|[^\W\d]+", fold(spaced))
    return rank, [(int(piece), "") if piece.isdecimal() else (10**300, piece) for piece in pieces]


def are_unnumbered(paths: Sequence[Path]) -> bool:
    """Whether nothing but the alphabet puts them in order."""
    title = _shared_title([path.stem for path in paths])
    return all(word for path in paths for _, word in sort_key(path.stem.removeprefix(title))[1])


def name_numbers(paths: Sequence[Path]) -> dict[Path, NameNumbers]:
    """Read the numbers in the names of one folder's files, however they are written. "Dawn v2" has none."""
    title, found = _shared_title([path.stem for path in paths]), {}
    for path in paths:
        name = path.stem.removeprefix(title)
        pieces = sort_key(name if _label(name) else without_version_words(name) or name)[1]
        prefix = tuple(word for _, word in takewhile(lambda piece: piece[1], pieces))
        found[path] = NameNumbers(
            prefix, tuple(number for number, word in pieces if not word), _label(name) or label_of_name(name)
        )
    return found


def starts_with_number(name: str) -> bool:
    """Whether a name starts with its place in an order, in digits or words. A year is no such place."""
    first = next(iter(sort_key(name)[1]), (1_000, ""))
    return first[0] < 1_000


def is_housekeeping(path: Path) -> bool:
    """Whether it is a file such as README.en.md, LICENSE-CC or Makefile. "License to Kill" is a title."""
    is_title = " " in path.stem or (path.stem.count("-") + path.stem.count("_") > 1 and not path.stem.isupper())
    return not is_title and _HOUSEKEEPING.fullmatch(_words(path.stem)) is not None


def is_notes_name(name: str) -> bool:
    """Whether a name says only that it holds notes, as "Outline" and "story-notes" do."""
    return _says_only(name, _NOTES)


def is_working_folder(name: str) -> bool:
    """Whether a name says only that it holds notes or old drafts. "The Old Road" says more."""
    return _says_only(name, f"{_NOTES}|{_SUPERSEDED}")


def is_chapters_folder(name: str) -> bool:
    """Whether a name says only that it holds the book, as "chapters" does."""
    return re.fullmatch(rf"(?:\d+ )?(?:{en.CHAPTERS_FOLDER}|{zh.CHAPTERS_FOLDER})", _words(name)) is not None


def is_side_file_of(name: str, other: str) -> bool:
    """Whether `name` is `other`, or its start, with a word such as "old" or "outline" at one end."""
    words, others = _words(name), _words(other)
    base = _SIDE_MARK.sub("", words)
    return base not in ("", words) and not _SIDE_MARK.search(others) and f"{others} ".startswith(f"{base} ")


def has_version_word(name: str) -> bool:
    """Whether a name has a word such as "draft" or "v2"."""
    return re.search(_VERSION, _words(name)) is not None


def without_version_words(name: str) -> str:
    """Return a name's words without an ending such as "v2", "final", "old" or "(1)"."""
    return _VERSION_MARK.sub("", _words(_COPY_NUMBER.sub("", name)))


def label_of_name(name: str) -> Label | None:
    """Read a name as a heading, without a number that only orders the files."""
    return read_label(ORDER_PREFIX.sub("", _spaced(name), count=1))


def chapter_number(name: str) -> int | None:
    """Return the number in a name such as "Chapter Two", or None."""
    label = label_of_name(name)
    return label.number if label and label.kind is Kind.CHAPTER else None


def chapter_place(name: str) -> str | None:
    """Return a name's chapter number with what puts it after that chapter, as in "2.5" or "2a", or None."""
    if (number := chapter_number(name)) is None:
        return None
    after = re.search(rf"(?<!\d)0*{number}(\.\d+|[a-f])(?![^\W_])", name.lower())
    return f"{number}{after[1] if after else ''}"


def title_of_name(stem: str) -> str:
    """Make a chapter title of a file name: "ch_03" becomes "Chapter 3"."""
    name = _spaced(display_name(stem)) or "Untitled"
    if match := re.fullmatch(r"(?:ch(?:ap(?:ter)?)?)? ?0*(\d+)", name, re.I):
        return f"Chapter {match[1]}"
    name = re.sub(r"^\d+[ .]+(?=[^\W\d])", "", name)
    return name[0].upper() + name[1:]


def display_name(name: str) -> str:
    """Make a file name safe to show in a notice."""
    return one_line(printable(name))


def _words(name: str) -> str:
    """Lower-case words and numbers, parted by spaces and without leading zeros."""
    return " ".join(re.findall(r"[1-9]\d*|0(?!\d)|[^\W\d_]+", name.casefold()))


def _says_only(name: str, wanted: str) -> bool:
    rest, found = re.subn(wanted, "", _words(name))
    return found > 0 and chapter_number(name) is None and not re.sub(_ABOUT, "", rest).strip()


def _shared_title(names: Collection[str]) -> str:
    """The "Salt Road - " of "Salt Road - Chapter One", if most names have it and none has another."""
    gaps = (gap for name in names if not _label(name) for gap in _GAP.finditer(name))
    splits = [(gap.string[: gap.end()], gap.string) for gap in gaps if _label(gap.string[gap.end() :])]
    titled = {name for _, name in splits}
    starts = Counter(start for start, _ in splits).most_common(1)
    return next((start for start, count in starts if count >= len(titled) and 2 * count > len(names)), "")


def _label(name: str) -> Label | None:
    spaced = _spaced(name)
    return read_label(spaced[:1].upper() + spaced[1:]) or read_label(spaced.upper()) or read_label(name)


def _spaced(name: str) -> str:
    return one_line(_WORD_GAP.sub(" ", name))
