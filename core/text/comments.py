"""Find what an author keeps out of the book: comments, and the YAML front matter at the top of a file.

A comment is `<!-- so -->`, `%% so %%` or `{>> so <<}`, and may hold anything but its closing mark. Two more have lines
of their own: Markdown's `[//]: # (so)`, and Obsidian's callout, `> [!todo] so`. A backslash before an opening mark
makes it text.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from core.text.paragraphs import is_finished
from core.text.words import length

_CLOSING = {"<!--": "-->", "%%": "%%", "{>>": "<<}"}
_HTML_OPENING = re.compile("<!(?:--|-?[—–])")
_HTML_CLOSING = re.compile("-->|[—–]-?>")
"""An editor may have corrected the two hyphens to a dash."""
_TITLE = r".*?(?:\n(?![ \t]*$).*?){0,20}?"
_CALLOUT = r" {0,3}>[ \t]*\[![A-Za-z][A-Za-z0-9_-]*\].*"
_LINK_COMMENT = (
    rf""" {{0,3}}(?:\[[^\]\\\n]+\]:[ \t]*(?:#|<>)[ \t]*(?:(?:\({_TITLE}\)|"{_TITLE}"|'{_TITLE}')[ \t]*)?$"""
    r"|\[(?://|[Cc]omment)\]:[ \t]*(?:#|<>).*)"
)
_MARK = re.compile(rf"^[ \t]*%{{3,}}[ \t]*$|(?<!\\)({_HTML_OPENING.pattern}|%%|\{{>>)", re.MULTILINE)
"""A line of three or more per cent signs is an ornament, and matches without a mark."""
_OPENING = re.compile(rf"{_MARK.pattern}|^({_CALLOUT}(?:\n {{0,3}}>.*)*|{_LINK_COMMENT})", re.MULTILINE)
"""Also matches the whole of a comment that has lines of its own."""
_BEFORE_OWN_LINES = re.compile(rf"^(?={_CALLOUT}|{_LINK_COMMENT})", re.MULTILINE)
_FRONT_MATTER = re.compile(
    r"\s*+---[ \t]*\n(?:(?:#.*\n|[ \t]*\n)*+[^\s:][^:\n]*+:(?=\s).*\n(?:.*\n)*?)??(?:---|\.\.\.)[ \t]*(?:\n\s*\n|\n|\Z)"
)
_ESCAPED = re.compile(rf"\\(?={_HTML_OPENING.pattern}|%%|\{{>>)|^\\(?={_CALLOUT}|{_LINK_COMMENT})", re.MULTILINE)
_SPACES = re.compile(r"[ \t]*")
_REST_OF_LINE = re.compile(".*")
_BLANK_LINES = re.compile(r"(?:[ \t]*\n)*")
_NEEDS_NO_SPACE = frozenset(" \t\n.,;:!?…)]”’")


class Span(NamedTuple):
    start: int
    end: int


@dataclass(frozen=True)
class CommentDoubt:
    """A mark that may not do what the author meant. One that `is_unclosed` could only hide or leak what follows it."""

    line: int
    problem: str
    is_unclosed: bool = False
    hides_text: bool = False

    def at(self, path: str) -> str:
        return f"{path}, line {self.line}: {self.problem}"


def front_matter_end(text: str) -> int:
    """Return where a file's YAML front matter ends, or 0 if it has none."""
    return found.end() if (found := _FRONT_MATTER.match(text)) else 0


def comment_spans(text: str) -> list[Span]:
    """Find the front matter and each comment, with its marks. A mark that is never closed is text."""
    top = front_matter_end(text)
    return [Span(0, top)] * bool(top) + [Span(start, end) for _, start, end in _marks(text, top) if end]


def hidden_spans(text: str) -> list[Span]:
    """Find all that `without_comments` takes out: the comments, and the spaces and lines that only set them off."""
    spans, top = list[Span](), front_matter_end(text)
    for start, end in _runs(text, top):
        floor = spans[-1].end if spans else top
        left, right = floor + len(text[floor:start].rstrip(" \t")), _skip(_SPACES, text, end)
        if left and text[left - 1] != "\n":
            start = left if end == len(text) or text[end] in _NEEDS_NO_SPACE else start
        elif text[right : right + 1] not in ("", "\n"):
            end = right
        else:
            start, end = left, min(right + 1, len(text))
            above = spans[-1].start if spans and spans[-1].end == start else start
            if above == top or not text[text.rfind("\n", 0, above - 1) + 1 : above].strip():
                end = _skip(_BLANK_LINES, text, end)
        spans.append(Span(spans.pop().start if spans and spans[-1].end == start else start, end))
    return [Span(0, top)] * bool(top) + spans


def span_finder(text: str) -> Callable[[int, int], Span]:
    """Make the function that turns offsets in the text without comments into those of the whole.

    Comments at the edges of a span stay outside it.
    """
    hidden = hidden_spans(text)
    taken = [0, *accumulate(end - start for start, end in hidden)]
    cuts = [span.start - before for span, before in zip(hidden, taken, strict=False)]
    return lambda start, end: Span(start + taken[bisect_right(cuts, start)], end + taken[bisect_left(cuts, end)])


def without_comments(text: str) -> str:
    """Return the text as it would be if its comments and front matter had never been typed."""
    if not may_have_comments(text):
        return text
    edges = [0, *(edge for span in hidden_spans(text) for edge in span), len(text)]
    return "".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def may_have_comments(text: str) -> bool:
    """Tell at a glance whether a text, or JSON that holds texts, has what any comment or front matter needs."""
    return _may_have_marks(text) or "---" in text


def _may_have_marks(text: str) -> bool:
    # One character is found many times as fast as two.
    return any(mark[0] in text and mark in text for mark in ("<!", "%%", "{>>", "[!", "]:"))


