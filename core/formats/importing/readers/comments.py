"""Take the author's comments out of plain text and Markdown, before anything in them can pass for a heading."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import accumulate, islice, pairwise

from core.errors import InputError
from core.formats.importing.blocks import Block, Document, Role, is_rule
from core.formats.importing.comment_places import Comment, count_letters
from core.formats.importing.detection.labels import Kind, is_surely
from core.formats.importing.left_out import NOT_IN_A_CHAPTER
from core.formats.importing.limits import MAX_COMMENTS
from core.text.comments import comment_doubts, front_matter_end, hidden_spans

_LETTERED = re.compile(r"\[([a-z]{1,2})\]")
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
"""Unicode sets these aside for a program's own use."""
_STAND_IN = re.compile(rf"{_OPEN}(\d+){_CLOSE}")
_LAST_GAP = re.compile(r"[\W_]*")
_LONGEST_GAP = 100
_MOST_DOUBTS = 5


def read_around_comments(text: str, read: Callable[[str], Document]) -> Document:
    """Read a text as if it had no comments, and then give each comment to the block where it stood.

    This is not left to the Markdown parser, for which a comment that starts within a line ends at a blank line.
    """
    if sum(map(text.count, ("<!", "%%", "{>>", "[!", "]: #", "]: <>"))) > 2 * MAX_COMMENTS:
        raise InputError(f"The manuscript has more than the limit of {MAX_COMMENTS:,} comments. Remove some.")
    text, notices = _without_per_cent_ornaments(text.replace(_OPEN, "").replace(_CLOSE, ""))
    # What a YAML header is, the reader decides.
    text = _CLOSE * bool(front_matter_end(text)) + text
    edges = [0, *(edge for span in hidden_spans(text) for edge in span), len(text)]
    pieces = [text[start:end].removeprefix(_CLOSE) for start, end in pairwise(edges)]
    prose, comments = pieces[::2], pieces[1::2]
    document = read("".join(prose))
    document.notices += notices
    for doubt in islice(comment_doubts(text), _MOST_DOUBTS):
        unclosed = "a comment is opened and never closed, so its mark and what follows were kept as story."
        document.notices.append(
            f"Line {doubt.line}: {unclosed if doubt.is_unclosed and not doubt.hides_text else doubt.problem}"
        )
    for comment in comments:
        document.leave_out("Comments", NOT_IN_A_CHAPTER, comment.strip())
    if comments:
        marks = (each.replace(each.strip(), f"{_OPEN}{number}{_CLOSE}") for number, each in enumerate(comments))
        marked = read("".join(before + mark for before, mark in zip(prose, [*marks, ""], strict=True)))
        _give_to_blocks(document.blocks, _located(marked.blocks, comments))
    return document


def _located(blocks: list[Block], comments: list[str]) -> Iterator[Comment]:
    """Yield the comments with their places in the whole text, given blocks that have a stand-in for each."""
    text = "\n\n".join("* * *" if block.role is Role.BREAK else block.text for block in blocks)
    pieces, letters, gap = _STAND_IN.split(text), 0, "\n"
    for before, number in zip(pieces[::2], pieces[1::2], strict=False):
        letters += count_letters(before)
        ending = (gap + before)[: -_LONGEST_GAP - 1 : -1]
        gap = found[0][::-1] if (found := _LAST_GAP.match(ending)) else ""
        if int(number) < len(comments):
            yield Comment(comments[int(number)], letters, gap)


def _give_to_blocks(blocks: list[Block], comments: Iterator[Comment]) -> None:
    """A comment goes with the text before it, unless it opens a line of text or the file."""
    starts = list(accumulate((count_letters(block.text) for block in blocks), initial=0))
    top = int(bool(blocks) and blocks[0].role is Role.ASIDE)
    for comment in comments:
        opens_line = "\n" in comment.gap and not comment.text.endswith("\n")
        place = bisect_left(starts, comment.letters + (opens_line or comment.letters == starts[top])) - 1
        if blocks:
            place = min(max(place, 0), len(blocks) - 1)
            blocks[place].comments += (comment._replace(letters=comment.letters - starts[place]),)


def _without_per_cent_ornaments(text: str) -> tuple[str, list[str]]:
    """Turn the lines of `%%` that part scenes into ordinary breaks. A notice says how such lines were read."""
    if "%%" not in text:
        return text, []
    lines = [line.strip() for line in ["", *text.split("\n"), ""]]
    marks = sum(line.count("%%") for line in lines if not re.fullmatch("%{3,}", line))
    alone = [place for place, line in enumerate(lines) if line == "%%"]
    doubtful = [place for place in alone if not lines[place - 1] and not lines[place + 1]]
    if (marks - len(doubtful)) % 2:
        doubtful = alone if marks % 2 and len(alone) % 2 else []
    if len(doubtful) % 2 or (doubtful and not _enclose_comments(lines, doubtful, marks > len(doubtful))):
        rows = text.split("\n")
        for place in doubtful:
            rows[place - 1] = "* * *"
        advice = "If they enclose comments, write those as <!-- so --> and import again."
        return "\n".join(rows), [f'Lines that read "%%" were taken as scene breaks. {advice}']
    advice = "If they are scene breaks, write * * * in their place."
    return text, [f'What stands between lines that read "%%" was taken as a comment. {advice}'] * bool(alone)


def _enclose_comments(lines: list[str], places: list[int], has_other_comments: bool) -> bool:
    """They do if the text uses `%%` for comments or another ornament for breaks, or they stand where no break can."""
    filled = [place for place, line in enumerate(lines) if line]
    rows = ["# start", *(lines[place] for place in filled), "# end"]
    ranks = [bisect_left(filled, place) + 1 for place in places]
    pairs = list(zip(ranks[::2], ranks[1::2], strict=True))
    if any(_heads_chapter(rows[first + 1]) for first, _ in pairs):
        return False
    if has_other_comments or any(row != "%%" and not row.startswith("---") and is_rule(row) for row in rows):
        return True
    return all(
        any(row.startswith("#") or _heads_chapter(row) for row in (rows[first - 1], rows[last + 1]))
        for first, last in pairs
    )


def _heads_chapter(line: str) -> bool:
    return is_surely(line.lstrip("# "), Kind.CHAPTER)


def take_google_docs_comments(text: str) -> tuple[list[str], str]:
    """Return the comments that Google Docs lists after the last line, and the text without their [a] marks."""
    story, found, rest = text.rpartition("\n[a]")
    if not found or "[a]" not in story:
        return [], text
    lines = f"[a]{rest}".strip().split("\n")
    letters = {match[1] for line in lines if (match := _LETTERED.match(line))}
    if "" in lines or len(lines) > 4 * len(letters) or not letters <= set(_LETTERED.findall(story)):
        return [], text
    return lines, _LETTERED.sub(lambda match: "" if match[1] in letters else match[0], story)
