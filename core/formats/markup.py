"""Read and write the Markdown that a book's prose uses: italics, bold and `#` headings. Other markup is plain text."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from core.text.lazy_pattern import LazyPattern
from core.text.words import UNSPACED

_MARK = re.compile(r"[*_]")
_ONLY_MARKS = re.compile(r"^[*_ ]+$", re.M)
_SPACED_LETTER = rf"[^\W{UNSPACED}]"
_INNER = r"([^\s_](?:[^_]*[^\s_])?)"
_UNDERSCORE_BOLD = re.compile(rf"(?<!\w)__{_INNER}__(?!\w)")
# One end may be inside a word, as in _un_likely. Both ends inside would be a name_like_this.
_UNDERSCORE_ITALIC = LazyPattern(rf"_(?<![_\\]_)(?:(?<!{_SPACED_LETTER}_){_INNER}_(?!_)|{_INNER}_(?!{_SPACED_LETTER}))")


class Heading(NamedTuple):
    """A heading's depth, from 1, and its words as typed."""

    level: int
    text: str


class Run(NamedTuple):
    """A stretch of text that is italic, bold, both or neither throughout."""

    text: str
    italic: bool = False
    bold: bool = False


class Emphasis(NamedTuple):
    """Where italics or bold start and end, with the marks: one character at each end for italics, two for bold."""

    start: int
    end: int
    is_bold: bool

    @property
    def marks(self) -> tuple[range, range]:
        width = 1 + self.is_bold
        return range(self.start, self.start + width), range(self.end - width, self.end)


def read_heading(line: str) -> Heading | None:
    """Read a line such as `## Dawn`. Return None for any other, and for a heading with no words."""
    if not line.startswith("#"):
        return None
    from core.formats.markup_parser import block_tokens

    tokens = block_tokens(line)
    is_heading = tokens[0].type == "heading_open" and tokens[1].content
    return Heading(len(tokens[0].markup), tokens[1].content) if is_heading else None


def underscores_to_asterisks(text: str) -> str:
    """Rewrite `_italics_` and `__bold__` as plain text has them. Unlike Markdown, it allows `_un_likely`."""
    if "_" not in text:
        return text
    return _UNDERSCORE_ITALIC.sub(lambda match: f"*{match[1] or match[2]}*", _UNDERSCORE_BOLD.sub(r"**\1**", text))


def read_runs(text: str) -> list[Run]:
    """Split a paragraph into runs by its emphasis marks."""
    if not _MARK.search(text):
        return merged([Run(text)])
    from core.formats.markup_parser import inline_tokens

    runs, depth = [], {"em": 0, "strong": 0}
    for token in inline_tokens(text):
        if token.nesting:
            depth[token.tag] += token.nesting
        else:
            runs.append(Run(token.content, depth["em"] > 0, depth["strong"] > 0))
    return merged(runs)


@lru_cache(maxsize=2_048)  # An editor asks about every paragraph after each change to one.
def find_emphasis(text: str) -> tuple[Emphasis, ...]:
    """Find what `read_runs` reads as italics and bold in a paragraph, in order of its start."""
    from core.formats.markup_parser import ESCAPED_MARKS, inline_tokens

    found, opened, place = list[Emphasis](), list[int](), 0
    for token in inline_tokens(text) if _MARK.search(text) else ():
        if token.nesting > 0:
            opened.append(place)
        elif token.nesting:
            found.append(Emphasis(opened.pop(), place + len(token.markup), token.tag == "strong"))
        place += len(token.markup) * abs(token.nesting)
        for _ in token.content:
            place += 1 + text.startswith(ESCAPED_MARKS, place)
    return tuple(sorted(found))


def write_runs(runs: Iterable[Run]) -> str:
    """Write runs as Markdown, the reverse of `read_runs`. A literal asterisk gets a backslash only if it needs one."""
    runs = merged(runs)
    bare = write_marks(runs)
    is_safe = unmarked(bare) == "".join(run.text for run in runs) and not _ONLY_MARKS.search(bare)
    return bare if is_safe else write_escaped(runs)


def write_escaped(runs: Iterable[Run]) -> str:
    """Write runs with a backslash before every literal asterisk and underscore, as any Markdown reader understands."""
    return write_marks([run._replace(text=_MARK.sub(r"\\\g<0>", run.text)) for run in runs])


def unmarked(text: str) -> str:
    """Return the text without its emphasis marks."""
    return "".join(run.text for run in read_runs(text))


def merged(runs: Iterable[Run]) -> list[Run]:
    """Join neighbouring runs that have the same emphasis, and drop empty ones."""
    looks = groupby((run for run in runs if run.text), key=lambda run: (run.italic, run.bold))
    return [Run("".join(run.text for run in group), *look) for look, group in looks]


def write_marks(runs: Iterable[Run]) -> str:
    """Write runs with no backslashes. Marks hug the words, and the emphasis that lasts longer is the outer one."""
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
