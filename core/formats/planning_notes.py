"""Read the author's planning notes, in plain text or Markdown.

What is plainly an outline, a cast or a field such as the title is taken word for word. A model reads the rest.
"""

import re
from dataclasses import dataclass, field

from core.errors import InputError
from core.formats.markup import read_heading, read_runs, write_marks
from core.languages.en import headings as en
from core.languages.numerals import NUMERAL, read_numeral
from core.languages.zh import headings as zh
from core.story.plan import MAX_CHAPTERS, Character
from core.text.paragraphs import one_line
from core.text.printable import printable

MAX_NOTES_BYTES = 1024 * 1024
_MAX_CAST = 2_000
_MAX_MARKS = 50_000

_BULLET = re.compile(r"^\s*(?:[-*+•–·]\s+|•)")
_CHAPTER = re.compile(
    rf"(?:(?:chapter\s+|ch\.?\s*)({NUMERAL})(?=\s*(?:$|[-:.)–—：]))|chapter\s+(\d+)(?=\s+(?-i:[A-Z]))|第\s*({NUMERAL})\s*[章回])"
    r"[-\s:.)–—：、]*(.*)",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"(\d{1,4})[.)、:]\s*(\D.*)")
_PAIR = re.compile(r"([^:：]{1,60}?)\s*(?:[:：]|\s[-–—]+\s|[–—]+)\s*(.*)")
_SECTIONS = {
    "cast": re.compile(f"{en.CAST_SECTION}|{zh.CAST_SECTION}"),
    "outline": re.compile(f"{en.OUTLINE_SECTION}|{zh.OUTLINE_SECTION}"),
}
_FIELDS = {name: f"{labels}|{zh.BOOK_FIELDS.get(name, labels)}" for name, labels in en.BOOK_FIELDS.items()}
_SHEET_FIELDS = re.compile(f"{en.CHARACTER_FIELD}|{zh.CHARACTER_FIELD}", re.I)


@dataclass
class Notes:
    """What the notes state: fields of the story bible, the cast, and a title and synopsis by chapter number.

    `rest` is everything else, for the model to read.
    """

    fields: dict[str, str] = field(default_factory=dict)
    cast: list[Character] = field(default_factory=list)
    chapters: dict[int, tuple[str, str]] = field(default_factory=dict)
    rest: str = ""


@dataclass
class _Entry:
    """A chapter, by its number, or a character, by name, with the lines under it."""

    key: int | str
    heading: bool
    first: str
    body: list[str] = field(default_factory=list)


def read_notes(text: str) -> Notes:
    """Sort the lines of the notes into fields, cast and chapters. Raises InputError if a name or a number repeats."""
    if text.count("*") + text.count("_") > _MAX_MARKS:
        raise InputError(f"The notes have more than the limit of {_MAX_MARKS:,} asterisks and underscores. Cut some.")
    reader = _Reader()
    for line in printable(text).split("\n"):
        reader.take(line)
    if sum(isinstance(entry.key, str) for entry in reader.entries) > _MAX_CAST:
        raise InputError(f"The notes list more than the limit of {_MAX_CAST:,} characters. Keep the main ones.")
    notes = Notes(reader.fields, rest="\n".join(reader.rest).strip())
    for entry in reader.entries:
        if isinstance(entry.key, str):
            if entry.key.casefold() in (character.name.casefold() for character in notes.cast):
                raise InputError(f"The notes list {entry.key} twice in the cast. Join the entries, or rename one.")
            notes.cast.append(Character(name=entry.key, description=one_line(" ".join([entry.first, *entry.body]))))
        elif entry.key in notes.chapters or not 1 <= entry.key <= MAX_CHAPTERS:
            raise InputError(
                f"The notes have a chapter {entry.key} that repeats or is out of range. Number the chapters through "
                f"the whole book, from 1 to at most {MAX_CHAPTERS:,}."
            )
        else:
            notes.chapters[entry.key] = _title_and_synopsis(entry)
    return notes


