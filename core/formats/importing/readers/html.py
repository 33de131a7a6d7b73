"""Read HTML into blocks: a file of its own, or a page of an EPUB."""

import re
from dataclasses import dataclass, field, replace
from functools import cache, partial
from statistics import multimode

from core.formats.importing.blocks import LONGEST_TITLE, Block, Document, Role, is_rule, scene_break
from core.formats.importing.detection.labels import read_label
from core.formats.importing.left_out import HIDDEN_TEXT, PICTURE_TEXT, PRIVATE, READING_AIDS, STRUCK_TEXT, LeftOut
from core.formats.importing.readers.css import Spacing, class_styles, is_drawn, spacing_of
from core.formats.importing.readers.rich_text import drop_empty_paragraphs, paragraph_blocks
from core.formats.importing.readers.source_file import SourceFile
from core.formats.importing.readers.zip_and_xml import Element, MarkupBudget, attribute, parse_markup, text_of
from core.formats.markup import Run

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_QUOTING = {"blockquote", "li", "figure", "pre"}
_BLOCKS = {"p", "div", "section", "article", "header", "footer", "aside", "nav", "center", "hgroup", "main", "body"}
_BLOCKS |= {"ul", "ol", "dl", "dt", "dd", "table", "tr", "caption", "figcaption", "address", *_QUOTING, *_HEADINGS}
_CODE = {"head", "script", "style", "rp"}
_LEFT_OUT = {"rt": READING_AIDS, "svg": PICTURE_TEXT, "template": HIDDEN_TEXT} | dict.fromkeys(
    ("del", "s", "strike"), STRUCK_TEXT
)
_ITALIC_TAGS = {"em", "i", "cite"}
_MATTER = {"frontmatter", "backmatter", "cover", "titlepage", "halftitlepage", "toc", "landmarks", "copyright-page"}
_MATTER |= {"dedication", "acknowledgments", "colophon", "imprint", "foreword", "preface", "afterword", "appendix"}
_MATTER |= {"glossary", "index", "footnote", "footnotes", "endnote", "endnotes", "rearnote", "rearnotes"}
_MARKS = {"pagebreak", "noteref", "backlink"}
_STORY = {"chapter", "prologue", "epilogue"}
_BREAK_CLASS = re.compile(
    r"(?:scene|section|space|text)[-_]?break|\b(?:tb|asterism|ornament|dinkus|transition)\b", re.I
)
_VERSE_CLASS = re.compile(r"\b(?:stanza|line-block)\b")
_COMMENT = re.compile(r"<(?:style|script)\b[^<>]*+(?<!/)>.*?(?:</s|\Z)|<!--(.*?)(?:-->|\Z)", re.I | re.S)
_STRUCK = re.compile(r"text-decoration(?:-line)?\s*:[^;]*line-through")
_DISPLAY = re.compile(r"display\s*:\s*(\w+)")
_PAGE_MARKS = ("Page numbers and note marks", "they belong to one printing")
_WIDER_GAP = 0.75
"""In ems, over the usual space between paragraphs."""
_SPACE = re.compile(r"[ \t\r\n]+")
_WIDE_SPACE = re.compile(r"(?<=[\u3000-\u9fff\uff00-\uffef])\n[ \t]*(?=[\u3000-\u9fff\uff00-\uffef])")
_ITALIC = re.compile(r"(?<![\w-])font-style\s*:\s*(italic|oblique|normal)")
_WEIGHT = re.compile(r"(?<![\w-])font-weight\s*:\s*(?:(bold|[6-9]00)|\w)")
"""Word also writes `mso-bidi-font-style` and `mso-bidi-font-weight`, which are for other scripts."""
_KEEPS_LINES = re.compile(r"white-space(?:-collapse)?\s*:\s*(?:pre|break-spaces)")
_WORD_COMMENT = re.compile(r"mso-(?:element|special-character)\s*:\s*comment")
PASTED_COMMENTS = ("Comments", PRIVATE)
_OWN_LINE = re.compile(r"display\s*:\s*block")
_INITIAL = re.compile(r"[\"“‘']?[^\W\d]")
_PROMINENT = re.compile(r"text-align\s*:\s*center|font-weight\s*:\s*(?:bold|[6-9]00)")


@dataclass
class Page:
    """The blocks of one HTML page, and where its links can point."""

    blocks: list[Block] = field(default_factory=list)
    anchors: dict[str, int] = field(default_factory=dict)
    """For each id, the place of the block that it is in or before."""
    left_out: list[LeftOut] = field(default_factory=list)


@dataclass(frozen=True)
class _Context:
    role: Role = Role.TEXT
    level: int = 0
    italic: bool = False
    bold: bool = False
    prominent: bool = False
    preformatted: bool = False
    verse: bool = False
    style: str = ""
    inset: float = 0


