"""Word-level differences between two texts, paragraph by paragraph."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from difflib import SequenceMatcher
from itertools import groupby
from typing import Literal

from core.text.paragraphs import join_paragraphs, paragraphs, sentence_spans
from core.text.words import WORD

_TOKEN = re.compile(rf"(?:{WORD.pattern})(?:['’](?=[a-z])[a-z]+)?|\s+|.", re.DOTALL)
_STRAIGHT = str.maketrans("“”‘’", "\"\"''")
_MOST_TOKENS = 6_000
"""Matching is quadratic, so a changed stretch longer than this is compared by sentences."""


@dataclass(frozen=True)
class Piece:
    """A stretch of text that is the same in both versions, removed or added."""

    kind: Literal["same", "removed", "added"]
    text: str


@dataclass(frozen=True)
class Change:
    """A run of changed paragraphs. `paragraph` counts from 1 in the newer text."""

    paragraph: int
    pieces: list[Piece]


def diff_paragraphs(old: str, new: str) -> list[Change]:
    """Return each run of paragraphs that differs between two texts, with its word-level differences."""
    before, after = paragraphs(old), paragraphs(new)
    return [
        Change(c + 1, _pieces(join_paragraphs(before[a:b]), join_paragraphs(after[c:d])))
        for tag, a, b, c, d in SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
        if tag != "equal"
    ]


def diff_pieces(old: str, new: str) -> list[dict[str, str]]:
    """Return the pieces of all that differs between two short texts, as reports give them."""
    return [asdict(piece) for change in diff_paragraphs(old, new) for piece in change.pieces]


def keep_typing(old: str, new: str) -> str:
    """Return `new` with the quotation marks, spaces and line breaks of `old`, wherever only those differ."""
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    if max(len(before), len(after)) > _MOST_TOKENS:
        return new
    was, now = ([" " if each.isspace() else each.translate(_STRAIGHT) for each in side] for side in (before, after))
    codes = SequenceMatcher(str.isspace, was, now, autojunk=False).get_opcodes()
    return "".join(token for tag, a, b, c, d in codes for token in (before[a:b] if tag == "equal" else after[c:d]))


def _pieces(old: str, new: str) -> list[Piece]:
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    if max(len(before), len(after)) > _MOST_TOKENS:
        before, after = _by_sentence(old), _by_sentence(new)
    pieces = []
    for same, run in groupby(_stretches(before, after), key=lambda stretch: stretch[0]):
        _, removed, added = ("".join(map(str, column)) for column in zip(*run, strict=True))
        pieces += [Piece("same", added)] if same else [Piece("removed", removed), Piece("added", added)]
    return [piece for piece in pieces if piece.text]


def _stretches(before: Sequence[str], after: Sequence[str]) -> Iterator[tuple[bool, str, str]]:
    """Yield whether each stretch is unchanged, with its old and its new text.

    A space or a tiny word that two rewritten phrases share by chance counts as changed, so they read whole.
    """
    codes = SequenceMatcher(str.isspace, before, after, autojunk=False).get_opcodes()
    for index, (tag, a, b, c, d) in enumerate(codes):
        old, new = "".join(before[a:b]), "".join(after[c:d])
        by_chance = 0 < index < len(codes) - 1 and len(new.strip().encode()) <= 3 and "\n" not in new
        yield tag == "equal" and not by_chance, old, new


def _by_sentence(text: str) -> list[str]:
    starts = [0, *(start for start, _ in sentence_spans(text)[1:])]
    return [text[start:end] for start, end in zip(starts, [*starts[1:], len(text)], strict=True)]
