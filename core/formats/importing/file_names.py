"""Read a folder's file names for their order, their chapters' numbers and titles, and whether they are notes."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path

from core.formats.importing.detection.labels import NOT_STORY, Kind, Label, read_label
from core.formats.importing.readers.table import CHAPTER_SUFFIXES
from core.languages.en import headings as en
from core.languages.zh import headings as zh
from core.text.paragraphs import one_line
from core.text.printable import printable
from core.text.words import fold

_NOTES = f"{en.NOTES_FILE}|{zh.NOTES_FILE}"
WORKING_NOTES = re.compile(_NOTES, re.I)
WORKING_FOLDER = re.compile(rf"_?(?:{_NOTES}|{en.NOTES_FOLDER})", re.I)
_ORDER_PREFIX = re.compile(r"^\d+[ ._-]+(?=[^\W\d])")
_FRONT = re.compile(
    r"title|cover|copyright|d[eé]dic|epigraph|pr[eé]fa|foreword|intro|front|vorw|voorw|преди|[序前]", re.I
)
_WORD_GAP = re.compile(r"[_-]|(?<=[Cc]hapter)(?=[A-Z])")
_GAP = re.compile(r"[ _-]+")

_Key = tuple[int, list[tuple[int, str]]]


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


def label_of_name(name: str) -> Label | None:
    """Read a name as a heading, without a number that only orders the files."""
    return read_label(_ORDER_PREFIX.sub("", _spaced(name), count=1))


def chapter_number(name: str) -> int | None:
    """Return the number in a name such as "Chapter Two", or None."""
    label = label_of_name(name)
    return label.number if label and label.kind is Kind.CHAPTER else None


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
