"""Tell what the narrator says from what characters say."""

import re
from collections.abc import Sequence

from core.text.lazy_pattern import LazyPattern

# A speech that runs on into the next paragraph has no closing mark. A single quote may be an apostrophe.
# After a dash that opens a paragraph, nothing marks where the speech ends.
_SPEECH = re.compile(
    r"""
      "[^"]*(?:"|$) | “[^”]*(?:”|$) | „[^“”]*(?:[“”]|$) | «[^»]*(?:»|$) | 「[^」]*(?:」|$) | 『[^』]*(?:』|$)
    | (?<!\S)»(?=\w)[^«]*(?:«|$) | ‹[^›]*(?:›|$) | ＂[^＂]*(?:＂|$)
    | ^[—―].*
    | ‘.*?(?:(?<![\w\s])’(?![a-z])|’(?!\w)(?![^‘]{0,600}?[^\w\s]’)|$)
    | (?<![\w.,!?])'(?!(?:tis|twas|em|til)\b)(?=[^\W\d]).*?(?:(?<![\w\s])'(?![a-z])|'(?!\w)(?!.{0,600}?[^\w\s]')|$)
    """,
    re.VERBOSE | re.DOTALL,
)
_OPENER = re.compile("[\"“„«»‹＂「『—―‘']")

_STARTS = r"(?<![^\s(\[*_:：，])"
_CLOSES = r"(?:(?<=[.,!?…—*_。！？-]){0}(?![a-z])|{0}(?=[.!?]*$))"
"""A single quote closes a speech after a stop, or at the paragraph's end. Elsewhere it may be an apostrophe."""
_MARKS = [
    # Taking the mark first, and only then looking around it, is several times as fast.
    (marks[0], LazyPattern(f"[{marks}](?<=(?=(?P<opens>{opens})|{closes}).)"))
    for marks, opens, closes in (
        ('"', rf'{_STARTS}"(?=\S)', '"'),
        ("＂", rf"{_STARTS}＂(?=\S)", "＂"),
        ("„“”", "„", "[“”]"),
        ("“”", "“", "”"),
        ("«»", "«", "»"),
        ("»«", rf"{_STARTS}»(?=\w)", "«"),
        ("‹›", "‹", "›"),
        ("「」", "「", "」"),
        ("『』", "『", "』"),
        ("‘’", "‘", _CLOSES.format("’")),
        ("'", rf"(?:{_STARTS}|(?<=[\"“]))'(?!(?i:tis|twas|em|til)\b)(?=\w)", _CLOSES.format("'")),
    )
]
"""For each style: its opening mark, and a pattern for the marks that open and close a speech."""
_LONGEST_SPEECH = 60
"""In paragraphs."""


def narration(paragraph: str) -> str:
    """Return the paragraph with each speech blanked between plain double quotes. Every offset stays as it was."""
    parts, done, at = [], 0, 0
    # Looking for the opening marks alone is several times faster than trying the whole pattern everywhere.
    while opener := _OPENER.search(paragraph, at):
        if speech := _SPEECH.match(paragraph, opener.start()):
            size = len(speech[0])
            parts += [paragraph[done : speech.start()], _blank(size) if size > 1 else '"']
            at = done = speech.end()
        else:
            at = opener.end()
    return "".join([*parts, paragraph[done:]])


def without_running_speech(paragraphs: Sequence[str]) -> list[str]:
    """Blank the later paragraphs of each speech that has a mark only at its start and its end. Offsets are kept.

    What is blanked is put between plain double quotes, as `narration` does. A mark that nothing closes is taken for a
    typing slip, and hides no later paragraph.
    """
    result, index = list(paragraphs), 0
    while index < len(result):
        marks = _left_open(result[index])
        index += 1
        if marks and (end := _closing(marks, result[index : index + _LONGEST_SPEECH])):
            last, offset = index + end[0], end[1]
            result[index:last] = [_blank(len(paragraph)) for paragraph in result[index:last]]
            result[last] = _blank(offset) + result[last][offset:]
            index = last
    return result


def _blank(size: int) -> str:
    return f'"{" " * (size - 2)}"' if size > 1 else " " * size


def _left_open(paragraph: str) -> LazyPattern | None:
    """The marks of the speech that is still open at the paragraph's end, if one is."""
    for first, marks in _MARKS:
        if first not in paragraph:
            continue
        found = list(marks.finditer(paragraph))
        # A mark within another speech, such as the elision in “Go 'round”, opens nothing.
        if found and found[-1]["opens"] and narration(paragraph)[found[-1].start()] != " ":
            return marks
    return None


def _closing(marks: LazyPattern, following: Sequence[str]) -> tuple[int, int] | None:
    """The paragraph that has a closing mark to spare, and the offset after that mark."""
    for index, paragraph in enumerate(following):
        depth = 0
        for mark in marks.finditer(paragraph):
            depth += 1 if mark["opens"] else -1
            if depth < 0:
                return index, mark.end()
        if depth:
            break
    return None
