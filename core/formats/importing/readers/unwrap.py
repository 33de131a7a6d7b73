"""Join hard-wrapped lines into paragraphs, telling line ends that were meant from those at the margin."""

import re
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from core.formats.importing.detection.labels import read_label
from core.text.paragraphs import is_finished
from core.text.words import UNSPACED

_SAMPLE = 3_000
_WIDE = re.compile(f"[{UNSPACED}\u3000-\u303f\uff00-\uffef]")
_TIGHT_END = re.compile(r"(?:[^\s-]-{1,4}|\S[—–])$")
_OPENERS = "\"'“‘_*(>-— "
_LONGEST_VERSE = 70
_WIDEST_MARGIN = 140


@dataclass(frozen=True)
class Layout:
    """How a text is laid out in lines."""

    width: float
    """The usual length of a full line, or 0 where lines are not wrapped."""
    margin: int
    """The length that few full lines exceed."""
    spaced: bool
    """Whether blank lines part the paragraphs."""

    def is_full(self, line: str, following: str) -> bool:
        """Whether the margin explains the end of the line."""
        if not self.width:
            return _runs_on(line, following) and following.lstrip()[:1].islower()
        word = 2 if _WIDE.search(following, 0, 8) else len(following.lstrip().partition(" ")[0]) + 1
        return len(line) + word > (0.85 * self.width if self.spaced or not is_finished(line) else self.margin)


def measure_layout(lines: list[str]) -> Layout:
    """Measure the margin and paragraph spacing in the middle of the text, away from licences and contents."""
    start = max(0, (len(lines) - _SAMPLE) // 2)
    pairs = [pair for pair in pairwise(lines[start : start + _SAMPLE]) if pair[0]]
    lengths = sorted(len(line) for line, _ in pairs)
    cut = sorted(len(line) for line, following in pairs if _runs_on(line, following) and not read_label(line))
    width = median(cut) if len(cut) > max(1, 0.08 * len(pairs)) else 0
    if width and lengths[len(lengths) * 95 // 100] > 1.35 * width:
        width = 0
    ends = [not following for line, following in pairs if is_finished(line) and not 0 < 0.8 * width < len(line)]
    return Layout(width, cut[len(cut) * 9 // 10] if width else 0, sum(ends) >= 0.6 * len(ends))


def undo_double_spacing(lines: list[str]) -> list[str]:
    """Undo a blank line after every line, where it cuts most sentences in two."""
    start = max(0, (len(lines) - _SAMPLE) // 2)
    sample = lines[start : start + _SAMPLE]
    triples = [triple for triple in zip(sample, sample[1:], sample[2:], strict=False) if triple[0]]
    cut = sum(not gap and after.lstrip()[:1].islower() and _runs_on(line, after) for line, gap, after in triples)
    if cut < max(3, 0.25 * len(triples)):
        return lines
    return [line for before, line in pairwise(["", *lines]) if line or not before]


def unwrap(lines: list[str], layout: Layout) -> list[str]:
    """Join lines that have no blank line among them into paragraphs. Verse keeps its line ends."""
    if len(lines) == 1:
        return [lines[0].strip()]
    full = [layout.is_full(line, following) for line, following in pairwise(lines)]
    if _is_verse(lines, full, layout):
        return ["\n".join(line.strip() for line in lines)]
    indents = [len(line) - len(line.lstrip()) for line in lines]
    margin = min(indents)
    hanging = indents[0] == margin and margin not in indents[1:] and all(full)
    found, start = [], 0
    for place, (line, following) in enumerate(pairwise(lines), 1):
        runs_on = full[place - 1] and following.lstrip()[0].islower()
        indented = indents[place] > margin and not hanging and not runs_on
        if indented or not (full[place - 1] or (layout.width and _is_ragged(line, following, layout))):
            found.append(join_lines(lines[start:place]))
            start = place
    return [*found, join_lines(lines[start:])]


def join_lines(lines: list[str]) -> str:
    """Join lines with a space, except in Chinese and after a hyphen or a closed dash."""
    pieces = [lines[0].strip()]
    for line in lines[1:]:
        before, line = pieces[-1], line.strip()
        pieces += [line] if _is_tight(before, line) else [" ", line]
    return "".join(pieces)


def _is_tight(before: str, line: str) -> bool:
    if before[-1] in "-—–":
        is_suspended = before[-1] == "-" and before[-2:] != "--" and line.startswith(("and ", "or "))
        return not is_suspended and bool(_TIGHT_END.search(before[-6:]))
    return not (before[-1].isascii() and line[0].isascii()) and bool(_WIDE.search(before[-2:] + line[:2]))


def _runs_on(line: str, following: str) -> bool:
    if not 12 <= len(line) <= _WIDEST_MARGIN or not following or is_finished(line):
        return False
    if _WIDE.search(line[-3:]):
        return not following[0].isspace() or line[0].isspace()
    return len(line) >= 25 and following.lstrip()[0].islower()


def _is_ragged(line: str, following: str, layout: Layout) -> bool:
    """A line of a wrapped paragraph that an edit left short."""
    if following.lstrip()[0].islower():
        return True
    return layout.spaced and (len(line) > 0.6 * layout.width or line[-1].islower())


def _is_verse(lines: list[str], full: list[bool], layout: Layout) -> bool:
    if all(full) and not (len(lines) > 3 and all(line.lstrip(_OPENERS)[:1].isupper() for line in lines)):
        return False
    longest = max(len(line.strip()) for line in lines)
    if longest > (24 if _WIDE.search(lines[0]) else _LONGEST_VERSE):
        return False
    if not layout.spaced:
        return not any(full) and sum(not is_finished(line) for line in lines[:-1]) > len(lines) / 2
    lower = sum(line.lstrip(_OPENERS)[:1].islower() for line in lines)
    if _WIDE.search(lines[0]):
        return not any(full) and len({len(line.strip()) for line in lines}) == 1
    if all(map(is_finished, lines)):
        return False
    if lower and _is_narrow_column(lines, longest):
        return False
    return not lower or longest < 0.6 * layout.width or not any(full)


def _is_narrow_column(lines: list[str], longest: int) -> bool:
    """Prose wrapped at a margin of its own, as a quoted letter often is."""
    column = Layout(longest, longest, spaced=True)
    return longest > 35 and all(column.is_full(line.strip(), following) for line, following in pairwise(lines))
