"""Put an author's comments back into a text whose prose was changed without them."""

import re
from bisect import bisect_right
from collections import Counter
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from core.text.comments import (
    comment_spans,
    front_matter_end,
    hidden_spans,
    needs_own_lines,
    unclosed_start,
    without_comments,
)

_BLOCK = re.compile(r"\S.*(?:\n[^\S\n]*\S.*)*")
_TOKEN = re.compile(r"[A-Za-z]+|.", re.DOTALL)
_STILL_ALIKE = 0.8
_MOST_TOKENS = 4000


class _Cut(NamedTuple):
    """What `without_comments` took out, and where in the prose."""

    place: int
    text: str


def restore_comments(old: str, new: str) -> str:
    """Return `new` with the front matter of `old`, and with each comment of `old` that it lacks.

    A comment keeps its place where the words around it stand. Otherwise it goes beside the paragraph that took the
    place of its own. The prose of `new` is not changed.
    """
    if not comment_spans(old):
        return new
    top, new_top = front_matter_end(old), front_matter_end(new)
    head = old[:top] or new[:new_top]
    (was, cuts), (prose, own) = _take_apart(old, top), _take_apart(new, new_top)
    present, missing = Counter(comment for cut in own for comment in _comments(cut.text)), []
    for cut in cuts:
        lacking = list((Counter(comments := _comments(cut.text)) - present).elements())
        present.subtract(Counter(comments) & present)
        if lacking:
            whole = len(lacking) == len(comments)
            missing.append(cut if whole else _Cut(cut.place, " ".join(lacking)))
    alignment = _Alignment(was, prose)
    placed = head + _put_together(prose, [*own, *map(alignment.move, missing)])
    if without_comments(placed).split() == prose.split():
        return placed
    # A stray mark in the new prose would pair with a comment's. Above the prose, none can.
    return head + "".join(f"{cut.text.strip()}\n\n" for cut in missing) + new[new_top:]


def restore_field_comments(old: str, new: str) -> str:
    """Return a story file's field with the comments of its old text, of which the last need not be closed."""
    start = unclosed_start(old)
    return " ".join(filter(None, (restore_comments(old[:start], new).strip(), old[start:].strip())))


def lacks_comments(new: str, old: str) -> bool:
    """Whether `old` has a comment or front matter that `new` has not."""
    return any(comment.strip() not in new for comment in _comments(old))


def _comments(text: str) -> list[str]:
    return [text[start:end] for start, end in comment_spans(text)]


def _take_apart(text: str, top: int) -> tuple[str, list[_Cut]]:
    cuts, taken = [], 0
    for start, end in hidden_spans(text):
        if start >= top:
            cuts.append(_Cut(start - taken, text[start:end]))
        taken += end - start
    return without_comments(text), cuts


def _put_together(prose: str, cuts: list[_Cut]) -> str:
    parts, done = [], 0
    for place, text in sorted(cuts, key=lambda cut: cut.place):
        parts += [prose[done:place], text]
        done = place
    return "".join([*parts, prose[done:]])


class _Alignment:
    """Pairs the paragraphs of a text with those of its changed form."""

    def __init__(self, old: str, new: str) -> None:
        self._old, self._new = old, new
        self._was, self._now = list(_BLOCK.finditer(old)), list(_BLOCK.finditer(new))
        self._starts = [block.start() for block in self._was]
        self._heirs, self._deleted = list[int](), set[int]()
        was, now = ([block[0] for block in side] for side in (self._was, self._now))
        for _, first, last, start, end in SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
            self._heirs += [start + n * (end - start) // (last - first) for n in range(last - first)]
            self._deleted.update(range(first, last) if start == end else ())

    def move(self, cut: _Cut) -> _Cut:
        """Return the cut at its place in the new text."""
        index = bisect_right(self._starts, cut.place) - 1
        if cut.place == 0 or not self._now:
            return _Cut(0, cut.text)
        if index < 0 or cut.place > self._was[index].end():
            return self._between(index + 1, cut)
        if index in self._deleted:
            return self._above(self._heirs[index], cut)
        was, now = self._was[index], self._now[self._heirs[index]]
        offset = _same_place(was[0], now[0], cut.place - was.start())
        if needs_own_lines(cut.text) and (offset is None or now[0][offset - 1 : offset] not in ("", "\n")):
            return self._above(self._heirs[index] + 1, cut)
        if offset is not None:
            return _Cut(now.start() + offset, cut.text)
        return _Cut(now.end(), f" {cut.text.strip()}")

    def _between(self, index: int, cut: _Cut) -> _Cut:
        """Place a comment that stood on lines of its own, above this old paragraph or below the last."""
        heir = self._heirs[index] if index < len(self._was) else len(self._now)
        was, now = _gap(self._old, self._was, index), _gap(self._new, self._now, heir)
        if self._old[was] == self._new[now]:
            return _Cut(now.start + cut.place - was.start, cut.text)
        return self._above(heir, cut)

    def _above(self, heir: int, cut: _Cut) -> _Cut:
        """Make a comment a paragraph of its own, above this new paragraph or below the last."""
        if heir == len(self._now):
            return _Cut(len(self._new), f"\n{cut.text.strip()}\n")
        return _Cut(self._new.rfind("\n", 0, self._now[heir].start()) + 1, f"{cut.text.strip()}\n\n")


def _gap(text: str, blocks: list[re.Match[str]], index: int) -> slice:
    return slice(blocks[index - 1].end() if index else 0, blocks[index].start() if index < len(blocks) else len(text))


def _same_place(old: str, new: str, offset: int) -> int | None:
    """Find an offset of a paragraph in its changed form, or return None if the words there are gone."""
    if old == new or not offset:
        return offset
    if offset == len(old):
        return len(new)
    was, now = _TOKEN.findall(old), _TOKEN.findall(new)
    if len(was) + len(now) > _MOST_TOKENS:
        return None
    matcher = SequenceMatcher(str.isspace, was, now, autojunk=False)
    before, after = ([0, *accumulate(map(len, tokens))] for tokens in (was, now))
    for first, start, size in matcher.get_matching_blocks() if matcher.ratio() >= _STILL_ALIKE else ():
        if size and before[first] <= offset <= before[first + size]:
            return after[start] + offset - before[first]
    return None
