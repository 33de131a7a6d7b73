"""Merge two edits of one text, paragraph by paragraph."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from core.text.words import folded_words

Side = Literal["mine", "theirs", "both"]

_AFTER_BLANK_LINES = re.compile(r"(?<=\n\n)(?=[^\S\n]*\S)")
_BLANK_LINE = re.compile(r"\n[^\S\n]+(?=\n)")
_PARAGRAPHS_SEARCHED = 30


@dataclass(frozen=True)
class Clash:
    """Paragraphs that both sides changed, in different ways. `paragraph` counts from 1 in the merged text."""

    paragraph: int
    mine: str
    theirs: str


@dataclass(frozen=True)
class MergedText:
    """Both sides' changes in one text. Where there are `clashes`, it has the side that was preferred."""

    text: str
    clashes: list[Clash]


@dataclass(frozen=True)
class _Paragraph:
    text: str
    gap: str = field(compare=False)


class _Edit(NamedTuple):
    """One side's paragraphs in place of `base[start:end]`."""

    start: int
    end: int
    is_mine: bool
    paragraphs: Sequence[_Paragraph]


def merge_paragraphs(base: str, mine: str, theirs: str, prefer: Side = "mine") -> MergedText:
    """Apply to `base` what both `mine` and `theirs` changed in it. Only changes to the same paragraph clash.

    New paragraphs that both put in one place are all kept, theirs first, unless they are variants of each other or
    there was no text before.
    """
    if base in (mine, theirs) or mine == theirs:
        return MergedText(theirs if base == mine else mine, [])
    old, typed = _split(base), _split(mine)
    edits = sorted([*_edits(old, typed, is_mine=True), *_edits(old, _split(theirs), is_mine=False)], key=_place)
    for at, first, size in SequenceMatcher(None, old, typed, autojunk=False).get_matching_blocks():
        old[at : at + size] = typed[first : first + size]  # With the spaces that were typed after them.
    merged, clashes, done = list[_Paragraph](), list[Clash](), 0
    for group in _overlapping(edits):
        start, end = group[0].start, max(edit.end for edit in group)
        merged += old[done:start]
        done = end
        ours, others = (_apply(old, start, end, [e for e in group if e.is_mine == side]) for side in (True, False))
        if ours == old[start:end]:
            merged += others
        elif others in (ours, old[start:end]):
            merged += ours
        elif old and start == end and not _has_variants(ours, others):
            merged += _both(ours, others)
        else:
            clashes.append(Clash(len(merged) + 1, _join(ours), _join(others)))
            merged += {"mine": ours, "theirs": others, "both": _both(ours, others)}[prefer]
    return MergedText(_join([*merged, *old[done:]]) + mine[len(mine.rstrip()) :], clashes)


def _split(text: str) -> list[_Paragraph]:
    """Split a text at its blank lines, and keep each paragraph's indent and the gap after it."""
    blocks = (block for block in _AFTER_BLANK_LINES.split(_BLANK_LINE.sub("\n", text)) if block.strip())
    return [_Paragraph(block.rstrip(), block[len(block.rstrip()) :]) for block in blocks]


def _join(blocks: Sequence[_Paragraph]) -> str:
    gaps = (block.gap if "\n\n" in block.gap else block.gap.rstrip("\n") + "\n\n" for block in blocks)
    return "".join(block.text + gap for block, gap in zip(blocks, gaps, strict=True)).rstrip()


def _place(edit: _Edit) -> tuple[int, int]:
    return edit.start, edit.end


def _edits(old: Sequence[_Paragraph], new: Sequence[_Paragraph], *, is_mine: bool) -> Iterator[_Edit]:
    """Yield one side's changes. A reworded paragraph is a change of its own, so that its neighbours do not clash."""
    for tag, start, end, first, last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag == "equal":
            continue
        for at in range(start, end):
            scores = [_likeness(old[at], each) for each in new[first : min(last, first + _PARAGRAPHS_SEARCHED)]]
            if scores and max(scores) >= 0.5:
                found = first + scores.index(max(scores))
                if start < at or first < found:
                    yield _Edit(start, at, is_mine, new[first:found])
                yield _Edit(at, at + 1, is_mine, new[found : found + 1])
                start, first = at + 1, found + 1
        if start < end or first < last:
            yield _Edit(start, end, is_mine, new[first:last])


def _overlapping(edits: Sequence[_Edit]) -> list[list[_Edit]]:
    """Group sorted edits that share a paragraph, or that insert at one place."""
    groups, end = list[list[_Edit]](), 0
    for edit in edits:
        if groups and (edit.start < end or _place(edit) == _place(groups[-1][-1])):
            groups[-1].append(edit)
        else:
            groups.append([edit])
        end = max(end, edit.end)
    return groups


def _apply(old: Sequence[_Paragraph], start: int, end: int, edits: Sequence[_Edit]) -> list[_Paragraph]:
    result = list[_Paragraph]()
    for edit in edits:
        result += [*old[start : edit.start], *edit.paragraphs]
        start = edit.end
    return [*result, *old[start:end]]


def _both(mine: Sequence[_Paragraph], theirs: Sequence[_Paragraph]) -> list[_Paragraph]:
    """Return the paragraphs of both in their order, with those that they share once."""
    codes = SequenceMatcher(None, theirs, mine, autojunk=False).get_opcodes()
    return [each for tag, a, b, c, d in codes for each in (*(theirs[a:b] if tag != "equal" else ()), *mine[c:d])]


def _has_variants(mine: Sequence[_Paragraph], theirs: Sequence[_Paragraph]) -> bool:
    ours, others = ([each for each in a if each not in b] for a, b in ((mine, theirs), (theirs, mine)))
    return any(
        _likeness(one, other) > 0.7 for one in ours[:_PARAGRAPHS_SEARCHED] for other in others[:_PARAGRAPHS_SEARCHED]
    )


def _likeness(one: _Paragraph, other: _Paragraph) -> float:
    """The share of the shorter paragraph's words that the other has too."""
    ours, others = set(folded_words(one.text)), set(folded_words(other.text))
    return len(ours & others) / max(1, min(len(ours), len(others)))
