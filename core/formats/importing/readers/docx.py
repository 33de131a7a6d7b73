"""Read DOCX into blocks. The XML is read directly, because python-docx skips tracked insertions and text boxes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, islice

from core.formats.importing import saga_export
from core.formats.importing.blocks import Block, Document, Role, notes_under_heading, scene_break
from core.formats.importing.detection.labels import Kind, heading_text, is_surely, read_label
from core.formats.importing.left_out import (
    HIDDEN_TEXT,
    PAGE_MARGINS,
    PICTURE_TEXT,
    PRIVATE,
    READING_AIDS,
    STRUCK_TEXT,
    TRACKED_DELETIONS,
    LeftOut,
)
from core.formats.importing.readers.docx_parts import DocxParts
from core.formats.importing.readers.docx_styles import Formatting, Numbering, Styles
from core.formats.importing.readers.plain_text import parse_plain_text
from core.formats.importing.readers.rich_text import drop_empty_paragraphs, paragraph_blocks
from core.formats.importing.readers.source_file import SourceFile
from core.formats.importing.readers.unwrap import measure_layout
from core.formats.importing.readers.zip_and_xml import Element, attribute, text_of
from core.formats.markup import Run, write_runs
from core.text.paragraphs import join_paragraphs
from core.text.printable import printable

_UNSEEN = {"moveFrom", "pPr", "rPr"}
"""Text that was moved is in the document a second time, where it went."""
_LEFT_OUT = {"del": TRACKED_DELETIONS, "rt": READING_AIDS}
_OTHER_PARTS = {"comments": ("Comments", PRIVATE), "header": PAGE_MARGINS, "footer": PAGE_MARGINS}
_OTHER_PARTS |= dict.fromkeys(("diagramData", "chart"), ("Text in diagrams", PICTURE_TEXT[1]))
_INSERTED_FILE = "its format is not read inside DOCX. Open the document in Word and save it, which merges the file in"
_CHARACTERS = {"tab": " ", "ptab": " ", "cr": "\n", "br": "\n", "noBreakHyphen": "-", "sym": "◆"}
_SAMPLE = 2_000
_PAGE_BREAK = "\f"


def read_docx(source: SourceFile) -> Document:
    """Read a DOCX file. Its notes are set aside for the back matter, and what is not printed as story is left out."""
    parts = DocxParts(source.archive)
    body, styles, numbering = parts.body, Styles(parts.tree("styles")), parts.tree("numbering")
    reader: _Reader = _ExportReader(styles, Numbering(numbering), parts)
    blocks = list(reader.blocks(body, Role.TEXT)) if styles.has(saga_export.MATTER_STYLE) else []
    if any(block.level for block in blocks):
        document = Document(blocks, is_exported=True)
    else:
        reader = _Reader(styles, Numbering(numbering), parts)
        document = _unwrapped(list(reader.blocks(body, Role.TEXT)))
    if reader.titles and (document.is_exported or (len(reader.titles) == 1 and not read_label(reader.titles[0].text))):
        document.title = heading_text(reader.titles[0].text)
    else:
        for block in reader.titles:
            block.level = 1
    document.author = reader.author
    for name in ("footnotes", "endnotes"):
        if notes := [block for root in parts.trees(name) for block in reader.blocks(root, Role.ASIDE) if block.text]:
            document.blocks += notes_under_heading(name.title(), notes)
            document.notices.append(f"The {name} are in the back matter.")
    document.left_out += reader.left_out
    for kind, (what, reason) in _OTHER_PARTS.items():
        lines = (_all_text(paragraph) for root in parts.trees(kind) for paragraph in root.iter("p"))
        is_ours = document.is_exported and kind in ("header", "footer")
        if not is_ours and any(map(str.isalpha, text := join_paragraphs(lines))):
            document.leave_out(what, reason, text)
    if next(body.iter("ins", "del", "moveTo"), None) is not None:
        document.notices.append("Tracked changes were read as accepted: insertions are in, and deletions are out.")
    if (properties := parts.tree("core-properties", "../docProps/core.xml")) is not None:
        document.properties = (text_of(properties.find("title")), text_of(properties.find("creator")))
    return document


def _unwrapped(blocks: list[Block]) -> Document:
    """Text pasted in with its hard wraps has a paragraph for each line, and is read as the text it was."""
    lines = ["* * *" if block.role is Role.BREAK else block.text for block in blocks]
    if measure_layout(lines).width > 40 and not any(block.level or block.role is Role.ASIDE for block in blocks):
        return parse_plain_text("\n".join(lines))
    return Document(drop_empty_paragraphs(blocks))


def _all_text(element: Element) -> str:
    """Return the words in an element, those that are deleted too."""
    pieces = element.iter("t", "delText", "p", *_CHARACTERS)
    return "".join(piece.text or "" if piece.tag in ("t", "delText") else " " for piece in pieces).strip()


def _children(parent: Element) -> list[Element]:
    """Of content that is stored in several forms for different programs, take the first form that has text."""
    if parent.tag != "AlternateContent":
        return list(parent)
    return [form for form in parent if _all_text(form)][:1] or list(parent)[:1]


def _usual_size(body: Element, styles: Styles) -> int:
    """Return the commonest font size, in half points. Word's default is 11 or 12 points."""
    sizes: Counter[int] = Counter()
    for run in islice(body.iterfind(".//p/r"), _SAMPLE):
        style = attribute(run.find("../pPr/pStyle"), "val", "Normal")
        sizes[styles.formatting(style).changed_by(run.find("rPr")).size or 22] += len(run.findtext("t") or "")
    return max(sizes, key=lambda size: sizes[size], default=22)