def _read_line(raw: str) -> tuple[int, str]:
    """Return a line's heading level, or 0, and its words without a bullet or bold marks."""
    line = _BULLET.sub("", raw).strip()
    words = line.lstrip("#")
    # Notes often lack the space that Markdown wants after the marks.
    level, words = read_heading(f"{line.removesuffix(words)} {words}") or (0, words)
    if "**" in words or "__" in words:
        words = write_marks(run._replace(bold=False) for run in read_runs(words))
    return level, one_line(words)


def _title_and_synopsis(entry: _Entry) -> tuple[str, str]:
    body, pair = one_line(" ".join(entry.body)), _PAIR.fullmatch(entry.first)
    is_title = len(entry.first) <= 60 and not entry.first.endswith((".", "。"))
    if is_title and (entry.heading or (body and not body[0].islower())):
        return entry.first, body
    if pair and pair[2] and len(pair[1].split()) <= 6:
        return pair[1], one_line(f"{pair[2]} {body}")
    return "", one_line(f"{entry.first} {body}")


class _Reader:
    """Takes the notes line by line, and remembers which section and entry each line is in."""

    def __init__(self) -> None:
        self.fields: dict[str, str] = {}
        self.entries: list[_Entry] = []
        self.rest: list[str] = []
        self._section = ""
        self._level = 0
        self._open: _Entry | None = None

    def take(self, raw: str) -> None:
        level, line = _read_line(raw)
        if not line.strip("-=*_ "):
            if self._open and not self._open.heading and (self._open.body or self._open.first.endswith((".", "。"))):
                self._open = None
            self.rest += [""] * bool(self.rest and self.rest[-1])
        elif not (self._take_chapter(line, level) or self._take_section(line, level) or self._take_field(line)):
            self._take_other(raw, line, level)

    def _take_chapter(self, line: str, level: int) -> bool:
        numbered = _NUMBERED.fullmatch(line) if self._section == "outline" else None
        if numbered and self._open and self._open.heading and not level:
            return False
        if match := _CHAPTER.fullmatch(line) or numbered:
            *numerals, first = match.groups()
            self._section = "" if self._section == "cast" else self._section
            self._begin(_Entry(read_numeral(next(filter(None, numerals))), bool(level), first))
        return bool(match)

    def _take_section(self, line: str, level: int) -> bool:
        name = line.rstrip(":：").lower()
        section = next((section for section, pattern in _SECTIONS.items() if pattern.fullmatch(name)), None)
        if section and (level or not line.endswith(".")):
            self._section, self._level, self._open = section, level, None
            return True
        if (level and not (self._section == "cast" and level > self._level > 0)) or re.fullmatch(r"\w+:", line):
            self._section, self._open = "", None
        return False

    def _take_field(self, line: str) -> bool:
        pair = _PAIR.fullmatch(line)
        if not pair or not pair[2] or (self._open and self._open.heading):
            return False
        name = next((name for name, labels in _FIELDS.items() if re.fullmatch(labels, pair[1].lower())), None)
        if name is None or name in self.fields:
            return False
        self.fields[name] = pair[2]
        return True

    def _take_other(self, raw: str, line: str, level: int) -> None:
        under_heading = self._open is not None and self._open.heading and not level
        if self._section == "cast" and not under_heading:
            line = re.sub(r"^\d+[.)]\s+", "", line)
            pair = _PAIR.fullmatch(line) or (_BULLET.match(raw) and re.fullmatch(r"([^,，]{1,40})[,，]?\s*(.*)", line))
            name, first = pair.groups() if pair else (line, "")
            name, _, aside = name.partition(" (")
            if (pair or level) and len(name.split()) <= 5 and len(name) <= 60 and not _SHEET_FIELDS.fullmatch(name):
                self._begin(_Entry(name, bool(level), f"({aside} {first}" if aside else first))
                return
        (self._open.body if self._open else self.rest).append(line)

    def _begin(self, entry: _Entry) -> None:
        self._open = entry
        self.entries.append(entry)
