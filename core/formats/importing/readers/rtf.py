"""Read RTF into blocks. It is parsed here, because the RTF libraries drop italics and footnotes or ignore fonts.

RTF is nested `{groups}` of text and `\\control` words. A group inherits its parent's formatting, and its first control
word may send its text to another destination, such as a footnote or the table of fonts.
"""

import re
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, fields
from operator import attrgetter

from core.advice import advice
from core.errors import InputError
from core.formats.importing.blocks import Document
from core.formats.importing.left_out import HIDDEN_TEXT, STRUCK_TEXT, TRACKED_DELETIONS, LeftOut
from core.formats.importing.readers.docx_styles import heading_level
from core.formats.importing.readers.paragraphs import (
    Span,
    StyledParagraph,
    StyledText,
    TextStyle,
    list_label,
    styled_document,
    table_row,
)
from core.formats.importing.readers.rtf_syntax import (
    DOCUMENT_CHARSETS,
    FONT_CHARSETS,
    SYMBOLS,
    TOKEN,
    check_groups,
    check_rtf_size,
    code_page,
    end_of_group,
)
from core.formats.importing.readers.source_file import SourceFile
from core.text.decoding import decode_unicode
from core.text.paragraphs import one_line
from core.text.printable import printable

_ORNAMENT = re.compile("[\x80-\xff\uf020-\uf0ff]")
_CHARACTERS = {
    **dict.fromkeys(("tab", "emspace", "enspace", "qmspace", "nestcell"), " "),
    **{"line": "\n", "emdash": "—", "endash": "–", "bullet": "•", "zwj": "\u200d", "zwnj": "\u200c"},
    **{"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "~": "\xa0", "_": "-"},
}
_SKIPPED = {"colortbl", "pict", "sp", "shprslt", "nonshppict", "nonesttables", "xe", "tc", "txe", "pn", "fldinst"}
_SKIPPED |= {"ftnsep", "ftnsepc", "aftnsep", "aftnsepc", "listtable", "listoverridetable", "revtbl", "filetbl"}
_MARGINS = {f"{side}{pages}" for side in ("header", "footer") for pages in ("", "l", "r", "f")}
_UNDERLINES = {"ul", "ulw", "uld", "uldb", "ulth", "uldash", "ulwave"}
_SCRIPTS = {"loch", "hich", "dbch", "rtlch", "ltrch"}


def read_rtf(source: SourceFile) -> Document:
    """Read an RTF file."""
    return styled_document(parse_rtf(source.data, str(source.path), source.named_encoding), source.path)


def parse_rtf(data: bytes, name: str, encoding: str | None = None) -> StyledText:
    """Split RTF into paragraphs. `encoding` replaces the code page of the document and of its Western fonts."""
    source, is_unicode = data.decode("latin-1"), False
    if not data.isascii() or b"\0" in data:
        with suppress(ValueError):  # A text editor that saved the file may have made it Unicode.
            source, is_unicode = decode_unicode(data), True
    if source.strip() and not source.lstrip().startswith("{\\rtf"):
        raise InputError(f"{name} is damaged, or is not RTF. Export or download it again.")
    check_rtf_size(source, name)
    check_groups(source, name)
    return _Parser(name, encoding, is_unicode).parse(source)


@dataclass
class _Flow:
    """A destination for text, with the paragraph and the table row that are being gathered."""

    paragraphs: list[StyledParagraph] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)
    cells: list[list[StyledParagraph]] = field(default_factory=lambda: [[]])
    boxes: list[StyledParagraph] = field(default_factory=list)
    """Text boxes, which follow the paragraph that holds them."""
    new_page: bool = False
    has_unprinted: bool = False

    def end_row(self) -> None:
        self.paragraphs += table_row(self.cells)
        self.cells = [[]]


