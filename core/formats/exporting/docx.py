"""Write DOCX. A novel is in standard manuscript format, and a story bible is set close, for looking things up."""

from datetime import UTC, datetime
from io import BytesIO

from docx import Document as new_document
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Inches, Mm, Pt
from docx.styles.style import ParagraphStyle
from docx.text.paragraph import Paragraph

from core.formats.exporting.edition import Edition, ParagraphKind, Section
from core.formats.importing.saga_export import BREAK_STYLE, MATTER_HEADING_STYLE, MATTER_STYLE, TITLE_PAGE_STYLE
from core.formats.markup import read_runs

_LONGEST_PROPERTY = 255
_LONGEST_RUNNING_TITLE = 40
_VERSE_STYLE = "Verse"
_FONT = "Times New Roman"
_EAST_ASIAN = {"zh-Hant": ("PMingLiU", "zh-TW"), "ja": ("MS Mincho", "ja-JP"), "ko": ("Batang", "ko-KR")}
_CENTRE = WD_ALIGN_PARAGRAPH.CENTER


def as_docx(edition: Edition) -> bytes:
    """Return the edition as a DOCX file."""
    document = new_document()
    _set_styles(document, edition)
    _set_pages(document, edition)
    writer = _Writer(document, edition)
    writer.title_page()
    for sections, is_matter in ((edition.front, True), (edition.chapters, False), (edition.back, True)):
        for section in sections:
            writer.section(section, is_matter)
    writer.close()
    properties = document.core_properties
    properties.title, properties.author = edition.title[:_LONGEST_PROPERTY], edition.author[:_LONGEST_PROPERTY]
    properties.comments = properties.last_modified_by = ""
    properties.created = properties.modified = datetime.now(UTC)
    output = BytesIO()
    document.save(output)
    return output.getvalue()


def _set_pages(document: Document, edition: Edition) -> None:
    """Set the page size, margins and running header. The title page has no header and is not counted."""
    pages = document.sections[0]
    pages.page_width, pages.page_height = (Inches(8.5), Inches(11)) if edition.code == "en" else (Mm(210), Mm(297))
    pages.left_margin = pages.right_margin = pages.top_margin = pages.bottom_margin = Inches(1)
    pages.different_first_page_header_footer = True
    pages.first_page_header.is_linked_to_previous = False
    pages._sectPr.xpath("w:pgMar")[0].addnext(OxmlElement("w:pgNumType", {qn("w:start"): "0"}))
    header = pages.header.paragraphs[0]
    header.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    header.add_run("".join(f"{part} / " for part in (_surname(edition.author), _running_title(edition.title)) if part))
    number = OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"})
    number.append(header.add_run("1")._r)
    header._p.append(number)


def _surname(author: str) -> str:
    names = [name for name in author.replace(",", " ").split() if name.rstrip(".") not in ("Jr", "Sr", "II", "III")]
    return names[-1][:_LONGEST_RUNNING_TITLE] if names else ""


def _running_title(title: str) -> str:
    if len(title) > _LONGEST_RUNNING_TITLE:
        title = title[:_LONGEST_RUNNING_TITLE].partition(":")[0].rsplit(" ", 1)[0]
    return title.upper()


def _word_count_line(edition: Edition) -> str:
    size = edition.length
    size = round(size, -3 if size >= 20_000 else -2 if size >= 1_000 else 0)
    return f"约 {size:,} 字" if edition.is_unspaced else f"about {size:,} word{'' if size == 1 else 's'}"


class _Writer:
    """Appends an edition's paragraphs to a document.

    python-docx searches the whole body to append a paragraph, and all styles to name one, so neither is used.
    """

    def __init__(self, document: Document, edition: Edition) -> None:
        self._edition = edition
        self._ids = {style.name: style.style_id for style in document.styles}
        self._body = document.element.body
        self._end = document.add_paragraph()

    def title_page(self) -> None:
        edition = self._edition
        if edition.is_novel:
            corner = self._add(TITLE_PAGE_STYLE)
            corner.alignment = WD_ALIGN_PARAGRAPH.RIGHT
            corner.add_run(_word_count_line(edition))
        self._add("Title").add_run(edition.title)
        for text in filter(None, (edition.subtitle, edition.byline)):
            self._add(TITLE_PAGE_STYLE).add_run(text)

    def section(self, section: Section, is_matter: bool) -> None:
        if section.title:
            heading = "\n".join(filter(None, (section.label, section.title)))
            added = self._add(MATTER_HEADING_STYLE if is_matter else "Heading 1", heading)
            if section is self._edition.chapters[0]:
                added.paragraph_format.page_break_before = True
        for place, paragraph in enumerate(section.paragraphs):
            if paragraph.kind is not ParagraphKind.TEXT:
                style = {
                    ParagraphKind.BREAK: BREAK_STYLE,
                    ParagraphKind.SUBHEADING: "Heading 2",
                    ParagraphKind.ITEM: "List Bullet",
                }
                self._add(style[paragraph.kind], paragraph.text or "#")
            elif section.title:
                is_verse = "\n" in paragraph.text and self._edition.is_novel
                self._add(MATTER_STYLE if is_matter else _VERSE_STYLE if is_verse else "Body Text", paragraph.text)
            else:
                layout = self._add(MATTER_STYLE, paragraph.text).paragraph_format
                layout.alignment, layout.first_line_indent = WD_ALIGN_PARAGRAPH.CENTER, Pt(0)
                layout.page_break_before, layout.space_before = not place, Inches(0 if place else 2)

    def close(self) -> None:
        self._body.remove(self._end._p)

    def _add(self, style: str, text: str = "") -> Paragraph:
        paragraph = self._end.insert_paragraph_before()
        paragraph._p.style = self._ids[style]
        for piece in read_runs(text):
            run = paragraph.add_run(piece.text)
            if piece.italic:
                run.italic = True
            if piece.bold:
                run.bold = True
        return paragraph


