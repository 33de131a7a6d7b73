"""Set typed quotation marks, dashes and ellipses as a printer would, in the book's language.

SmartyPants and its ports open a quotation at 'em and after a dash that cuts speech off, and need spaces that Chinese
lacks. So this follows which quotations are open, through one paragraph at a time.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from core.formats.exporting.edition import Edition, Section
from core.languages.en.elisions import ELISION
from core.text.words import UNSPACED


class _Style(NamedTuple):
    double: tuple[str, str] = ("“", "”")
    single: tuple[str, str] = ("‘", "’")
    dash: str = "—"
    ellipsis: str = "…"


_GUILLEMETS = _Style(("«", "»"), ("“", "”"))
_CORNERS = _Style(("「", "」"), ("『", "』"), "——", "……")
_STYLES = {
    "de": _Style(("„", "“"), ("‚", "‘"), "–"),
    "es": _GUILLEMETS,
    "fr": _Style(("«\xa0", "\xa0»"), ("“", "”")),
    "it": _GUILLEMETS,
    "ja": _CORNERS,
    "nl": _Style(dash="–"),
    "pl": _Style(("„", "”"), ("«", "»")),
    "ru": _Style(("«", "»"), ("„", "“")),
    "sv": _Style(("”", "”"), ("’", "’"), "–"),
    "zh": _Style(dash="——", ellipsis="……"),
    "zh-Hant": _CORNERS,
}
_APOSTROPHE = "’"
_LONGEST_QUOTATION = 2000
_ADDRESS = re.compile(r"(\b(?:https?://|www\.)[^\s\"'<>]+)")
_DASH = re.compile(r"(?<![-<!])-{2,3}(?![->])")
_SPACED_HYPHEN = re.compile(r"(?<=[^\s\d]) - (?=[^\s\d])")
_DOTS = re.compile(r"(?<!\.)(?:\.{6}|\.{3}|\. \. \.(?! \.))(?!\.)")
_STOP_AND_DOTS = re.compile(r"(?<!\.)\.{4}(?!\.)")
_MEASURE = re.compile(r"(?<=\d)'( ?\d{1,2})\"")
_MARK = re.compile("[\"'“”„«»‘’]")
_LETTER = re.compile(rf"[^\W_{UNSPACED}]")
_YEAR = re.compile(r"\d\d(?:s\b|(?![\w']))")
_CLOSING_SINGLE = re.compile(r"(?<=\S)['’](?![^\W_])")
_BEFORE_OPENING = frozenset("([{“‘„‚«「『：:")
_AFTER_CLOSING = frozenset(".,;:!?)]}”’»，。；：！？、）")


def typeset_edition(edition: Edition) -> Edition:
    """Return the edition with all of its text typeset."""

    def line(text: str) -> str:
        return typeset(text, edition.code)

    def sections(given: tuple[Section, ...]) -> tuple[Section, ...]:
        return tuple(
            replace(
                each, title=line(each.title), paragraphs=tuple(replace(p, text=line(p.text)) for p in each.paragraphs)
            )
            for each in given
        )

    front, chapters, back = map(sections, (edition.front, edition.chapters, edition.back))
    return replace(
        edition, title=line(edition.title), author=line(edition.author), front=front, chapters=chapters, back=back
    )


def typeset(paragraph: str, code: str) -> str:
    """Typeset a paragraph in the language with this BCP 47 code. What is typeset already stays as it is."""
    style = _STYLES.get(code) or _STYLES.get(code.partition("-")[0]) or _Style()
    parts = _ADDRESS.split(paragraph)
    parts[::2] = (_dashes_and_dots(part, style) for part in parts[::2])
    text = "".join(parts)
    if '"' not in text and "'" not in text:
        return text
    text = _MEASURE.sub(r"′\1″", text)
    marks = _quotation_marks(text, style, is_english=code.startswith("en"))
    text = _MARK.sub(lambda _: next(marks), text)
    return text.replace("«\xa0 ", "«\xa0").replace(" \xa0»", "\xa0»")


def _dashes_and_dots(text: str, style: _Style) -> str:
    text = _SPACED_HYPHEN.sub(" – " if style.dash == "–" or style == _Style() else " — ", _DASH.sub(style.dash, text))
    text = _DOTS.sub(lambda found: "……" if found[0] == "......" else style.ellipsis, text)
    return _STOP_AND_DOTS.sub(f".{style.ellipsis}", text)


def _quotation_marks(text: str, style: _Style, *, is_english: bool) -> Iterator[str]:
    """Yield what each quotation mark or apostrophe becomes. Speech that runs on opens again in each paragraph."""
    text, is_open = re.sub(r"(?<!\\)[*_]", "", text), {'"': False, "'": False}
    before, last = " ", -1
    for found in _MARK.finditer(text):
        mark, place = found[0], found.start()
        before = before if place == last + 1 else text[place - 1]
        after, last = text[place + 1 : place + 2] or " ", place
        if mark not in is_open:
            if mark != "’" or not _LETTER.match(after):
                kind = "'" if mark in "‘’" else '"'
                is_open[kind] = mark in "„«‘" or (mark == "“" and style.double[1] != "“")
            before = mark
            yield mark
            continue
        opens = _opens(before, after, is_open=is_open[mark])
        if mark == "'" and _is_apostrophe(text, place, before, opens, is_open[mark], is_english):
            before = "a"
            yield _APOSTROPHE
        elif mark == '"' and before.isdigit() and not is_open[mark] and not after.isalpha():
            before = "″"
            yield before
        else:
            is_open[mark], before = opens, "“" if opens else "”"
            yield (style.double if mark == '"' else style.single)[not opens]


def _opens(before: str, after: str, *, is_open: bool) -> bool:
    """Tell by its neighbours whether a mark opens a quotation, or where they do not say, by whether one is open."""
    may_open = before.isspace() or before in _BEFORE_OPENING
    may_close = after.isspace() or after in _AFTER_CLOSING
    if may_open != may_close:
        return may_open
    return not is_open and not (_LETTER.match(before) and not after.isalpha())


def _is_apostrophe(text: str, place: int, before: str, opens: bool, is_open: bool, is_english: bool) -> bool:
    """Tell whether a single mark stands for letters: within a word, as in dogs', or as in 'em and '90s."""
    if _LETTER.match(before):
        return bool(_LETTER.match(text, place + 1)) or not is_open
    if not opens:
        return False
    if _YEAR.match(text, place + 1) or (is_english and ELISION.match(text, place + 1)):
        return True
    if not text[place + 1 : place + 2].islower():
        return False
    return is_open or not _CLOSING_SINGLE.search(text, place + 1, place + _LONGEST_QUOTATION)