class _Reader:
    """Turns paragraphs and tables into blocks, and collects the title, the author and what is left out."""

    def __init__(self, styles: Styles, numbering: Numbering, parts: DocxParts) -> None:
        self._styles, self._numbering, self._parts, body = styles, numbering, parts, parts.body
        self._framed = sum(len(table.findall("tr")) == 1 for table in body.iter("tbl"))
        self._large = 1.25 * _usual_size(body, styles)
        # A manuscript in the typewriter's tradition underlines what is to be set in italics.
        self._underlines = not any(attribute(mark, "val") not in ("0", "false") for mark in body.iterfind(".//r/rPr/i"))
        self.left_out: list[LeftOut] = []
        self._carried: list[tuple[str, Formatting]] = []
        self.titles: list[Block] = []
        self.author = ""

    def blocks(self, parent: Element, role: Role) -> Iterator[Block]:
        for child in _children(parent):
            if child.tag == "p":
                yield from self._paragraph(child, role)
            elif child.tag == "tr" and len(child.findall("tc")) > 1:
                yield from self._row(child, role, is_alone=len(parent) < 5 and len(parent.findall("tr")) == 1)
            elif child.tag == "altChunk":
                yield from self._inserted_file(attribute(child, "id"))
            elif child.tag == "del":
                self._leave_out(TRACKED_DELETIONS, _all_text(child))
            elif child.tag not in _UNSEEN:
                yield from self.blocks(child, role)

    def _leave_out(self, why: tuple[str, str], text: str) -> None:
        if text.strip():
            self.left_out.append(LeftOut(*why, text))

    def _row(self, row: Element, role: Role, *, is_alone: bool) -> Iterator[Block]:
        """Join a row's cells on one line, unless it only lays out a heading. `is_alone` if it is the only row."""
        cells = [blocks for cell in row if (blocks := [block for block in self.blocks(cell, role) if block.text])]
        if not cells:
            return
        blocks = [block for cell in cells for block in cell]
        is_styled = any(block.level for block in blocks)
        is_worded = is_surely(blocks[0].text, Kind.CHAPTER, Kind.PART, Kind.EXTRA)
        is_set_off = len(cells) == 1 or blocks[0].prominent or self._framed > 1
        if (is_styled and (is_alone or is_worded or len(cells) == 1)) or (is_worded and is_alone and is_set_off):
            for block in blocks[1:2]:
                block.attached = True
            yield from blocks
        else:
            text = " | ".join(" ".join(block.text for block in cell) for cell in cells)
            yield Block(text, Role.QUOTED if role is Role.TEXT else role)

    def _inserted_file(self, link: str) -> list[Block]:
        name, document = self._parts.inserted_file(link)
        self.left_out += document.left_out if document else [LeftOut(f"The inserted file {name}", _INSERTED_FILE)]
        return document.blocks if document else []

    def _paragraph(self, paragraph: Element, role: Role) -> Iterator[Block]:
        properties = paragraph.find("pPr")
        formatting = self._styles.formatting(attribute(paragraph.find("pPr/pStyle"), "val")).changed_by(properties)
        boxes: list[Element] = []
        runs, self._carried = [*self._carried, *self._runs(paragraph, formatting, boxes)], []
        for why, stretch in groupby(runs, lambda run: HIDDEN_TEXT if run[1].hidden else run[1].struck and STRUCK_TEXT):
            if why:
                self._leave_out(why, "".join(text for text, _ in stretch).replace(_PAGE_BREAK, " "))
        had_text = any(text.strip() for text, _ in runs)
        runs = [(text, run) for text, run in runs if not (run.hidden or run.struck)]
        if had_text and not (boxes or any(text.strip(" ") for text, _ in runs)):
            return  # As an empty paragraph, it would part two scenes.
        is_drop_cap = attribute(paragraph.find("pPr/framePr"), "dropCap", "none") != "none"
        is_joined = is_drop_cap or paragraph.find("pPr/rPr/del") is not None
        if is_joined and not boxes and next(paragraph.itersiblings("p"), None) is not None:
            self._carried = runs
            return
        pages: list[list[tuple[str, Formatting]]] = [[]]
        for run in runs:
            if run[0] == _PAGE_BREAK:
                pages.append([])
            else:
                pages[-1].append(run)
        filled = [page for page in pages if any(text.strip() for text, _ in page)]
        if not filled and (paragraph.find("pPr/pBdr") is not None or paragraph.find("r/pict/rect") is not None):
            yield scene_break()
        for place, page in enumerate(pages):
            label = self._numbering.next_label(formatting) if page is (filled or pages)[0] else ""
            yield from self._styled(page, label, formatting, role, formatting.new_page or place > 0)
        for box in boxes:
            yield from self.blocks(box, role)
        if paragraph.find("pPr/sectPr") is not None:
            yield Block("", new_page=attribute(paragraph.find("pPr/sectPr/type"), "val") != "continuous")

    def _styled(
        self, runs: list[tuple[str, Formatting]], label: str, formatting: Formatting, role: Role, new_page: bool
    ) -> list[Block]:
        pieces = [Run(text, run.italic or (run.underlined and self._underlines), run.bold) for text, run in runs]
        is_chapter = bool(label and (found := read_label(label)) and found.kind in (Kind.CHAPTER, Kind.PART))
        if label and (is_chapter or formatting.level or runs):
            pieces.insert(0, Run(f"{label} "))
        if formatting.name.startswith(("toc", "contents")):
            role = Role.ASIDE
        elif role is Role.TEXT and "quote" in formatting.name:
            role = Role.QUOTED
        prominent = formatting.centred or all(run.bold or run.size >= self._large for text, run in runs if text.strip())
        level = formatting.level if role is Role.TEXT and sum(len(text) for text, _ in runs) <= 300 else 0
        blocks = paragraph_blocks(pieces, Block("", role, level, prominent, new_page=new_page, style=formatting.name))
        if formatting.name == "title":
            self.titles += [block for block in blocks if block.text]
        elif formatting.name == "author":
            self.author = self.author or heading_text(blocks[0].text)
        return blocks

    def _runs(self, parent: Element, formatting: Formatting, boxes: list[Element]) -> Iterator[tuple[str, Formatting]]:
        for child in _children(parent):
            tag = str(child.tag)
            if tag == "t":
                yield (child.text or "").replace("\n", " "), formatting
            elif tag in _CHARACTERS:
                yield _PAGE_BREAK if attribute(child, "type") == "page" else _CHARACTERS[tag], formatting
            elif tag in _LEFT_OUT:
                self._leave_out(_LEFT_OUT[tag], _all_text(child))
            elif tag == "docPr":
                self._leave_out(PICTURE_TEXT, child.get("descr", ""))
            elif tag == "textpath":
                yield child.get("string", ""), formatting
            elif tag == "txbxContent":
                boxes.append(child)
            elif tag == "r":
                own = self._run_formatting(child.find("rPr"), formatting)
                yield from self._runs(
                    child, replace(own, underlined=False) if parent.tag == "hyperlink" else own, boxes
                )
            elif tag not in _UNSEEN:
                yield from self._runs(child, formatting, boxes)

    def _run_formatting(self, properties: Element | None, paragraph: Formatting) -> Formatting:
        if properties is None:
            return paragraph
        style = self._styles.formatting(attribute(properties.find("rStyle"), "val"))
        return Formatting(
            italic=paragraph.italic != style.italic,
            bold=paragraph.bold or style.bold,
            size=paragraph.size,
            hidden=paragraph.hidden or style.hidden,
            struck=paragraph.struck or style.struck,
        ).changed_by(properties)


class _ExportReader(_Reader):
    """Reads SAGA's own export by its styles. It may have been through an editor's hands since."""

    _in_matter = False

    def _styled(
        self, runs: list[tuple[str, Formatting]], label: str, formatting: Formatting, role: Role, new_page: bool
    ) -> list[Block]:
        pieces = (
            Run(printable(text), run.italic and not formatting.italic, run.bold and not formatting.bold)
            for text, run in runs
        )
        if not (text := write_runs(pieces).strip()):
            return []
        if formatting.name == "title":
            self.titles.append(Block("".join(text for text, _ in runs), Role.ASIDE))
            return self.titles[-1:]
        if formatting.name == saga_export.MATTER_HEADING_STYLE.lower():
            self._in_matter = True
            return [saga_export.matter_heading(text)]
        if formatting.level == 1 and role is Role.TEXT:
            self._in_matter = False
            return [saga_export.chapter_heading(text)]
        is_aside = formatting.name.startswith(
            (saga_export.MATTER_STYLE.lower(), saga_export.TITLE_PAGE_STYLE.lower(), "toc")
        )
        return [saga_export.paragraph(text, Role.ASIDE if is_aside or self._in_matter else role)]
