"""Read Markdown into blocks.

markdown-it finds the quotations, fenced text, footnotes, embedded pictures, tags and escapes. The other lines are
unwrapped as plain text is, because authors also write a paragraph to a line, or indent each. Lists, links, emphasis
and whatever only looks like markup stay as typed.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, fence
from markdown_it.token import Token
from markdown_it.utils import EnvType
from mdit_py_plugins.footnote import footnote_plugin

from core.formats.importing.blocks import Block, Document, Role, clean_text, notes_under_heading
from core.formats.importing.left_out import PICTURE_TEXT
from core.formats.importing.readers.comments import read_around_comments
from core.formats.importing.readers.outer_fence import without_outer_fence
from core.formats.importing.readers.plain_text import split_header, split_lines, text_blocks, unwrap_paragraphs
from core.formats.importing.readers.source_file import SourceFile
from core.formats.importing.readers.text_limits import refuse_oversized
from core.formats.importing.readers.unwrap import Layout, measure_layout
from core.formats.importing.saga_export import read_text_export
from core.formats.markup import underscores_to_asterisks

_HARD_BREAK = "\\\n"
_TAG_TEXT = {"em": "*", "i": "*", "br": _HARD_BREAK, "hr": "\n\n***\n\n"}
_TAG_TEXT |= dict.fromkeys(("p", "div", "center", "span", "a", "u", "b", "strong"), "")
# Every attribute of a real tag has a value. <a ship on the horizon> is prose, though it is valid HTML too.
_REAL_TAG = re.compile(r"""</?(\w+)(?:\s+[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'>]+))*\s*/?>""")
# Pandoc's attributes count only where it puts them: after a bracket, or at the end of a heading.
_ATTRIBUTES = r"""\{(?:-|[#.][^\W\d][\w:.-]*)(?: +(?:-|[#.][\w:.-]+|[\w-]+=(?:"[^"{}]*"|[^\s"{}]+)))*\}"""
_INLINE_ATTRIBUTES = re.compile(rf"(?:\[\]|(?<=[\])])){_ATTRIBUTES}")
_HEADING_ATTRIBUTES = re.compile(rf"{_ATTRIBUTES}$")
_DIV_OPENING = re.compile(rf":{{3,}} *(?:{_ATTRIBUTES}|[\w-]+)")
_DIV_CLOSING = re.compile(":{3,}")
_MAY_HOLD_MARKUP = re.compile(r"<|!\[|\[\^")
_MAX_NESTING = 20
_FENCE_LABELS = ("Words on the first line of a fenced block", "Markdown takes them for the block's label")


def read_markdown(source: SourceFile) -> Document:
    """Read a Markdown file. Its footnotes are set aside for the back matter."""
    refuse_oversized(source.text, source.path)
    return read_text_export(source.text) or read_around_comments(without_outer_fence(source.text), _parse)


def _parse(text: str) -> Document:
    document, text = split_header(text)
    lines = _without_pandoc_layout(split_lines(_mark_hard_breaks(document.accept_revisions(text))), document)
    reader = _Reader(lines, document)
    for block in reader.blocks():
        block.text = clean_text(_unescape(block.text)).strip()
        if block.text or block.role is Role.BREAK:
            document.blocks.append(block)
    if reader.footnotes:
        document.blocks += notes_under_heading(
            "Footnotes", [Block(note.strip(), Role.ASIDE) for note in reader.footnotes]
        )
        document.notices.append("The footnotes are in the back matter.")
    return document


class _Reader:
    """Turns the parser's tokens into blocks, and hands the lines between them to the plain-text reader."""

    def __init__(self, lines: list[str], document: Document) -> None:
        self._lines, self._document = lines, document
        self._layout: Layout = measure_layout(lines)
        self._env: EnvType = {"last_fence": max((at for at, line in enumerate(lines) if line == "```"), default=-1)}
        self.footnotes: list[str] = []

    def blocks(self) -> Iterator[Block]:
        done = 0
        for tokens in _top_level_groups(_parser().parse("\n".join(self._lines), self._env)):
            if tokens[0].map and (blocks := self._structure(tokens, *tokens[0].map)) is not None:
                yield from self._prose(self._lines[done : tokens[0].map[0]])
                yield from blocks
                done = tokens[0].map[1]
        yield from self._prose(self._lines[done:])

    def _structure(self, tokens: list[Token], start: int, end: int) -> list[Block] | None:
        """Return the blocks that take the place of these lines, or None to read the lines as prose."""
        texts = [token.content for token in tokens if token.content]
        match tokens[0].type:
            case "definition":
                return []
            case "fence":
                if tokens[0].info.strip():
                    self._document.leave_out(*_FENCE_LABELS, tokens[0].info)
                runs = groupby(tokens[0].content.split("\n"), key=bool)
                return [Block("\n".join(map(str.strip, run)), Role.QUOTED) for filled, run in runs if filled]
            case "footnote_reference_open" if all(token.level < _MAX_NESTING - 1 for token in tokens):
                self.footnotes.append(f"[{tokens[0].meta['label']}] " + "\n\n".join(texts))
                return []
            case "blockquote_open" if self._is_whole_quotation(tokens, start, end):
                runs = groupby(self._without_markup("\n\n".join(texts)).split("\n"), key=lambda row: bool(row.strip()))
                found = (unwrap_paragraphs(list(run), self._layout, True) for filled, run in runs if filled)
                return [Block(underscores_to_asterisks(text), Role.QUOTED) for each in found for text in each]
        return None

    def _is_whole_quotation(self, tokens: list[Token], start: int, end: int) -> bool:
        """With a paragraph to a line, Markdown would quote all that follows. And it drops what is nested too deep."""
        is_marked = all(line.lstrip().startswith(">") for line in self._lines[start:end])
        return is_marked and all(token.level < _MAX_NESTING - 1 for token in tokens)

    def _prose(self, lines: list[str]) -> Iterator[Block]:
        pieces = (self._without_markup("\n".join(run)) for _, run in groupby(lines, key=bool))
        rows = [row.rstrip() for piece in pieces for row in piece.split("\n")]
        for block in text_blocks(rows, self._layout, is_markdown=True):
            if block.level:
                block.text = _HEADING_ATTRIBUTES.sub("", block.text)
            yield block

    def _without_markup(self, text: str) -> str:
        """Take out tags, footnote marks and embedded pictures. Escapes stay, so that `\\#` starts no heading."""
        if "{" in text:
            text = _INLINE_ATTRIBUTES.sub("", text)
        if not _MAY_HOLD_MARKUP.search(text):
            return text
        pieces = [""]
        for token in _parser().inline.parse(text, _parser(), self._env, []):
            piece = _kept_text(token)
            if token.type == "image" and not piece and token.content:
                self._document.leave_out(*PICTURE_TEXT, token.content)
            pieces.append(piece.removeprefix("\n") if pieces[-1] == _HARD_BREAK else piece)
        return "".join(pieces)


def _top_level_groups(tokens: list[Token]) -> Iterator[list[Token]]:
    """Yield the tokens of each outermost element."""
    start = depth = 0
    for place, token in enumerate(tokens, 1):
        depth += token.nesting
        if not depth:
            yield tokens[start:place]
            start = place


def _kept_text(token: Token) -> str:
    match token.type:
        case "html_inline":
            tag = _REAL_TAG.fullmatch(token.content)
            return _TAG_TEXT.get(tag[1].lower(), token.content) if tag else token.content
        case "image":
            return "" if token.attrGet("src") else f"![{token.content}]()"
        case "text_special":
            return token.markup
        case "hardbreak":
            return _HARD_BREAK
    return token.content


def _unescape(text: str) -> str:
    """Resolve escapes and entities. An escaped asterisk stays escaped, as a chapter file needs it."""
    if "\\" not in text and "&" not in text:
        return text
    parser = _escape_parser()
    return "".join(
        _HARD_BREAK if token.type == "hardbreak" else token.markup if token.markup in ("\\*", "\\\\") else token.content
        for token in parser.inline.parse(text, parser, {}, [])
    )


def _mark_hard_breaks(text: str) -> str:
    """Turn two spaces at a line's end into a backslash, unless the editor left them on most lines."""
    if text.count("  \n") * 2 > text.count("\n") - text.count("\n\n"):
        return text
    return re.sub(r"  \n(?<=\S  \n)(?=[ >]*\S)", lambda _: _HARD_BREAK, text)


def _without_pandoc_layout(lines: list[str], document: Document) -> list[str]:
    """Blank out page breaks, and the fences of each div that is both opened and closed."""
    opened, blank = [], set()
    for place, line in enumerate(lines):
        if line == "\\newpage":
            blank.add(place)
        elif _DIV_OPENING.fullmatch(line):
            opened.append(place)
        elif opened and _DIV_CLOSING.fullmatch(line):
            if "{" not in lines[opened[-1]]:
                document.leave_out(*_FENCE_LABELS, lines[opened[-1]].lstrip(": "))
            blank |= {opened.pop(), place}
    return ["" if place in blank else line for place, line in enumerate(lines)]


def _closed_backtick_fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """In a novel, `~~~` is a scene break, and a fence that never closes must not swallow the rest of the book."""
    line = state.src[state.bMarks[start] : state.eMarks[start]]
    is_fence = line.startswith("```") and not line.startswith("````") and start < state.env["last_fence"]
    return is_fence and fence(state, start, end, silent)


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Accept only embedded pictures, so that `[System]: Warning` is prose and not a link's definition."""
        return url.startswith("data:image/")

    def normalizeLink(self, url: str) -> str:
        return url


@cache
def _parser() -> MarkdownIt:
    parser = _Parser("zero", {"html": True, "inline_definitions": True, "maxNesting": _MAX_NESTING})
    parser.enable(["blockquote", "fence", "heading", "reference", "escape", "html_inline", "image"])
    parser.use(footnote_plugin, inline=False, move_to_end=False).core.ruler.disable(["inline", "text_join"])
    parser.block.ruler.at("fence", _closed_backtick_fence, {"alt": ["paragraph", "reference", "blockquote"]})
    return parser


@cache
def _escape_parser() -> MarkdownIt:
    return MarkdownIt("zero").enable(["escape", "entity"])
