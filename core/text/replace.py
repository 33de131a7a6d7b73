"""Change parts of a text, and leave the rest as its author typed it."""

import re
from collections.abc import Iterable

from core.text.paragraphs import paragraph_spans, paragraphs

_INDENT = re.compile(r"\n\s*\n([^\S\n]*)(?=\S)")


def replace_in_order(text: str, changes: Iterable[tuple[str, str]]) -> str:
    """Replace each old part with its new text, searching on from the part before. A missing part is skipped."""
    parts, done = [], 0
    for old, new in changes:
        if (start := text.find(old, done)) >= 0:
            parts += [text[done:start], new]
            done = start + len(old)
    return "".join([*parts, text[done:]])


def replace_paragraphs(text: str, first: int, last: int, new: str) -> str:
    """Put `new` in place of the paragraphs `first` to `last`, counted from 1, indented as the text is."""
    spans, indents = paragraph_spans(text), _INDENT.findall(text)
    gap = "\n\n" + max(indents, key=indents.count, default="")
    return text[: spans[first - 1][0]] + gap.join(paragraphs(new)) + text[spans[last - 1][1] :]
