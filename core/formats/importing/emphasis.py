"""Italics, written as *asterisks*."""

import re

from core.text.words import UNSPACED

_SPACED_LETTER = rf"[^\W{UNSPACED}]"
_INNER = r"([^\s_](?:[^_]*[^\s_])?)"
_BOLD = re.compile(rf"(?<!\w)__{_INNER}__(?!\w)")
# One end may be inside a word, as in _un_likely. Both ends inside would be a name_like_this.
_ITALIC = re.compile(rf"_(?<![_\\]_)(?:(?<!{_SPACED_LETTER}_){_INNER}_(?!_)|{_INNER}_(?!{_SPACED_LETTER}))")


def from_underscores(text: str) -> str:
    if "_" not in text:
        return text
    return _ITALIC.sub(lambda match: f"*{match[1] or match[2]}*", _BOLD.sub(r"**\1**", text))
