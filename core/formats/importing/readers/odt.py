"""Read OpenDocument text into blocks. The XML is read directly, because odfpy mixes in comments and deletions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from core.errors import InputError
from core.formats.importing.blocks import Document, Role
from core.formats.importing.left_out import (
    HIDDEN_TEXT,
    PICTURE_TEXT,
    READING_AIDS,
    STRUCK_TEXT,
    TRACKED_DELETIONS,
    LeftOut,
)
from core.formats.importing.limits import MAX_ODT_TAGS, MAX_PARAGRAPHS
from core.formats.importing.readers.odt_styles import OdtStyles, small_number
from core.formats.importing.readers.paragraphs import (
    Span,
    StyledParagraph,
    StyledText,
    TextStyle,
    list_label,
    styled_document,
    table_row,
)
from core.formats.importing.readers.source_file import NotTextError, SourceFile
from core.formats.importing.readers.zip_and_xml import Element, attribute, parse_markup, text_of
from core.text.decoding import decode_unicode

_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
_UNSEEN = {"change-info", "note-citation", "binary-data", "forms", "number", "table-of-content-source"}
_SHAPES = {"frame", "custom-shape", "rect", "ellipse", "g", "caption", "line", "polygon", "circle", "path", "connector"}
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")


def read_odt(source: SourceFile) -> Document:
    """Read an ODT file, which is a zip of XML parts."""
    archive, manifest = source.archive, "META-INF/manifest.xml"
    if manifest in archive and b"encryption-data" in archive.read(manifest):
        raise InputError(f"{source.path} is locked with a password. Save a copy without one.")
    members = [*(name for name in ("meta.xml", "styles.xml") if name in archive), "content.xml"]
    try:
        texts = [decode_unicode(archive.read(member)) for member in members]
    except ValueError as error:
        raise archive.damaged("its text is not Unicode") from error
    return _read_parts(texts, source)


def read_flat_odt(source: SourceFile) -> Document:
    """Read a FODT file, which has all the parts in one piece of XML."""
    return _read_parts([source.text], source)


def _read_parts(texts: list[str], source: SourceFile) -> Document:
    if sum(text.count("<") for text in texts) > MAX_ODT_TAGS:
        raise InputError(f"{source.path} has more than the limit of {MAX_ODT_TAGS:,} tags. Save it as plain text.")
    parts = [parse_markup(text, str(source.path), is_html=False) for text in texts]
    body = parts[-1].find("body/text")
    if body is None:
        raise NotTextError(f"{source.path} is an OpenDocument file, but not a text document. Give an ODT file.")
    if sum(1 for part in parts for _ in part.iter("p", "h", "line-break")) > MAX_PARAGRAPHS:
        raise InputError(f"{source.path} has more than the limit of {MAX_PARAGRAPHS:,} paragraphs. Import it in parts.")
    if any(not text_of(section) for section in body.iterfind(".//section[section-source]")):
        raise InputError(f"{source.path} has chapters that are links to other files. Export it as one ODT file.")
    reader = _Reader(OdtStyles(parts))
    text = reader.result
    text.body = [*reader.paragraphs(body), *reader.unfinished()]
    for part in parts:
        for page in part.iterfind("master-styles/master-page"):
            text.margins += reader.paragraphs(page)
        if (meta := part.find("meta")) is not None:
            text.title = text_of(meta.find("title"))
            text.author = text_of(meta.find("initial-creator")) or text_of(meta.find("creator"))
    return styled_document(text, source.path)


@dataclass
class _OpenParagraph:
    """What a paragraph's content has given so far."""

    spans: list[Span] = field(default_factory=list)
    boxes: list[StyledParagraph] = field(default_factory=list)
    unprinted: list[tuple[tuple[str, str] | None, str]] = field(default_factory=list)
    """Each piece that is left out, with its name and reason. None stands where printed text comes between."""
    has_more: bool = False
    """It holds something that is not its text, so it is no blank line between scenes."""