def read_html(source: SourceFile) -> Document:
    """Read an HTML file."""
    return parse_html(source.text, str(source.path))


def parse_html(text: str, name: str, budget: MarkupBudget | None = None) -> Document:
    """Read a page that stands alone. `name` is what an error calls it."""
    root = parse_markup(text, name, is_html=True, budget=budget)
    page = read_page(root, {})
    properties = (text_of(root.find("head/title")), "")
    return Document(
        drop_empty_paragraphs(page.blocks), properties=properties, left_out=page.left_out + html_comments(text)
    )


def html_comments(text: str) -> list[LeftOut]:
    """Find the comments in a page's source, but for those that Word and style sheets use for code."""
    found = (match[1] for match in _COMMENT.finditer(text) if match[1])
    return [
        LeftOut("Comments", PRIVATE, words)
        for words in found
        if words.strip() and not words.startswith(("[if", "[endif"))
    ]


def read_page(root: Element, styles: dict[str, str], *, is_paste: bool = False) -> Page:
    """Read a parsed page. `styles` has the classes of the book's style sheets.

    A paste has no headings, and keeps all its bold. In a file, most bold from a style only dresses a heading.
    """
    inline = class_styles("".join(style.text or "" for style in root.iter("style")))
    reader = _Reader(styles | inline if inline else styles, is_paste)
    reader.read(root, _Context())
    reader.flush(_Context())
    reader.mark_gaps()
    return reader.page


