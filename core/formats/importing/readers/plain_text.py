"""Read plain text into blocks. Headings marked with # or underlined count here too.

The Markdown reader uses the same steps for the lines that hold no Markdown structure.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from core.formats.importing.blocks import CHAPTER_SIZED, Block, Document, Role, clean_text, is_rule, scene_break
from core.formats.importing.detection.labels import Kind, is_title_cased, is_title_like, read_label
from core.formats.importing.left_out import PRIVATE
from core.formats.importing.readers.comments import take_google_docs_comments
from core.formats.importing.readers.outer_fence import without_outer_fence
from core.formats.importing.readers.source_file import SourceFile
from core.formats.importing.readers.text_limits import refuse_oversized
from core.formats.importing.readers.unwrap import Layout, join_lines, measure_layout, undo_double_spacing, unwrap
from core.formats.importing.saga_export import read_text_export
from core.formats.markup import read_heading, underscores_to_asterisks
from core.text.paragraphs import is_finished

_LINE_ENDS = {"\f": "\n\n\n", "\v": "\n", "\x85": "\n", "\u2028": "\n", "\u2029": "\n\n"}
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_BOLD_LINE = re.compile(r"\*\*[^*]+\*\*")
_UNSPACED_HEADING = re.compile(r"^#{1,6}(?=第|chapter)", re.I)
# Every line must look like YAML, since a story too may open with a rule and have another further on.
_HEADER = re.compile(r"\s*---\n((?:[\w-]+ ?:.*\n)(?:(?:[\w-]+ ?:|[ \t#-](?!--)).*\n|\n){0,200}?)(?:---|\.\.\.)[ \t]*\n")
_HEADER_FIELD = re.compile(r"^(title|author) ?:[ \t]*(?:\n[ \t]*- )?(.+)", re.I | re.M)


def read_plain_text(source: SourceFile) -> Document:
    """Read a plain text file."""
    refuse_oversized(source.text, source.path)
    return read_text_export(source.text) or parse_plain_text(without_outer_fence(source.text))


def parse_plain_text(text: str) -> Document:
    """Split plain text into blocks. Comments from Google Docs are left out."""
    document, text = split_header(text)
    comments, text = take_google_docs_comments(text)
    lines = split_lines(text)
    document.blocks += text_blocks(lines, measure_layout(lines), is_markdown=False)
    if comments:
        document.leave_out("Comments", PRIVATE, "\n".join(comments))
    return document


def split_header(text: str) -> tuple[Document, str]:
    """Return a document that holds only the text's YAML header, if it has one, and the cleaned text after that."""
    for character, plain in _LINE_ENDS.items():
        text = text.replace(character, plain)
    match = _HEADER.match(text := clean_text(text))
    if not match:
        return Document([]), text
    fields = {name.lower(): value.strip().strip("\"'") for name, value in _HEADER_FIELD.findall(match[1])}
    header = Block(match[1].strip(), Role.ASIDE)
    document = Document([header], fields.get("title", ""), fields.get("author", ""), header=f"{match[0].strip()}\n")
    return document, without_outer_fence(text[match.end() :])


def split_lines(text: str) -> list[str]:
    """Split a text into lines, without trailing spaces or double spacing."""
    return undo_double_spacing([line.rstrip() for line in text.split("\n")])


def text_blocks(lines: list[str], layout: Layout, *, is_markdown: bool) -> Iterator[Block]:
    """Yield the headings, scene breaks and unwrapped paragraphs of these lines."""
    blanks = 0
    for filled, run in groupby(lines, key=bool):
        if not filled:
            blanks = len(list(run))
            continue
        for place, block in enumerate(_run_blocks(list(run), layout, is_markdown)):
            block.text = underscores_to_asterisks(block.text)
            block.attached = place > 0 and layout.spaced
            below_space = place == 0 and blanks > 1 + layout.spaced
            is_set_off = below_space and (not block.is_prose or is_title_cased(block.text[:120]))
            block.prominent = is_set_off or bool(_BOLD_LINE.fullmatch(block.text))
            if block.text or block.role is Role.BREAK:
                yield block


def unwrap_paragraphs(lines: list[str], layout: Layout, is_markdown: bool) -> list[str]:
    """Join lines that have no blank line among them into paragraphs."""
    if not lines:
        return []
    if is_markdown and any(line.endswith("\\") for line in lines):
        return [_join_at_hard_breaks(lines)]
    found = unwrap(lines, layout)
    by_sentence = is_markdown and layout.spaced and not layout.width and max(map(len, found)) < 200
    # Markdown may have one sentence to a line. Speech and lists on lines of their own are paragraphs even there.
    if by_sentence and not any(text[0] in '"“「-*|' or text[0].isdigit() for text in found[1:]):
        found = [join_lines(found)]
    return found


def _run_blocks(lines: list[str], layout: Layout, is_markdown: bool) -> Iterator[Block]:
    """Take out the lines that stand alone, and unwrap what lies between them."""
    start = place = 0
    while place < len(lines):
        block, taken = _standing_alone(lines, place, place == start, layout)
        if block:
            yield from map(Block, unwrap_paragraphs(lines[start:place], layout, is_markdown))
            yield block
            start = place + taken
        place += taken
    yield from map(Block, unwrap_paragraphs(lines[start:], layout, is_markdown))


def _standing_alone(lines: list[str], place: int, first: bool, layout: Layout) -> tuple[Block | None, int]:
    line = lines[place].strip()
    if not line[0].isalnum() or line[0] == "o":
        if is_rule(line.replace("\\", "")):
            return scene_break(), 1
        is_marked = line[0] == "#" and len(line) < CHAPTER_SIZED
        if is_marked and (heading := read_heading(_UNSPACED_HEADING.sub(r"\g<0> ", line))):
            return Block(heading.text, level=heading.level), 1
    if len(lines) == 1:
        return None, 1
    following = lines[place + 1] if place + 1 < len(lines) else ""
    if first and _UNDERLINE.fullmatch(following) and (is_title_like(line) or is_title_cased(line) or read_label(line)):
        return Block(line, level=1 if following[0] == "=" else 2), 2
    if following and len(line) > 0.8 * layout.width > 0 and not (first and line[0] == "第"):
        return None, 1
    if not (first or is_finished(lines[place - 1]) or not layout.is_full(lines[place - 1], line)):
        return None, 1
    if (label := read_label(line)) and not following.lstrip()[:1].islower():
        # A sentence's last line can be "I." or "one.", and a line of verse anything.
        lone = label.kind not in (Kind.CHAPTER, Kind.PART) and layout.spaced and not first
        return (None if lone else Block(line.removesuffix("\\"))), 1
    if first and place and following and not following.lstrip()[0].islower() and _is_short_title(line, layout):
        return Block(line), 1
    return None, 1


def _is_short_title(line: str, layout: Layout) -> bool:
    return is_title_like(line) and len(line) < 0.6 * (layout.width or 100) and is_title_cased(line)


def _join_at_hard_breaks(lines: list[str]) -> str:
    """Join lines into one paragraph that keeps the line ends marked with a backslash."""
    pieces = ("\n".join(lines) + "\n").split("\\\n")
    rows = ([line for line in piece.split("\n") if line.strip()] for piece in pieces)
    return "\n".join(join_lines(row) for row in rows if row)