class _Reader:
    """Turns the body into paragraphs, and collects the notes, comments, deletions and hidden text."""

    def __init__(self, styles: OdtStyles) -> None:
        self._styles = styles
        self._page_ended = False
        self._label = ""
        self._deletions: set[str] = set()
        self._open_deletions: set[str] = set()
        """A flat file leaves deleted text in its place, between two marks."""
        self._carried: list[Span] = []
        self.result = StyledText()

    def paragraphs(self, parent: Element, list_style: str = "", depth: int = 0) -> Iterator[StyledParagraph]:
        for child in parent:
            if child.tag in ("p", "h"):
                yield from self._paragraph(child, depth)
            elif child.tag == "tracked-changes":
                for deletion in child.iterfind("changed-region/deletion"):
                    self._leave_out(TRACKED_DELETIONS, self._words(deletion))
                self._deletions = {attribute(region, "id") for region in child if region.find("deletion") is not None}
            elif child.tag == "section" and attribute(child, "display") == "none":
                self._leave_out(HIDDEN_TEXT, self._words(child))
            elif child.tag in ("title", "desc") and parent.tag in _SHAPES:
                self._leave_out(PICTURE_TEXT, text_of(child))
            elif child.tag == "table-row":
                yield from table_row([list(self.paragraphs(cell)) for cell in child])
            elif child.tag == "table-of-content":
                for paragraph in self.paragraphs(child):
                    paragraph.role = Role.ASIDE
                    yield paragraph
            elif child.tag == "list":
                yield from self._list(child, attribute(child, "style-name", list_style), depth + 1)
            elif child.tag in ("annotation", "change-start", "change-end"):
                self._take_aside(child, _OpenParagraph())
            elif child.tag not in _UNSEEN:
                yield from self.paragraphs(child, list_style, depth)

    def unfinished(self) -> list[StyledParagraph]:
        """Return the start of a paragraph that a deletion left with no end."""
        spans, self._carried, self._open_deletions = self._carried, [], set()
        return [StyledParagraph(spans)] if spans else []

    def _leave_out(self, why: tuple[str, str], text: str) -> None:
        self.result.left_out.append(LeftOut(*why, text))

    def _words(self, parent: Element) -> str:
        return "\n\n".join(paragraph.text.strip() for paragraph in self.paragraphs(parent))

    def _list(self, items: Element, style: str, depth: int) -> Iterator[StyledParagraph]:
        if attribute(items, "continue-numbering") != "true" and not attribute(items, "continue-list"):
            self._styles.restart(style, depth)
        for item in items:
            is_numbered = item.tag == "list-item" and len(item) and item[0].tag != "list"
            self._label = self._styles.next_label(style, depth) if is_numbered else ""
            yield from self.paragraphs(item, style, depth)

    def _paragraph(self, element: Element, list_depth: int) -> Iterator[StyledParagraph]:
        style = self._styles.style("paragraph", attribute(element, "style-name"))
        get, level = style.properties.get, style.level
        label, self._label = self._label, ""
        if element.tag == "h":
            level = small_number(element, "outline-level", level or 1)
            if not list_depth and attribute(element, "is-list-header") != "true":
                label = self._styles.next_label(None, level)
        content, self._carried = _OpenParagraph(self._carried or list_label(label)), []
        self._gather(element, style.apply(TextStyle()), style.unprinted, content)
        for why, pieces in groupby(content.unprinted, key=lambda piece: piece[0]):
            if why:
                self._leave_out(why, "".join(text for _, text in pieces))
        if self._open_deletions and element.getnext() is not None:  # The paragraph's end is deleted too.
            self._carried = content.spans
            yield from content.boxes
            return
        new_page, self._page_ended = self._page_ended or get("break-before") == "page", get("break-after") == "page"
        ruled = get("border-bottom", "none") != "none"
        paragraph = StyledParagraph(content.spans, style.name, level, get("text-align") == "center", new_page, ruled)
        if paragraph.text.strip() or new_page or not (content.has_more or content.unprinted):
            yield paragraph
        yield from content.boxes

    def _gather(self, parent: Element, style: TextStyle, why: tuple[str, str] | None, content: _OpenParagraph) -> None:
        def add(text: str) -> None:
            if self._open_deletions or why:
                content.unprinted.append((TRACKED_DELETIONS if self._open_deletions else why, text))
            else:
                if content.unprinted and content.unprinted[-1][0]:
                    content.unprinted.append((None, ""))
                content.spans.append((text, style))

        if parent.text:
            add(_WHITE_SPACE.sub(" ", parent.text))
        for child in parent:
            if child.tag in _CHARACTERS:
                add(_CHARACTERS[str(child.tag)])
            elif child.tag == "span":
                own = self._styles.style("text", attribute(child, "style-name"))
                is_restored = why is STRUCK_TEXT and own.properties.get("text-line-through-style") == "none"
                self._gather(child, own.apply(style), own.unprinted or (None if is_restored else why), content)
            elif not self._take_aside(child, content) and child.tag not in _UNSEEN:
                start = len(content.spans)
                self._gather(child, style, why, content)
                if child.tag == "a":
                    content.spans[start:] = [(t, s._replace(underlined=False)) for t, s in content.spans[start:]]
            if child.tail:
                add(_WHITE_SPACE.sub(" ", child.tail))

    def _take_aside(self, element: Element, content: _OpenParagraph) -> bool:
        """Collect what stands inside a paragraph without being part of its sentence. Return false for anything else."""
        if element.tag == "note":
            self.result.notes += list(self.paragraphs(element))
        elif element.tag == "annotation":
            self.result.comments += list(self.paragraphs(element))
        elif element.tag in _SHAPES:
            if not (boxes := [box for box in self.paragraphs(element) if box.text.strip()]):
                return True  # A line or a picture on its own parts scenes, as a blank line does.
            content.boxes += boxes
        elif element.tag == "change-start":
            self._open_deletions |= {attribute(element, "change-id")} & self._deletions
        elif element.tag == "change-end":
            self._open_deletions.discard(attribute(element, "change-id"))
        elif element.tag == "ruby-text":
            self._leave_out(READING_AIDS, text_of(element))
        elif element.tag == "hidden-text" and attribute(element, "is-hidden") == "true":
            self._leave_out(HIDDEN_TEXT, attribute(element, "string-value") or text_of(element))
        elif element.tag != "change":
            return False
        content.has_more = True
        return True
