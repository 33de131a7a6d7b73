"""Set markdown-it up for the little Markdown that `markup` reads. It is slow to import, and plain prose needs none."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline.state_inline import Scanned, StateInline
from markdown_it.token import Token

from core.text.words import UNSPACED

ESCAPED_MARKS = ("\\*", "\\_")
_WIDE = re.compile(f"[{UNSPACED}\u3001-\u303f\uff00-\uffef\uac00-\ud7af]")


def block_tokens(line: str) -> list[Token]:
    """Parse a line as a heading or a paragraph."""
    tokens: list[Token] = []
    _parser().block.parse(line, _parser(), {}, tokens)
    return tokens


def inline_tokens(text: str) -> list[Token]:
    """Parse a paragraph's emphasis."""
    parser = _parser()
    state = _State(text, parser, {}, [])
    parser.inline.tokenize(state)
    for rule in parser.inline.ruler2.getRules(""):
        rule(state)
    return state.tokens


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
    if not state.src.startswith(ESCAPED_MARKS, state.pos):
        return False
    if not silent:
        state.pending += state.src[state.pos + 1]
    state.pos += 2
    return True


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("zero").enable(["emphasis", "heading"])
    parser.inline.ruler.before("emphasis", "escaped_mark", _escaped_mark)
    return parser
