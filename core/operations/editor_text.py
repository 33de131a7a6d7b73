"""Read the text that an editor holds, which need not be saved. No book is opened."""

from core.errors import InputError
from core.formats.chapter_layout import ChapterLayout
from core.formats.importing.paste import PastedProse, read_paste

MAX_EDITED = 2_000_000
"""Characters, which is a long novel in one chapter."""


def lay_out(text: str) -> ChapterLayout:
    """Find the parts of a chapter's text."""
    _require_editable(text)
    return ChapterLayout(text)


def paste(html: str, plain: str) -> PastedProse:
    """Turn a paste into prose, with its italics, bold and paragraphs."""
    _require_editable(plain)
    return read_paste(html, plain)


def _require_editable(text: str) -> None:
    if len(text) > MAX_EDITED:
        raise InputError(f"The editor takes at most {MAX_EDITED:,} characters in a chapter. Put the rest in another.")