def _set_styles(document: Document, edition: Edition) -> None:
    """Set the document's look, all in styles, so that an author can change it in one place."""
    _set_defaults(document, edition)
    novel = edition.is_novel
    normal = _style(document, "Normal", None)
    normal.font.size = Pt(12 if novel else 11)
    normal.paragraph_format.line_spacing, normal.paragraph_format.space_after = 2 if novel else 1.1, Pt(0)
    normal.paragraph_format.widow_control = True
    body = _style(document, "Body Text")
    body.paragraph_format.first_line_indent = Pt(0 if not novel else 24 if edition.is_unspaced else 36)
    body.paragraph_format.space_after = Pt(0 if novel else 4)
    _style(document, "Header").paragraph_format.line_spacing = 1
    _style(document, TITLE_PAGE_STYLE).paragraph_format.alignment = _CENTRE
    title = _style(document, "Title")
    title.paragraph_format.alignment, title.paragraph_format.space_before = _CENTRE, Inches(3.25)
    title.font.size = Pt(16 if novel else 24)
    rule = _style(document, BREAK_STYLE).paragraph_format
    rule.alignment, rule.keep_with_next = _CENTRE, True
    heading = _heading(document, "Heading 1", 0, body)
    heading.paragraph_format.page_break_before = novel
    if novel:
        _style(document, _VERSE_STYLE).paragraph_format.left_indent = Inches(1)
        _style(document, MATTER_STYLE, "Body Text")
        _style(document, MATTER_HEADING_STYLE, "Heading 1")
        heading.paragraph_format.alignment = _CENTRE
        heading.paragraph_format.space_before, heading.paragraph_format.space_after = Inches(2), Pt(24)
    else:
        entry = _heading(document, "Heading 2", 1, body)
        heading.font.size, heading.font.bold, entry.font.size, entry.font.bold = Pt(18), True, Pt(13), True
        entry.paragraph_format.space_before, heading.paragraph_format.space_before = Pt(14), Pt(28)
        heading.paragraph_format.space_after = Pt(8)


def _set_defaults(document: Document, edition: Edition) -> None:
    """Set the default fonts and language in the XML.

    The template names its fonts through a theme, and python-docx has no setting for an East Asian one.
    """
    font, language = _EAST_ASIAN.get(edition.code, ("SimSun", "zh-CN"))
    fonts = {"ascii": _FONT, "hAnsi": _FONT, "cs": _FONT, "eastAsia": font}
    if edition.is_unspaced:
        fonts["hint"] = "eastAsia"  # Or else quotation marks and dashes are narrow.
    spaced = "en-US" if edition.is_unspaced or edition.code == "en" else edition.code
    defaults = document.styles.element.find(f"{qn('w:docDefaults')}/{qn('w:rPrDefault')}/{qn('w:rPr')}")
    for tag, values in (("w:rFonts", fonts), ("w:lang", {"val": spaced, "eastAsia": language})):
        settings = {qn(f"w:{name}"): value for name, value in values.items()}
        defaults.replace(defaults.find(qn(tag)), OxmlElement(tag, settings))
    for setting in document.settings.element.iter(qn("w:compatSetting")):
        if setting.get(qn("w:name")) == "compatibilityMode":
            setting.set(qn("w:val"), "15")
    for languages in document.settings.element.iter(qn("w:themeFontLang")):
        languages.set(qn("w:eastAsia"), language)


def _heading(document: Document, name: str, level: int, following: ParagraphStyle) -> ParagraphStyle:
    style = _style(document, name)
    style.paragraph_format.keep_with_next, style.next_paragraph_style = True, following
    style.element.get_or_add_pPr().append(OxmlElement("w:outlineLvl", {qn("w:val"): str(level)}))
    return style


def _style(document: Document, name: str, base: str | None = "Normal") -> ParagraphStyle:
    """Return a style cleared of its own formatting: the template's are blue, ruled and in other fonts."""
    styles = document.styles
    style: ParagraphStyle = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
    for part in style.element.xpath("w:pPr | w:rPr | w:link"):
        style.element.remove(part)
    style.base_style = styles[base] if base else None
    return style