@dataclass(slots=True)
class _Group:
    """The state that a closing brace restores."""

    flow: _Flow
    destination: str = ""
    layout: StyledParagraph = field(default_factory=StyledParagraph)
    """The paragraph's formatting. It is shared with the outer groups, so it is copied before a change."""
    style: TextStyle = field(default_factory=TextStyle)
    font: int | None = None
    script_font: int | None = None
    """Word's font for the script in use, such as Chinese or Hebrew."""
    fallback_length: int = 1
    """How many characters follow each Unicode one, for programs that cannot show it."""
    hidden: bool = False
    deleted: bool = False
    struck: bool = False
    in_table: bool = False
    in_link: bool = False


_group_values = attrgetter(*(each.name for each in fields(_Group)))
"""For copying a group, which `copy` does much more slowly."""


class _Parser:
    """Reads the tokens in order, and sends each piece of text to its group's destination."""

    def __init__(self, name: str, encoding: str | None, is_unicode: bool) -> None:
        self._name, self._named_encoding, self._is_unicode = name, encoding, is_unicode
        self._result = StyledText()
        self._group = _Group(_Flow(self._result.body))
        self._outer: list[_Group] = []
        self._encoding = "cp1252"
        self._fonts: dict[int | None, str] = {}
        self._default_font: int | None = None
        self._styles: dict[str, tuple[str, int]] = {}
        self._bytes = bytearray()
        """Text that waits to be decoded, since a character may take two tokens."""
        self._high_surrogate = 0
        self._fallback = 0
        self._is_optional = False
        self._last_unprinted: tuple[str, str] | None = None
        self._unprinted: list[tuple[tuple[str, str], list[str]]] = []
        """Stretches of text that are left out, each with its name and reason."""

    def parse(self, source: str) -> StyledText:
        place = 0
        while token := TOKEN.match(source, place):
            place, kind = token.end(), token.lastgroup
            if kind == "text":
                self._add_raw(token[0], is_bytes=not self._is_unicode or token[0].isascii())
            elif kind == "hex":
                self._add_raw(bytes.fromhex(token[0].replace("\\'", "")).decode("latin-1"), is_bytes=True)
            elif kind == "symbol" and token[kind] in "\\{}":
                self._add_raw(token[kind], is_bytes=True)
            elif kind:
                self._decode()
                if kind == "brace":
                    self._open() if token[0] == "{" else self._close()
                elif token["word"] == "bin":
                    place += max(0, int(token["number"] or 0))
                elif not self._control(token["word"] or token["symbol"], token["number"]):
                    place = end_of_group(source, place)
        self._decode()
        self._finish(self._group)
        self._result.left_out = [LeftOut(*why, "".join(pieces)) for why, pieces in self._unprinted]
        return self._result

    def _open(self) -> None:
        self._outer.append(self._group)
        self._group, self._fallback, self._is_optional = _Group(*_group_values(self._group)), 0, False
        if self._group.destination == "stylesheet":
            self._divert("style")
            self._group.layout = StyledParagraph(style="0")

    def _close(self) -> None:
        if not self._outer:
            return
        inner, self._group, self._fallback = self._group, self._outer.pop(), 0
        if inner.flow is self._group.flow:
            if not self._outer:
                self._finish(inner)
            return
        self._finish(inner)
        text = one_line(printable(" ".join(paragraph.text for paragraph in inner.flow.paragraphs)))
        match inner.destination:
            case "style":
                name = text.partition(";")[0].strip().lower()
                self._styles.setdefault(inner.layout.style, (name, inner.layout.level or heading_level(name)))
            case "title":
                self._result.title = text
            case "author":
                self._result.author = text
            case "listtext" | "pntext":
                self._group.flow.spans += list_label(text)

    def _finish(self, group: _Group) -> None:
        if any(text.strip() for text, _ in group.flow.spans) or group.flow.boxes:
            self._end_paragraph(group)
        group.flow.end_row()

    def _divert(self, destination: str, paragraphs: list[StyledParagraph] | None = None) -> None:
        group = self._group
        group.destination, group.flow = destination, _Flow([] if paragraphs is None else paragraphs)
        group.layout, group.in_table = StyledParagraph(), False
        if paragraphs is not self._result.notes:
            group.hidden = group.deleted = group.struck = False  # Word hides the mark of a comment.

    def _control(self, word: str, digits: str | None) -> bool:
        """Obey a control word or symbol. Return false if the rest of its group is to be passed over."""
        if word == "*":
            self._is_optional = True
            return True
        is_optional, self._is_optional = self._is_optional, False
        number = 1 if digits is None else int(digits)
        if word == "u":
            self._add_unicode(number % 0x10000 if number < 0x10000 else min(number, 0x10FFFF))
        elif self._fallback and word in _CHARACTERS:
            self._fallback -= 1
        elif word in _CHARACTERS:
            self._add(_CHARACTERS[word])
        elif word in _SKIPPED:
            return not self._outer
        elif not (
            self._set_character(word, number)
            or self._set_paragraph(word, number)
            or self._set_encoding(word, number)
            or self._set_destination(word)
        ):
            return not (is_optional and self._outer)
        return True

    def _set_character(self, word: str, number: int) -> bool:
        group = self._group
        if word == "plain":
            group.style, group.font, group.script_font = TextStyle(), None, None
            group.hidden = group.deleted = group.struck = False
        elif word == "i":
            group.style = group.style._replace(italic=bool(number))
        elif word == "b":
            group.style = group.style._replace(bold=bool(number))
        elif word == "fs":
            group.style = group.style._replace(size=number / 2)
        elif word in _UNDERLINES or word == "ulnone":
            group.style = group.style._replace(underlined=bool(number) and word != "ulnone" and not group.in_link)
        elif word == "f":
            group.font, group.script_font = number, None
        elif word == "af" or word in _SCRIPTS:
            group.script_font = number if word == "af" else None
        elif word == "v":
            group.hidden = bool(number)
        elif word in ("deleted", "mvf"):
            group.deleted = bool(number)
        elif word in ("strike", "striked"):
            group.struck = bool(number)
        elif word == "fldrslt":
            group.in_link, group.style = True, group.style._replace(underlined=False)
        else:
            return False
        return True

    def _set_paragraph(self, word: str, number: int) -> bool:
        group, flow = self._group, self._group.flow
        if word in ("par", "\n", "\r", "\r\n"):
            self._break_paragraph()
        elif word in ("page", "sect"):
            if flow.spans:
                self._end_paragraph(group)
            flow.new_page = True
        elif word == "cell":
            group.in_table = True
            self._end_paragraph(group)
            flow.cells.append([])
        elif word == "row":
            flow.end_row()
            group.in_table = False
        elif word == "pard":
            group.layout, group.in_table = StyledParagraph(), False
        elif word == "intbl":
            group.in_table = True
        elif word in ("s", "qc", "ql", "qr", "qj", "outlinelevel", "pagebb", "brdrb"):
            layout = group.layout = copy(group.layout)
            if word == "s":
                layout.style = str(number)
            elif word == "outlinelevel":
                layout.level = number + 1 if 0 <= number < 9 else 0
            elif word == "pagebb":
                layout.new_page = bool(number)
            elif word == "brdrb":
                layout.ruled = True
            else:
                layout.centred = word == "qc"
        else:
            return False
        return True

    def _set_encoding(self, word: str, number: int) -> bool:
        if word == "uc":
            self._group.fallback_length = max(0, number)
        elif word == "ansicpg" or word in DOCUMENT_CHARSETS:
            self._encoding = DOCUMENT_CHARSETS.get(word) or code_page(number)
        elif word == "deff":
            self._default_font = number
        elif word == "cpg":
            self._fonts[self._group.font] = code_page(number)
        elif word == "fcharset" and number in FONT_CHARSETS:
            self._fonts[self._group.font] = FONT_CHARSETS[number]
        else:
            return False
        return True

    def _set_destination(self, word: str) -> bool:
        result = self._result
        if word in ("fonttbl", "stylesheet", "info", "listtext", "pntext") or (
            word in ("title", "author") and self._group.destination == "info"
        ):
            self._divert(word)
        elif word in _MARGINS or word in ("footnote", "annotation"):
            self._divert(word, {"footnote": result.notes, "annotation": result.comments}.get(word, result.margins))
        elif word in ("shptxt", "dptxbxtext"):
            self._divert(word, self._group.flow.boxes)
        elif word == "upr":
            self._divert(word)  # The text comes twice, and the second time in Unicode.
        elif word == "ud" and len(self._outer) > 1 and self._group.destination == "upr":
            self._group.flow, self._group.destination = self._outer[-2].flow, self._outer[-2].destination
            self._outer[-1].flow, self._outer[-1].destination = self._group.flow, self._group.destination
        else:
            return word in ("shpinst", "do")
        return True

    def _break_paragraph(self) -> None:
        """A paragraph mark that is deleted or hidden joins two paragraphs."""
        self._fallback = 0
        if self._group.deleted or self._group.hidden:
            self._add("\n\n")
        else:
            self._end_paragraph(self._group)

    def _end_paragraph(self, group: _Group) -> None:
        flow, paragraph = group.flow, copy(group.layout)
        paragraph.style, level = self._styles.get(paragraph.style or "0", ("", 0))
        paragraph.spans, paragraph.level = flow.spans, paragraph.level or level
        paragraph.new_page = paragraph.new_page or flow.new_page
        if not group.in_table and any(flow.cells):
            flow.end_row()
        target = flow.cells[-1] if group.in_table else flow.paragraphs
        if paragraph.text.strip() or not (flow.has_unprinted or flow.boxes):
            target.append(paragraph)
        target += flow.boxes
        flow.spans, flow.boxes, flow.new_page, flow.has_unprinted = [], [], False, False
        self._last_unprinted = None

    def _add_raw(self, text: str, *, is_bytes: bool) -> None:
        text, self._fallback = text[self._fallback :], max(0, self._fallback - len(text))
        if is_bytes:
            self._bytes += text.encode("latin-1")
        else:
            self._decode()
            self._add(text)

    def _add_unicode(self, code: int) -> None:
        high, self._high_surrogate = self._high_surrogate, code if 0xD800 <= code < 0xDC00 else 0
        self._fallback = self._group.fallback_length
        if 0xDC00 <= code < 0xE000:
            self._add(chr(0x10000 + (high - 0xD800 << 10) + code - 0xDC00) if high else "\ufffd")
        elif code == 0x2029:
            self._end_paragraph(self._group)
        elif not self._high_surrogate:
            self._add("\n" if code == 0x2028 else "◆" if 0xF020 <= code <= 0xF0FF else chr(code))

    def _decode(self) -> None:
        if not self._bytes:
            return
        data, self._bytes, group = self._bytes, bytearray(), self._group
        if group.destination in ("fonttbl", "upr"):
            return
        font = next((font for font in (group.script_font, group.font) if font is not None), self._default_font)
        encoding = self._fonts.get(font, self._encoding)
        if self._named_encoding and encoding in ("cp1252", self._encoding):
            encoding = self._named_encoding
        try:
            self._add(_ORNAMENT.sub("◆", data.decode("latin-1")) if encoding == SYMBOLS else data.decode(encoding))
        except UnicodeError as error:
            if group.destination not in ("style", "stylesheet", "info", "title", "author", "listtext", "pntext"):
                raise InputError(
                    f"{self._name} has text that is not in the code page that it declares. Save it as DOCX, or "
                    + advice("name its encoding, as in --encoding windows-1251.", "choose its encoding.")
                ) from error

    def _add(self, text: str) -> None:
        group = self._group
        if not (group.deleted or group.hidden or group.struck):
            group.flow.spans.append((text, group.style))
            self._last_unprinted = None
            return
        why = TRACKED_DELETIONS if group.deleted else HIDDEN_TEXT if group.hidden else STRUCK_TEXT
        if self._last_unprinted != why:
            self._unprinted.append((why, []))
        self._unprinted[-1][1].append(text)
        self._last_unprinted, group.flow.has_unprinted = why, True
