"""Plain text and Markdown as blocks. Headings marked with # or underlined count in both."""

import re
from collections.abc import Iterator
from itertools import groupby

from core.formats.importing import markdown, remarks
from core.formats.importing.blocks import Block, Document, Role, cleaned, is_rule, scene_break
from core.formats.importing.emphasis import from_underscores
from core.formats.importing.labels import Kind, is_title_cased, is_title_like, read_label
from core.formats.importing.wrapping import Layout, join_lines, measure, single_spaced, unwrap
from core.text.paragraphs import is_finished

_LINE_ENDS = {"\f": "\n\n\n", "\v": "\n", "\x85": "\n", "\u2028": "\n", "\u2029": "\n\n"}
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_QUOTE_MARK = re.compile(r"\s*(?:> ?)+")
_BOLD_LINE = re.compile(r"\*\*[^*]+\*\*")


def read_plain(text: str, *, is_markdown: bool) -> Document:
    for character, plain in _LINE_ENDS.items():
        text = text.replace(character, plain)
    document, text = markdown.take_metadata(cleaned(text))
    notes, text = (remarks.from_markdown if is_markdown else remarks.from_text)(text)
    if is_markdown:
        text = _with_hard_breaks(markdown.without_tags(text))
    lines = single_spaced([line.rstrip() for line in text.split("\n")])
    layout = measure(lines)
    blanks = 0
    for filled, run in groupby(_fenced(lines) if is_markdown else lines, key=bool):
        if not filled:
            blanks = len(list(run))
            continue
        for place, block in enumerate(_blocks(list(run), layout, is_markdown)):
            block.text = from_underscores(block.text)
            if is_markdown:
                block.text = cleaned(markdown.unescaped(block.text)).strip()
            block.attached = place > 0 and layout.spaced
            below_space = place == 0 and blanks > 1 + layout.spaced
            block.prominent = (below_space and (not block.is_prose or is_title_cased(block.text[:120]))) or bool(
                _BOLD_LINE.fullmatch(block.text)
            )
            if block.text or block.role is Role.BREAK:
                document.blocks.append(block)
    document.blocks += notes
    if notes:
        document.notices.append("Comments and footnotes are in the back matter.")
    return document


def _with_hard_breaks(text: str) -> str:
    """Two spaces end a line on purpose, unless the editor left them on most lines."""
    if text.count("  \n") * 2 > text.count("\n") - text.count("\n\n"):
        return text
    return re.sub(r"  \n(?<=\S  \n)(?=[ >]*\S)", "\\\\\n", text)


def _fenced(lines: list[str]) -> Iterator[str]:
    """Fenced lines become a quotation with hard breaks, so that none is read as a heading."""
    closing = max((place for place, line in enumerate(lines) if line == "```"), default=-1)
    inside = False
    for place, line in enumerate(lines):
        if line.startswith("```") and (inside or place < closing):
            inside = not inside
            yield ""
        else:
            yield f"> {line}\\" if inside and line else line


def _blocks(lines: list[str], layout: Layout, is_markdown: bool) -> Iterator[Block]:
    """Take out the lines that stand alone, and unwrap what lies between them."""
    if is_markdown and all(line.lstrip().startswith(">") for line in lines):
        yield from _quotation(lines, layout)
        return
    start = place = 0
    while place < len(lines):
        block, taken = _standing_alone(lines, place, place == start, layout)
        if block:
            yield from _paragraphs(lines[start:place], layout, is_markdown)
            yield block
            start = place + taken
        place += taken
    yield from _paragraphs(lines[start:], layout, is_markdown)


def _standing_alone(lines: list[str], place: int, first: bool, layout: Layout) -> tuple[Block | None, int]:
    line = lines[place].strip()
    if not line[0].isalnum() or line[0] == "o":
        if is_rule(line.replace("\\", "")):
            return scene_break(), 1
        if heading := markdown.atx_heading(line):
            return heading, 1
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


def _paragraphs(lines: list[str], layout: Layout, is_markdown: bool) -> list[Block]:
    if not lines:
        return []
    if is_markdown and any(line.endswith("\\") for line in lines):
        return [Block(_broken(lines))]
    found = unwrap(lines, layout)
    by_sentence = is_markdown and layout.spaced and not layout.width and max(map(len, found)) < 200
    # Markdown may have one sentence to a line. Speech and lists on lines of their own are paragraphs even there.
    if by_sentence and not any(text[0] in '"“「-*|' or text[0].isdigit() for text in found[1:]):
        found = [join_lines(found)]
    return [Block(text) for text in found]


def _broken(lines: list[str]) -> str:
    """A paragraph whose line ends are marked with a backslash."""
    pieces = ("\n".join(lines) + "\n").split("\\\n")
    rows = ([line for line in piece.split("\n") if line.strip()] for piece in pieces)
    return "\n".join(join_lines(row) for row in rows if row)


def _quotation(lines: list[str], layout: Layout) -> Iterator[Block]:
    inner = (line[mark.end() :] if (mark := _QUOTE_MARK.match(line)) else line for line in lines)
    for filled, run in groupby(inner, key=lambda line: bool(line.strip())):
        if filled:
            for block in _paragraphs(list(run), layout, is_markdown=True):
                yield Block(block.text, Role.QUOTED)
