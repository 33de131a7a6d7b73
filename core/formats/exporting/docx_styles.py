"""Define the look of a DOCX, all in styles, so that an author can change it in one place."""

from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Inches, Pt
from docx.styles.style import ParagraphStyle

from core.formats.exporting.edition import Edition
from core.formats.importing.exported import BREAK_STYLE, MATTER_HEADING_STYLE, MATTER_STYLE, TITLE_PAGE_STYLE

VERSE = "Verse"

_FONT = "Times New Roman"
_EAST_ASIAN = {"zh-Hant": ("PMingLiU", "zh-TW"), "ja": ("MS Mincho", "ja-JP"), "ko": ("Batang", "ko-KR")}
_CENTRE = WD_ALIGN_PARAGRAPH.CENTER


def set_styles(document: Document, edition: Edition) -> None:
    """Set a document's fonts, language and paragraph styles for this edition."""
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
        _style(document, VERSE).paragraph_format.left_indent = Inches(1)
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
