"""Turn what was copied in a word processor or a web page into prose."""

from itertools import groupby
from typing import NamedTuple

from core.formats.importing.blocks import Role
from core.formats.importing.left_out import READING_AIDS, STRUCK_TEXT, merge_left_out
from core.formats.importing.readers.html import PASTED_COMMENTS, read_page
from core.formats.importing.readers.unwrap import measure_layout, unwrap
from core.formats.importing.readers.zip_and_xml import parse_markup
from core.story.chapter import SCENE_BREAK
from core.text.comments import comment_spans
from core.text.paragraphs import join_paragraphs
from core.text.printable import printable

_WORTH_TELLING = (STRUCK_TEXT, READING_AIDS, PASTED_COMMENTS)


class PastedProse(NamedTuple):
    """The text to insert, and a sentence for each kind of visible text that it lacks."""

    text: str
    notices: list[str]


def read_paste(html: str, plain: str) -> PastedProse:
    """Read the two forms of a paste. The HTML has the emphasis, and only the plain text the space at its ends."""
    page = (
        read_page(parse_markup(f"<html><body>{html}", "The paste", is_html=True), {}, is_paste=True) if html else None
    )
    blocks = [SCENE_BREAK if block.role is Role.BREAK else block.text for block in page.blocks] if page else []
    left_out = merge_left_out(page.left_out) if page and any(blocks) else ()
    notices = [
        f"Not pasted: {each.what.lower()}, since {each.reason}."
        for each in left_out
        if (each.what, each.reason) in _WORTH_TELLING
    ]
    plain = printable(plain.replace("\r\n", "\n").replace("\r", "\n").replace("\u2029", "\n").replace("\v", "\n"))
    text = join_paragraphs(blocks) or _plain_prose(plain)
    before, _, after = plain.partition(plain.strip()) if plain.strip() else ("", "", plain * (not text))
    before, after = ("\n\n" if "\n" in edge else " " * bool(edge) for edge in (before, after))
    if text.startswith(SCENE_BREAK):
        before = "\n\n"
    return PastedProse(before + text + ("\n\n" if text.endswith(SCENE_BREAK) else after), notices)


def _plain_prose(text: str) -> str:
    """Part paragraphs with blank lines. Text with comments is a chapter's already, and is left as it is."""
    if comment_spans(text):
        return text.strip()
    lines = [line.rstrip() for line in text.split("\n")]
    layout = measure_layout(lines)
    return join_paragraphs(
        paragraph for filled, run in groupby(lines, key=bool) if filled for paragraph in unwrap(list(run), layout)
    )
