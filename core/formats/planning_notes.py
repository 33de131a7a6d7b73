"""The author's own notes, in plain text or Markdown. What is plainly an outline or a cast is taken word for word."""

import re
from dataclasses import dataclass, field

from core.errors import InputError
from core.languages.numerals import NUMERAL, read_numeral
from core.story.plan import MAX_CHAPTERS, Character
from core.text.paragraphs import one_line
from core.text.printable import printable

MAX_NOTES_BYTES = 1024 * 1024

_BULLET = re.compile(r"^\s*(?:[-*+•–·]\s+|•)")
_CHAPTER = re.compile(
    rf"(?:(?:chapter\s+|ch\.?\s*)({NUMERAL})(?=\s*(?:$|[-:.)–—：]))|chapter\s+(\d+)(?=\s+(?-i:[A-Z]))|第\s*({NUMERAL})\s*[章回])"
    r"[-\s:.)–—：、]*(.*)",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"(\d{1,4})[.)、:]\s*(\D.*)")
_PAIR = re.compile(r"([^:：]{1,60}?)\s*(?:[:：]|\s[-–—]+\s|[–—]+)\s*(.*)")
_SECTIONS = {
    "cast": re.compile(
        r"(?:the |main )?(?:cast(?: of characters)?|characters|people)|dramatis personae|(?:主要)?(?:人物|角色)表?"
    ),
    "outline": re.compile(
        r"(?:the |chapter |plot )?(?:outline|chapters|plot)|(?:章节)?大纲|章节|(?:act|part) \w+\b.{0,60}"
    ),
}
_FIELDS = {
    "title": "title|书名|标题",
    "premise": "premise|logline|前提",
    "genre": "genre|类型",
    "style": "style|风格",
    "point_of_view": "point of view|pov|视角",
    "tense": "tense",
    "synopsis": "synopsis|简介|梗概",
    "language": "language|语言",
}
_SHEET_FIELDS = re.compile(
    r"age|role|wants?|goal|voice|arc|appearance|looks|description|personality|年龄|身份|性格|外貌", re.I
)


@dataclass
class Notes:
    """`chapters` holds a title and a synopsis by chapter number. `rest` is everything else, for the model to read."""

    fields: dict[str, str] = field(default_factory=dict)
    cast: list[Character] = field(default_factory=list)
    chapters: dict[int, tuple[str, str]] = field(default_factory=dict)
    rest: str = ""


@dataclass
class _Entry:
    key: int | str
    heading: bool
    first: str
    body: list[str] = field(default_factory=list)


def read_notes(text: str) -> Notes:
    reader = _Reader()
    for line in printable(text).split("\n"):
        reader.take(line)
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


def _title_and_synopsis(entry: _Entry) -> tuple[str, str]:
    body, pair = one_line(" ".join(entry.body)), _PAIR.fullmatch(entry.first)
    is_title = len(entry.first) <= 60 and not entry.first.endswith((".", "。"))
    if is_title and (entry.heading or (body and not body[0].islower())):
        return entry.first, body
    if pair and pair[2] and len(pair[1].split()) <= 6:
        return pair[1], one_line(f"{pair[2]} {body}")
    return "", one_line(f"{entry.first} {body}")


class _Reader:
    def __init__(self) -> None:
        self.fields: dict[str, str] = {}
        self.entries: list[_Entry] = []
        self.rest: list[str] = []
        self._section = ""
        self._level = 0
        self._open: _Entry | None = None

    def take(self, raw: str) -> None:
        level = len(raw.lstrip()) - len(raw.lstrip().lstrip("#"))
        line = one_line(re.sub(r"\*\*|__", "", _BULLET.sub("", raw).strip().strip("#")))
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
