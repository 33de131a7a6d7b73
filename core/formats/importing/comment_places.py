"""Carry an author's comments past chapter detection, and put them back where they stood.

A place is a count of the letters and digits before it, which unwrapping lines and removing marks do not change.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import accumulate, takewhile
from typing import NamedTuple

from core.formats.revision_marks import escape_marks
from core.story.chapter import render_chapter, split_chapter
from core.text.comments import needs_own_lines

_WORD = re.compile(r"[^\W_]+")
_GAP = re.compile(r"[\W_]*")
_SPACE = re.compile(r"\s|\Z")


class Comment(NamedTuple):
    """A comment and its place in a block or a chapter."""

    text: str
    """With its marks and the spaces that set it off. It ends with a line end if it had lines of its own."""
    letters: int
    gap: str
    """The stops, spaces and line ends between the last of those letters and the comment."""


def count_letters(text: str) -> int:
    """Count the letters and digits."""
    return sum(map(len, _WORD.findall(text)))


def join_comments(pieces: Iterable[tuple[str, Sequence[Comment]]]) -> tuple[Comment, ...]:
    """Given texts with their comments, return the comments with their places in the joined text."""
    pieces = list(pieces)
    if not any(comments for _, comments in pieces):
        return ()
    starts = accumulate((count_letters(text) for text, _ in pieces), initial=0)
    return tuple(
        comment._replace(letters=start + comment.letters)
        for start, (_, comments) in zip(starts, pieces, strict=False)
        for comment in comments
    )


def chapter_file(title: str, scenes: Sequence[str], comments: Sequence[Comment], header: str) -> str:
    """Make a chapter's file with its comments in place. Prose that only looks marked up is escaped."""
    plain = escape_marks(render_chapter(title, scenes))
    if not comments:
        return header + plain
    start = plain.index("\n")
    parts, done = [header], 0
    insertions = map(partial(_insertion, plain), _ends_of_letters(plain, start, comments), comments)
    for place, text in sorted(insertions, key=lambda insertion: insertion[0]):
        parts += [plain[done:place], text]
        done = place
    if split_chapter(placed := "".join([*parts, plain[done:]])) == split_chapter(plain):
        return placed
    return header + plain[:start] + "".join(f"\n\n{comment.text.strip()}" for comment in comments) + plain[start:]


def _ends_of_letters(text: str, start: int, comments: Sequence[Comment]) -> Iterator[int]:
    """Yield the offset that follows the last letter before each comment."""
    words, end, counted = _WORD.finditer(text, start), start, 0
    for comment in comments:
        while counted < comment.letters and (word := next(words, None)):
            end, counted = word.end(), counted + len(word[0])
        yield end - max(0, counted - comment.letters)


def _insertion(text: str, end: int, comment: Comment) -> tuple[int, str]:
    """Choose the point for a comment among the stops and spaces that start at `end`, and its form there."""
    gap = found[0] if (found := _GAP.match(text, end)) else ""
    words, is_last = comment.text.strip(), end + len(gap) == len(text)
    if not comment.text.endswith("\n") and "\n" not in comment.gap:
        if not comment.letters:
            return end, f" {words}"
        before = comment.gap.rstrip() if comment.text[0] in " \t" else comment.gap
        shared = takewhile(lambda pair: pair[0] == pair[1], zip(gap, before, strict=False))
        return end + len(list(shared)), comment.text
    if is_last:
        return len(text), f"\n{words}\n"
    if "\n\n" not in gap and needs_own_lines(words):
        return (below if (below := text.find("\n\n", end)) >= 0 else len(text) - 1), f"\n\n{words}"
    if "\n\n" not in gap:
        return end + (space.start() if (space := _SPACE.search(gap)) else 0), f" {words}" if " " in gap else words
    is_below_break = "* * *" in comment.gap or not comment.text.endswith("\n")
    place = end + 2 + (gap.rindex("\n\n") if is_below_break else gap.index("\n\n"))
    return place, f"{words}\n\n" if comment.text.endswith("\n") else comment.text
