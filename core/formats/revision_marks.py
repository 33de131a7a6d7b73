"""Accept the changes that are marked in Markdown, and take out its pictures, as is done with Word's.

The changes are CriticMarkup's and `~~struck text~~`. A backslash before an opening mark makes it text.
"""

import re
from typing import NamedTuple

from core.text.comments import escape_comment_marks, unescape_comment_marks
from core.text.lazy_pattern import LazyPattern

_MARKED = (
    r"(?<!\\)(?:\{--(?!-*\})(?P<deleted>(?:(?!\{--).)*?)--\}"
    r"|\{\+\+(?!\+)(?P<added>(?:(?!\{\+\+).)*?)\+\+\}"
    r"|\{==(?!=)(?P<highlighted>(?:(?!\{==).)*?)==\}"
    r"|\{~~(?P<old>(?:(?!\{~~|~>).)*+)~>(?P<new>(?:(?!\{~~).)*?)~~\}"
    # Tildes also draw out a word, as in "Hello~~", and make ornaments.
    r"|(?<![\w~{])~~(?![\s~]|(?:[^\w~]|[_oO0])*+~~)(?P<struck>(?:(?!~~|\n[ \t]*\n).)++)(?<!\s)~~(?!~)"
    r"|!\[(?P<description>[^\[\]]*+)\]\((?=data:image/|[^()\n]{0,500}(?:\.[A-Za-z]{3,4}\b|://))"
    r"(?P<address>(?:[^()\n]|\([^()\n]*+\))++)\))"
)
_MARK = re.compile(_MARKED, re.DOTALL)
_BEFORE_MARK = LazyPattern(f"(?={_MARKED})", re.DOTALL)
_ESCAPE = re.compile(r"\\(?=\{(?:--|\+\+|==|~~)|~~|!\[)")
_GONE = "\ufdd3"
"""Stands where something was taken out, until the spaces around it are mended."""
_EMPTY_LINK = re.compile(rf"\[{_GONE}\]\([^()\n]*\)")
_GAP = re.compile(
    rf"^{_GONE}[{_GONE} ]*+\n?| {_GONE}+(?=[\s.,;:!?…)\]”’]|\Z)|(?<=[“‘(\[]){_GONE}+ |{_GONE}+", re.MULTILINE
)
_MOST_NESTED = 3


class Accepted(NamedTuple):
    """A text with its changes accepted, and what that took out of it."""

    text: str
    deleted: list[str]
    struck: list[str]
    pictures: list[str]


def accept_revisions(text: str) -> Accepted:
    """Return the text as it reads with every change accepted, and without pictures."""
    deleted, struck, pictures = list[str](), list[str](), list[str]()

    def kept(found: re.Match[str]) -> str:
        if found["address"]:
            pictures.append(found["description"] if found["address"].startswith("data:") else found[0])
        elif words := found["struck"] or found["deleted"] or found["old"]:
            (struck if found["struck"] else deleted).append(words)
        return found["added"] or found["highlighted"] or found["new"] or _GONE

    for _ in range(_MOST_NESTED if _may_be_marked(text) else 0):
        text, count = _MARK.subn(kept, text)
        if not count:
            break
    if _GONE in text:
        text = _GAP.sub("", _EMPTY_LINK.sub(_GONE, text))
    return Accepted(text, deleted, struck, pictures)


def escape_marks(text: str) -> str:
    """Make text of all that an export would take for a comment, a change or a picture."""
    text = escape_comment_marks(text)
    return _BEFORE_MARK.sub(r"\\", text) if _may_be_marked(text) else text


def unescape_marks(text: str) -> str:
    """Take the backslash from each mark that it made text of."""
    return _ESCAPE.sub("", unescape_comment_marks(text))


def _may_be_marked(text: str) -> bool:
    return any(character in text for character in "{~[")
