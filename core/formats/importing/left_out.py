"""Record what an import leaves out of the book, so that it is reported and its text is kept."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from core.storage.files import MAX_TEXT_BYTES
from core.text.paragraphs import join_paragraphs, one_line
from core.text.printable import printable

NOT_IN_A_CHAPTER = "they stand outside the chapters"
"""The reason that each comment has, until it is given a place in a chapter."""
PRIVATE = "they are not part of the story"
TRACKED_DELETIONS = ("Tracked deletions", "tracked changes are read as accepted")
PAGE_MARGINS = ("Page headers and footers", PRIVATE)
STRUCK_TEXT = ("Struck text", "it is crossed out")
HIDDEN_TEXT = ("Hidden text", "it is not printed")
READING_AIDS = ("Ruby text", "a chapter cannot show readings above its words")
PICTURE_TEXT = ("Descriptions of pictures", "pictures are not imported")

_PREAMBLE = "# Left out by the import\n\nNone of this is exported, counted or shown to a model."
_LONGEST_FILE = MAX_TEXT_BYTES // 4 - 1
"""In characters, which take up to four bytes."""


@dataclass(frozen=True)
class LeftOut:
    """Something in the source that is not in the book."""

    what: str
    """Its name, such as "Struck text" or a file's path."""
    reason: str
    """Why, as a clause such as "it is in the trash", and how to get it in if that is not plain."""
    text: str = ""
    """Empty only for what has no words that SAGA can read."""


def merge_left_out(items: Iterable[LeftOut]) -> tuple[LeftOut, ...]:
    """Join the items that have one name and reason, and make each safe to show."""
    texts: dict[tuple[str, str], list[str]] = {}
    for item in items:
        texts.setdefault((item.what, item.reason), []).append(item.text.strip())
    return tuple(
        LeftOut(one_line(printable(what)), one_line(printable(reason)), printable(join_paragraphs(pieces)))
        for (what, reason), pieces in texts.items()
    )


def left_out_files(items: Iterable[LeftOut]) -> tuple[dict[str, str], list[str]]:
    """Lay the texts out in files that are within the limit for a book's files.

    Returns each file's text by its name without a suffix, and for each item the name of the file that it starts in,
    which is empty if it has no text.
    """
    files: list[list[str]] = []
    places, room = [], 0
    for item in items:
        first = 0
        for piece in _pieces(f"## {item.what}\n\n(Left out because {item.reason}.)\n\n{item.text}" * bool(item.text)):
            if len(piece) + 2 > room:
                files.append([_PREAMBLE])
                room = _LONGEST_FILE - len(_PREAMBLE)
            files[-1].append(piece)
            room, first = room - len(piece) - 2, first or len(files)
        places.append(_name(first) if first else "")
    return {_name(number): "\n\n".join(pieces) + "\n" for number, pieces in enumerate(files, 1)}, places


def _name(number: int) -> str:
    return "left_out" if number == 1 else f"left_out_{number}"


def _pieces(text: str) -> Iterator[str]:
    """Cut a text into pieces that each fit a file, between lines or words where it has any."""
    size = _LONGEST_FILE // 2
    while len(text) > size:
        cut = next((found for gap in "\n " if (found := text.rfind(gap, size // 2, size)) > 0), size)
        yield text[:cut]
        text = text[cut:]
    if text:
        yield text
