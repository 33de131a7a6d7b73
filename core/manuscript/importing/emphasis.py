"""Italics, written as *asterisks*."""

import re
from collections.abc import Iterable
from itertools import groupby

from core.text.words import UNSPACED

_SPACED_LETTER = rf"[^\W{UNSPACED}]"
_INNER = r"([^\s_](?:[^_]*[^\s_])?)"
_BOLD = re.compile(rf"(?<!\w)__{_INNER}__(?!\w)")
# One end may be inside a word, as in _un_likely. Both ends inside would be a name_like_this.
_ITALIC = re.compile(rf"_(?<![_\\]_)(?:(?<!{_SPACED_LETTER}_){_INNER}_(?!_)|{_INNER}_(?!{_SPACED_LETTER}))")
_SPLIT_ITALIC = re.compile(r"\* \*(?<=[^\s*]\* \*)(?=[^\s*])")


def from_underscores(text: str) -> str:
    if "_" not in text:
        return text
    return _ITALIC.sub(lambda match: f"*{match[1] or match[2]}*", _BOLD.sub(r"**\1**", text))


def from_runs(runs: Iterable[tuple[str, bool]]) -> str:
    """Join pieces of text, each with whether it is italic. Spaces stay outside the asterisks."""
    pieces = []
    for italic, group in groupby((run for run in runs if run[0]), key=lambda run: run[1]):
        text = "".join(piece for piece, _ in group)
        pieces.append("\n".join(map(_starred, text.split("\n"))) if italic else text)
    return _SPLIT_ITALIC.sub(" ", "".join(pieces))


def _starred(line: str) -> str:
    inner = line.strip()
    return line.replace(inner, f"*{inner}*", 1) if any(map(str.isalnum, inner)) else line
