"""Italics and bold, which prose marks as Markdown does. No other markup means anything in it."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_inline.state_inline import Scanned, StateInline

from core.text.words import UNSPACED

_WIDE = re.compile(f"[{UNSPACED}\u3001-\u303f\uff00-\uffef\uac00-\ud7af]")
_MARK = re.compile(r"[*_]")
_ONLY_MARKS = re.compile(r"^[*_ ]+$", re.M)


class Run(NamedTuple):
    text: str
    italic: bool = False
    bold: bool = False


def read_runs(text: str) -> list[Run]:
    """A paragraph as pieces that each have one look."""
    if not _MARK.search(text):
        return merged([Run(text)])
    parser = _parser()
    state = _State(text, parser, {}, [])
    parser.inline.tokenize(state)
    for rule in parser.inline.ruler2.getRules(""):
        rule(state)
    runs, depth = [], {"em": 0, "strong": 0}
    for token in state.tokens:
        if token.nesting:
            depth[token.tag] += token.nesting
        else:
            runs.append(Run(token.content, depth["em"] > 0, depth["strong"] > 0))
    return merged(runs)


def write_runs(runs: Iterable[Run]) -> str:
    """The reverse of `read_runs`. An asterisk that is text gets a backslash only where it needs one."""
    runs = merged(runs)
    bare = write_marks(runs)
    is_safe = unmarked(bare) == "".join(run.text for run in runs) and not _ONLY_MARKS.search(bare)
    return bare if is_safe else write_escaped(runs)


def write_escaped(runs: Iterable[Run]) -> str:
    """With a backslash before every asterisk and underscore that is text, as any Markdown reader understands."""
    return write_marks([run._replace(text=_MARK.sub(r"\\\g<0>", run.text)) for run in runs])


def unmarked(text: str) -> str:
    return "".join(run.text for run in read_runs(text))


def merged(runs: Iterable[Run]) -> list[Run]:
    looks = groupby((run for run in runs if run.text), key=lambda run: (run.italic, run.bold))
    return [Run("".join(run.text for run in group), *look) for look, group in looks]


def write_marks(runs: Iterable[Run]) -> str:
    """With no backslashes. Marks hug the words, and the look that lasts longer is the outer one."""
    text = gap = ""
    opened: list[str] = []
    runs = [*merged(runs), Run("")]
    for place, run in enumerate(runs):
        wanted = _marks(run)
        while not set(opened) <= set(wanted):
            text += opened.pop()
        if words := run.text.strip():
            before, _, after = run.text.partition(words)
            new = sorted(set(wanted) - set(opened), key=lambda mark: -_end(runs, place, mark))
            text, gap = text + gap + before + "".join(new) + words, after
            opened += new
        else:
            gap += run.text
    return text + gap


def _marks(run: Run) -> list[str]:
    return ["*"] * run.italic + ["**"] * run.bold


def _end(runs: list[Run], start: int, mark: str) -> int:
    return next(place for place in range(start, len(runs)) if mark not in _marks(runs[place]))


class _State(StateInline):
    def scanDelims(self, start: int, canSplitWord: bool) -> Scanned:
        """Markdown's rule needs spaces that Chinese lacks, and takes the stars of f**k for bold."""
        found = super().scanDelims(start, canSplitWord)
        before, after = self.src[start - 1 : start] or " ", self.src[start + found.length :][:1] or " "
        if canSplitWord and _WIDE.search(before + after):
            return Scanned(not after.isspace(), not before.isspace(), found.length)
        if found.length > 1 and before.isalpha() and after.isalpha():
            return Scanned(False, False, found.length)
        return found


def _escaped_mark(state: StateInline, silent: bool) -> bool:
    if not state.src.startswith(("\\*", "\\_"), state.pos):
        return False
    if not silent:
        state.pending += state.src[state.pos + 1]
    state.pos += 2
    return True


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("zero").enable("emphasis")
    parser.inline.ruler.before("emphasis", "escaped_mark", _escaped_mark)
    return parser