class _Reader:
    def __init__(self, styles: dict[str, str], is_paste: bool) -> None:
        self._styles = styles
        self._is_paste = is_paste
        self._runs: list[Run] = []
        self._prominent = True
        self._spacing = cache(partial(spacing_of, styles=styles))
        self._above: dict[int, float] = {}
        self._below: dict[int, float] = {}
        self._insets: dict[int, float] = {}
        """These three are in ems, by the places of blocks."""
        self.page = Page()

    def read(self, element: Element, outer: _Context) -> None:
        tag, classes = str(element.tag).lower(), element.get("class", "")
        kinds = {
            kind.removeprefix("doc-") for kind in f"{attribute(element, 'type')} {element.get('role', '')}".split()
        }
        if tag in _CODE:
            return
        if why := self._why_left_out(element, tag, kinds):
            if words := " ".join(" ".join(element.itertext()).split()):
                self.page.left_out.append(LeftOut(*why, words))
            return
        is_block = (tag in _BLOCKS and not outer.verse) or tag == "hr"
        if is_block:
            self.flush(outer)
        for anchor in filter(None, (element.get("id"), element.get("name"))):
            self.page.anchors.setdefault(anchor, len(self.page.blocks))
        if tag == "hr" or (is_block and _BREAK_CLASS.search(classes)):
            self.page.blocks.append(scene_break())
        elif tag == "br":
            self._runs.append(Run("\n"))
        elif tag == "img":
            self._picture(element, outer)
        elif tag in ("td", "th") and element.getprevious() is not None:
            self._runs.append(Run(" | "))
        context = self._context(element, tag, kinds, outer)
        if context.level and not is_block and self._runs and _OWN_LINE.search(self._style(element)):
            self._runs.append(Run("" if self._runs[-1].text == "\n" else "\n"))
        count, omitted = len(self.page.blocks), len(self.page.left_out)
        spacing = self._spacing(tag, classes, element.get("style", "")) if is_block else Spacing()
        if is_block and (spacing.inset or classes != context.style):
            context = replace(context, inset=context.inset + spacing.inset, style=classes)
        self._add(element.text, context)
        for child in element:
            if isinstance(child.tag, str):
                self.read(child, context)
            self._add(child.tail, context)
        if is_block:
            self.flush(context)
            end = len(self.page.blocks)
            if count < end:
                self._above[count] = max(self._above.get(count, 0), spacing.above)
                self._below[end - 1] = max(self._below.get(end - 1, 0), spacing.below)
            elif omitted == len(self.page.left_out) and element.find(".//img") is None:
                is_gap = tag == "p" or max(spacing[:2]) >= _WIDER_GAP or is_drawn(self._style(element))
                self.page.blocks += [Block("")] * is_gap
        elif outer.verse and (tag in _BLOCKS or "line" in classes or classes[:1] == "i") and self._runs:
            self._runs.append(Run("" if self._runs[-1].text == "\n" else "\n"))

    def flush(self, context: _Context) -> None:
        length = sum(len(run.text.strip()) for run in self._runs)
        if length:
            level = context.level if length <= LONGEST_TITLE and context.role is Role.TEXT else 0
            style = Block("", context.role, level, self._prominent, style=context.style)
            for block in paragraph_blocks(self._runs, style, keeps_bold=self._is_paste):
                self._insets[len(self.page.blocks)] = context.inset
                self.page.blocks.append(block)
        self._runs, self._prominent = [], True

    def mark_gaps(self) -> None:
        """Mark where two ordinary paragraphs are further apart than usual. A letter or a notice is set off too."""
        blocks = self.page.blocks
        prose = [
            at for at, block in enumerate(blocks) if block.role is Role.TEXT and block.is_prose and not block.prominent
        ]
        above, below, inset = (
            min(multimode(sizes.get(at, 0) for at in prose), default=0)
            for sizes in (self._above, self._below, self._insets)
        )
        plain = {at for at in prose if self._insets.get(at, 0) <= inset}
        for at in plain:
            gap = max(self._above.get(at, 0), self._below.get(at - 1, 0))
            blocks[at].below_gap = at - 1 in plain and gap >= max(above, below) + _WIDER_GAP

    def _why_left_out(self, element: Element, tag: str, kinds: set[str]) -> tuple[str, str] | None:
        if tag in _LEFT_OUT or not element.attrib:
            return _LEFT_OUT.get(tag)
        if (kinds & _MARKS or "pagenum" in element.get("class", "")) and len(text_of(element)) < 12:
            return _PAGE_MARKS
        style = self._style(element)
        if self._is_paste and _WORD_COMMENT.search(style):
            return PASTED_COMMENTS
        is_hidden = element.get("hidden") is not None or ((shown := _DISPLAY.search(style)) and shown[1] == "none")
        # A heading is often hidden behind a picture of it, and a note until it is tapped.
        if is_hidden and not (tag in _HEADINGS or tag in ("html", "body") or kinds & (_MATTER | _STORY)):
            return HIDDEN_TEXT
        return STRUCK_TEXT if _STRUCK.search(style) else None

    def _picture(self, element: Element, context: _Context) -> None:
        """Some stand for text: a heading, a chapter's first letter, or the ornament between scenes."""
        words = element.get("alt", "").strip()
        is_alone = not text_of(next(element.iterancestors(*_BLOCKS), None))
        is_initial = not (context.level or is_alone or self._runs) and _INITIAL.fullmatch(words)
        if is_initial or (context.level and is_alone and read_label(words)):
            self._add(words, context)
            return
        if any(map(str.isalnum, words)):
            self.page.left_out.append(LeftOut(*PICTURE_TEXT, words))
        names = " ".join(element.get(name, "") for name in ("alt", "class", "src"))
        if is_alone and not context.level and (is_rule(words) or _BREAK_CLASS.search(names)):
            self.flush(context)
            self.page.blocks.append(scene_break())

    def _style(self, element: Element) -> str:
        classes = element.get("class", "").split()
        return ";".join([element.get("style", ""), *(self._styles.get(name, "") for name in classes)])

    def _add(self, text: str | None, context: _Context) -> None:
        if not text:
            return
        if not context.preformatted:
            text = _SPACE.sub(" ", _WIDE_SPACE.sub("", text))
        if text == " " and (not self._runs or self._runs[-1].text == "\n"):
            return
        self._runs.append(Run(text, context.italic, context.bold))
        self._prominent = self._prominent and (context.prominent or text.isspace())

    def _context(self, element: Element, tag: str, kinds: set[str], outer: _Context) -> _Context:
        if tag == "p" and not element.attrib:
            return outer
        classes, style = element.get("class", ""), self._style(element)
        role = outer.role
        if kinds & _STORY:
            role = Role.TEXT
        elif kinds & _MATTER or tag == "nav":
            role = Role.ASIDE
        elif role is Role.TEXT and (tag in _QUOTING or (tag == "tr" and len(element) > 1)):
            role = Role.QUOTED
        slant = _ITALIC.search(style)
        weight = _WEIGHT.search(style) if self._is_paste else None
        stands_out = tag in ("b", "strong", "center") or element.get("align") == "center" or _PROMINENT.search(style)
        return replace(
            outer,
            role=Role.TEXT if tag in _HEADINGS and role is Role.QUOTED else role,
            level=0 if self._is_paste else _HEADINGS.get(tag, outer.level),
            italic=slant[1] != "normal" if slant else outer.italic != (tag in _ITALIC_TAGS),
            bold=bool(weight[1]) if weight else outer.bold or tag in ("b", "strong"),
            prominent=outer.prominent or bool(stands_out),
            preformatted=outer.preformatted or tag == "pre" or bool(self._is_paste and _KEEPS_LINES.search(style)),
            verse=outer.verse or (tag in _BLOCKS and bool(_VERSE_CLASS.search(classes))),
        )
