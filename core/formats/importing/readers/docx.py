"""Read DOCX into blocks. The XML is read directly, because python-docx skips tracked insertions and text boxes."""

import posixpath
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from core.formats.importing import saga_export
from core.formats.importing.blocks import Block, Document, Role, notes_under_heading, scene_break
from core.formats.importing.detection.labels import Kind, heading_text, read_label
from core.formats.importing.readers.docx_styles import Formatting, Numbering, Styles
from core.formats.importing.readers.plain_text import parse_plain_text
from core.formats.importing.readers.rich_text import drop_empty_paragraphs, paragraph_blocks
from core.formats.importing.readers.source_file import SourceFile
from core.formats.importing.readers.unwrap import measure_layout
from core.formats.importing.readers.zip_and_xml import Element, attribute, text_of
from core.formats.markup import Run, write_runs
from core.text.printable import printable

_UNSEEN = {"del", "moveFrom", "Fallback", "pPr", "rPr", "rt"}
_CHARACTERS = {"tab": " ", "ptab": " ", "cr": "\n", "br": "\n", "noBreakHyphen": "-", "sym": "◆"}
_SAMPLE = 2_000
_PAGE_BREAK = "\f"


def read_docx(source: SourceFile) -> Document:
    """Read a DOCX file. Its notes, comments and hidden text are set aside for the back matter."""
    archive = source.archive
    main = "word/document.xml"
    if main not in archive:
        links = archive.tree("_rels/.rels").iter("Relationship")
        main = next(
            (link.get("Target", "") for link in links if link.get("Type", "").endswith("/officeDocument")), main
        )
    body = archive.tree(main.lstrip("/")).find("body")
    if body is None:
        raise archive.damaged("it holds no Word document")

    def part(name: str) -> Element | None:
        member = posixpath.normpath(posixpath.join(posixpath.dirname(main.lstrip("/")), name))
        return archive.tree(member) if member in archive else None

    styles = Styles(part("styles.xml"))
    reader: _Reader = _ExportReader(styles, Numbering(part("numbering.xml")), body)
    blocks = list(reader.blocks(body, Role.TEXT)) if styles.has(saga_export.MATTER_STYLE) else []
    if any(block.level for block in blocks):
        document = Document(blocks, is_exported=True)
    else:
        reader = _Reader(styles, Numbering(part("numbering.xml")), body)
        document = _unwrapped(list(reader.blocks(body, Role.TEXT)))
    if reader.titles and (document.is_exported or (len(reader.titles) == 1 and not read_label(reader.titles[0].text))):
        document.title = heading_text(reader.titles[0].text)
    else:
        for block in reader.titles:
            block.level = 1
    document.author = reader.author
    for name in ("footnotes", "endnotes", "comments"):
        root = part(f"{name}.xml")
        if notes := [block for block in ([] if root is None else reader.blocks(root, Role.ASIDE)) if block.text]:
            document.blocks += notes_under_heading(name.title(), notes)
            document.notices.append(f"The {name} are in the back matter.")
    if reader.hidden:
        document.blocks += notes_under_heading("Comments", reader.hidden)
        document.notices.append("Hidden text is in the back matter.")
    if next(body.iter("ins", "del", "moveTo"), None) is not None:
        document.notices.append("Tracked changes were read as accepted: insertions are in, and deletions are out.")
    if (properties := part("../docProps/core.xml")) is not None:
        document.properties = (text_of(properties.find("title")), text_of(properties.find("creator")))
    return document


def _unwrapped(blocks: list[Block]) -> Document:
    """Text pasted in with its hard wraps has a paragraph for each line, and is read as the text it was."""
    lines = ["* * *" if block.role is Role.BREAK else block.text for block in blocks]
    if measure_layout(lines).width > 40 and not any(block.level or block.role is Role.ASIDE for block in blocks):
        return parse_plain_text("\n".join(lines))
    return Document(drop_empty_paragraphs(blocks))


def _usual_size(body: Element, styles: Styles) -> int:
    """Return the commonest font size, in half points. Word's default is 11 or 12 points."""
    sizes: Counter[int] = Counter()
    for run in islice(body.iterfind(".//p/r"), _SAMPLE):
        style = attribute(run.find("../pPr/pStyle"), "val", "Normal")
        sizes[styles.formatting(style).changed_by(run.find("rPr")).size or 22] += len(run.findtext("t") or "")
    return max(sizes, key=lambda size: sizes[size], default=22)


class _Reader:
    """Turns paragraphs and tables into blocks, and collects the title, the author and hidden text."""

    def __init__(self, styles: Styles, numbering: Numbering, body: Element) -> None:
        self._styles, self._numbering = styles, numbering
        self._large = 1.25 * _usual_size(body, styles)
        # A manuscript in the typewriter's tradition underlines what is to be set in italics.
        self._underlines = not any(attribute(mark, "val") not in ("0", "false") for mark in body.iterfind(".//r/rPr/i"))
        self.hidden: list[Block] = []
        self._carried: list[tuple[str, Formatting]] = []
        self.titles: list[Block] = []
        self.author = ""

    def blocks(self, parent: Element, role: Role) -> Iterator[Block]:
        for child in parent:
            if child.tag == "p":
                yield from self._paragraph(child, role)
            elif child.tag == "tr" and len(child.findall("tc")) > 1:
                cells = (" ".join(block.text for block in self.blocks(cell, role)).strip() for cell in child)
                if row := " | ".join(filter(None, cells)):
                    yield Block(row, Role.QUOTED if role is Role.TEXT else role)
            elif child.tag not in _UNSEEN:
                yield from self.blocks(child, role)

    def _paragraph(self, paragraph: Element, role: Role) -> Iterator[Block]:
        properties = paragraph.find("pPr")
        formatting = self._styles.formatting(attribute(paragraph.find("pPr/pStyle"), "val")).changed_by(properties)
        boxes: list[Element] = []
        runs, self._carried = [*self._carried, *self._runs(paragraph, formatting, boxes)], []
        if hidden := "".join(text for text, run in runs if run.hidden).strip():
            self.hidden.append(Block(printable(hidden), Role.ASIDE))
        runs = [(text, run) for text, run in runs if not run.hidden]
        is_drop_cap = attribute(paragraph.find("pPr/framePr"), "dropCap", "none") != "none"
        if (is_drop_cap or paragraph.find("pPr/rPr/del") is not None) and paragraph.getnext() is not None:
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
        blocks = paragraph_blocks(pieces, Block("", role, level, prominent, new_page=new_page))
        if formatting.name == "title":
            self.titles += [block for block in blocks if block.text]
        elif formatting.name == "author":
            self.author = self.author or heading_text(blocks[0].text)
        return blocks

    def _runs(self, parent: Element, formatting: Formatting, boxes: list[Element]) -> Iterator[tuple[str, Formatting]]:
        for child in parent:
            tag = str(child.tag)
            if tag == "t":
                yield (child.text or "").replace("\n", " "), formatting
            elif tag in _CHARACTERS:
                yield _PAGE_BREAK if attribute(child, "type") == "page" else _CHARACTERS[tag], formatting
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
            italic=paragraph.italic != style.italic, bold=paragraph.bold or style.bold, size=paragraph.size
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