def field_without_comments(text: str) -> str:
    """Return a story file's field, or a lore entry, without comments. One that is not closed ends with the field."""
    if not _OPENING.search(text) and not front_matter_end(text):
        return text
    return without_comments(text[: unclosed_start(text)]).strip()


def unclosed_start(text: str) -> int:
    """Return where a comment opens that is never closed, or the text's length if none does."""
    marks = _marks(text, front_matter_end(text))
    return next((start for mark, start, end in marks if not (end or _may_be_text(text, mark, start))), len(text))


def unclosed_comment(text: str) -> CommentDoubt | None:
    """Find the first comment that is never closed."""
    return next((doubt for doubt in comment_doubts(text) if doubt.is_unclosed), None)


def unescape_comment_marks(text: str) -> str:
    """Take the backslash from each mark that it made text of."""
    return _ESCAPED.sub("", text)


def escape_comment_marks(text: str) -> str:
    """Make text of every opening mark, for prose that only looks as if it had comments."""
    if not _may_have_marks(text):
        return text
    return _BEFORE_OWN_LINES.sub(r"\\", _MARK.sub(lambda found: "\\" + found[0] if found[1] else found[0], text))


def needs_own_lines(comment: str) -> bool:
    """Whether a comment is one only at the start of a line."""
    return comment.lstrip().startswith((">", "["))


def comment_doubts(text: str) -> Iterator[CommentDoubt]:
    """Yield each mark that is not closed, or that may be meant otherwise than it is read."""
    line, counted = 1, 0
    for mark, start, end in _marks(text, front_matter_end(text)):
        line, counted = line + text.count("\n", counted, start), start
        inside = text[start + len(mark) : end] if end and mark else ""
        if not end and _may_be_text(text, mark, start):
            yield CommentDoubt(line, "this %% has no partner, so it and what follows are read as part of the book.")
        elif not end:
            advice = f"Close it with {_CLOSING.get(mark, '-->')}, or type \\{mark} if it is part of the book."
            yield CommentDoubt(line, f"{mark} opens a comment that is never closed. {advice}", is_unclosed=True)
        elif "\n\n" in inside and mark == "%%" and not _is_fenced(inside[:-2]):
            yield _per_cent_doubt(line, inside[:-2], text[end : _skip(_REST_OF_LINE, text, end)])
        elif "\n\n" in inside and mark != "%%" and mark in inside:
            yield CommentDoubt(line, f"{_extent(line, inside)} It has a second {mark} in it.", hides_text=True)


def _per_cent_doubt(line: int, inside: str, after: str) -> CommentDoubt:
    """Word the doubt about two `%%` that are paragraphs apart. `after` is the rest of the second one's line."""
    extent = _extent(line, inside)
    if inside[-1].isspace() and length(after) and (is_finished(inside.strip()) or not is_finished(after.strip())):
        advice = "Each %% seems to open a note. Close each with %%, or write one long comment as <!-- so -->."
        return CommentDoubt(line, f"{extent} {advice}", is_unclosed=True, hides_text=True)
    is_alone = not inside.partition("\n")[0].strip()
    advice = "For a scene break, type * * *." if is_alone else "If some of it is story, close the note before that."
    return CommentDoubt(line, f"{extent} {advice}", hides_text=True)


def _extent(line: int, inside: str) -> str:
    last, words = line + inside.count("\n"), length(inside)
    return f"all from here to line {last} is read as a comment, and left out ({words:,} word{'s' * (words != 1)})."


def _marks(text: str, place: int) -> Iterator[tuple[str, int, int]]:
    """Yield each opening mark with the start and the end of its comment. The end is 0 if it is never closed.

    A comment of its own lines has no mark.
    """
    if not _may_have_marks(text):
        return
    spent = set[str]()
    while found := _OPENING.search(text, place):
        place = found.end()
        if found[2]:
            yield "", found.start(), place
        elif (mark := found[1]) and mark not in spent:
            if not (end := _comment_end(text, mark, place)):
                spent.add(mark)
            place = end or place
            yield mark, found.start(), end


def _comment_end(text: str, mark: str, place: int) -> int:
    """Return where the comment that this mark opened ends, or 0. A note may hold `—>` as an arrow, so `-->` leads."""
    if not mark.startswith("<"):
        return closing + len(_CLOSING[mark]) if (closing := text.find(_CLOSING[mark], place)) >= 0 else 0
    following = _HTML_OPENING.search(text, place)
    if (closing := text.find("-->", place, following.end() + 1 if following else len(text))) >= 0:
        return closing + len("-->")
    return found.end() if (found := _HTML_CLOSING.search(text, place)) else 0


def _runs(text: str, place: int) -> list[Span]:
    """Find the comments, joining those with only spaces between them."""
    runs = list[Span]()
    for _, start, end in _marks(text, place):
        if end:
            runs.append(Span(runs.pop().start if runs and _skip(_SPACES, text, runs[-1].end) == start else start, end))
    return runs


def _skip(pattern: re.Pattern[str], text: str, place: int) -> int:
    return found.end() if (found := pattern.match(text, place)) else place


def _may_be_text(text: str, mark: str, start: int) -> bool:
    """Whether a mark without a partner is an ornament on a line of its own, or a doubled per cent sign."""
    line = text[text.rfind("\n", 0, start) + 1 :].partition("\n")[0]
    return mark == "%%" and (line.strip() == mark or text[start - 1 : start].isdigit())


def _is_fenced(inside: str) -> bool:
    """Whether `%%` stands directly above and below this text, as no ornament does."""
    return inside[0] == inside[-1] == "\n" and "\n" not in (inside[1], inside[-2])
