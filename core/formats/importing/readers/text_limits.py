"""Refuse at a glance a text whose chapters are too long or too many, since splitting it first would take minutes.

These checks let doubtful cases through. The exact ones follow the split.
"""

import re
from pathlib import Path

from core.errors import InputError
from core.formats.importing.detection.labels import read_label
from core.formats.importing.limits import MAX_HEADINGS, MEGABYTE
from core.languages.headings import CHAPTER_WORDS
from core.storage.files import MAX_TEXT_BYTES
from core.story.plan import MAX_CHAPTERS
from core.text.paragraphs import is_finished

_PICTURE = re.compile(r"data:image/\S+")
_HEADING = re.compile(rf"\n[ \t\u3000]{{0,8}}(?:#{{1,6}} \S|(?:{CHAPTER_WORDS}) \d|第\w{{1,8}}章)", re.I)
_NUMBERED = re.compile(rf"\n[# \t\u3000]{{0,8}}(?:(?:{CHAPTER_WORDS}) |第(?=\d+章))(\d+)", re.I)
_CHAPTER_WORD = re.compile(rf"\W*(?:(?:{CHAPTER_WORDS})\b|第|\d)", re.I)
_SHORT_LINE = 50


def refuse_oversized(text: str, path: Path) -> None:
    """Raise InputError if the text has too many headings, or goes on for more than a chapter's limit without one."""
    if text.count("\n") > MAX_HEADINGS and len(_HEADING.findall(text)) > MAX_HEADINGS:
        raise InputError(f"{path} has more than the limit of {MAX_HEADINGS:,} headings. Import it as several books.")
    refuse_too_many_chapters(text, path)
    if 4 * len(text) <= MAX_TEXT_BYTES:
        return
    data, start = _PICTURE.sub("", text).encode(), 0
    while len(data) - start > MAX_TEXT_BYTES:
        end = max(start, data.rfind(b"\n", start, start + MAX_TEXT_BYTES))
        below = b"text"
        for line in reversed(data[start:end].split(b"\n")[1:]):
            end -= len(line) + 1
            if _may_be_heading(line.decode(errors="ignore").strip(), not below.strip()):
                break
            below = line
        else:
            raise too_long(path, "a chapter")
        start = end + 1


def refuse_too_many_chapters(text: str, path: Path) -> None:
    """Raise InputError if lines such as "Chapter 2" have more different numbers than a book may have chapters."""
    if text.count("\n") > MAX_CHAPTERS and len(set(_NUMBERED.findall(f"\n{text}"))) > MAX_CHAPTERS:
        raise InputError(f"{path} has more than the limit of {MAX_CHAPTERS:,} chapters. Import it as several books.")


def too_long(source: Path, what: str) -> InputError:
    """Make the error for a text that would not fit one file of a book."""
    return InputError(
        f"In {source}, {what} is over the limit of {MAX_TEXT_BYTES // MEGABYTE} MB for one file of a book. "
        'Divide it with lines such as "Chapter 2", and import again.'
    )


def _may_be_heading(line: str, is_above_blank: bool) -> bool:
    if not any(map(str.isalnum, line)):
        return False
    is_title = (is_above_blank or len(line) <= _SHORT_LINE) and len(line) <= 120 and not is_finished(line)
    may_be_label = len(line) <= _SHORT_LINE or _CHAPTER_WORD.match(line)
    return is_title or line.startswith("#") or bool(may_be_label and read_label(line))
