"""Read HTML into blocks: a file of its own, or a page of an EPUB."""

import re
from dataclasses import dataclass, field, replace

from core.formats.importing.blocks import LONGEST_TITLE, Block, Document, Role, is_rule, scene_break
from core.formats.importing.detection.labels import read_label
from core.formats.importing.readers.rich_text import drop_empty_paragraphs, paragraph_blocks
from core.formats.importing.readers.source_file import SourceFile
from core.formats.importing.readers.zip_and_xml import Element, attribute, parse_markup, text_of
from core.formats.markup import Run

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_QUOTING = {"blockquote", "li", "figure", "pre"}
_BLOCKS = {"p", "div", "section", "article", "header", "footer", "aside", "nav", "center", "hgroup", "main", "body"}
_BLOCKS |= {"ul", "ol", "dl", "dt", "dd", "table", "tr", "caption", "figcaption", "address", *_QUOTING, *_HEADINGS}
_UNSEEN = {"head", "script", "style", "rt", "rp", "svg", "template"}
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
_SELECTOR = re.compile(r"\w*\.([\w-]+)")
_SPACE = re.compile(r"[ \t\r\n]+")
_WIDE_SPACE = re.compile(r"(?<=[\u3000-\u9fff\uff00-\uffef])\n[ \t]*(?=[\u3000-\u9fff\uff00-\uffef])")
_ITALIC = re.compile(r"font-style\s*:\s*(italic|oblique|normal)")
_OWN_LINE = re.compile(r"display\s*:\s*block")
_INITIAL = re.compile(r"[\"“‘']?[^\W\d]")
_PROMINENT = re.compile(r"text-align\s*:\s*center|font-weight\s*:\s*(?:bold|[6-9]00)")


@dataclass
class Page:
    """The blocks of one HTML page, and where its links can point."""

    blocks: list[Block] = field(default_factory=list)
    anchors: dict[str, int] = field(default_factory=dict)
    """For each id, the place of the block that it is in or before."""


@dataclass(frozen=True)
class _Context:
    role: Role = Role.TEXT
    level: int = 0
    italic: bool = False
    bold: bool = False
    prominent: bool = False
    preformatted: bool = False
    verse: bool = False


def read_html(source: SourceFile) -> Document:
    """Read an HTML file."""
    root = parse_markup(source.text, str(source.path), is_html=True)
    page = read_page(root, {})
    return Document(drop_empty_paragraphs(page.blocks), properties=(text_of(root.find("head/title")), ""))


def class_styles(sheet: str) -> dict[str, str]:
    """Return the declarations of each class that a style sheet selects plainly."""
    styles: dict[str, str] = {}
    for rule in sheet.split("}"):
        selectors, _, declarations = rule.rpartition("{")
        for selector in selectors.rpartition("*/")[2].rpartition(";")[2].split(","):
            if match := _SELECTOR.fullmatch(selector.strip()):
                styles[match[1]] = f"{declarations};{styles.get(match[1], '')}"[:2_000]
    return styles


def read_page(root: Element, styles: dict[str, str]) -> Page:
    """Read a parsed page. `styles` has the classes of the book's style sheets."""
    inline = class_styles("".join(style.text or "" for style in root.iter("style")))
    reader = _Reader(styles | inline if inline else styles)
    reader.read(root, _Context())
    reader.flush(_Context())
    return reader.page


class _Reader:
    def __init__(self, styles: dict[str, str]) -> None:
        self._styles = styles
        self._runs: list[Run] = []
        self._prominent = True
        self.page = Page()

    def read(self, element: Element, outer: _Context) -> None:
        tag, classes = str(element.tag).lower(), element.get("class", "")
        kinds = {
            kind.removeprefix("doc-") for kind in f"{attribute(element, 'type')} {element.get('role', '')}".split()
        }
        if tag in _UNSEEN or ((kinds & _MARKS or "pagenum" in classes) and len(text_of(element)) < 12):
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
        count = len(self.page.blocks)
        self._add(element.text, context)
        for child in element:
            if isinstance(child.tag, str):
                self.read(child, context)
            self._add(child.tail, context)
        if is_block:
            self.flush(context)
            if tag == "p" and count == len(self.page.blocks) and element.find(".//img") is None:
                self.page.blocks.append(Block(""))
        elif outer.verse and (tag in _BLOCKS or "line" in classes or classes[:1] == "i") and self._runs:
            self._runs.append(Run("" if self._runs[-1].text == "\n" else "\n"))

    def flush(self, context: _Context) -> None:
        length = sum(len(run.text.strip()) for run in self._runs)
        if length:
            level = context.level if length <= LONGEST_TITLE and context.role is Role.TEXT else 0
            self.page.blocks += paragraph_blocks(self._runs, Block("", context.role, level, self._prominent))
        self._runs, self._prominent = [], True

    def _picture(self, element: Element, context: _Context) -> None:
        """Some stand for text: a heading, a chapter's first letter, or the ornament between scenes."""
        words = element.get("alt", "").strip()
        is_alone = not text_of(next(element.iterancestors(*_BLOCKS), None))
        if context.level:
            self._add(words if read_label(words) and is_alone else "", context)
        elif not is_alone:
            self._add(words if _INITIAL.fullmatch(words) and not self._runs else "", context)
        elif is_rule(words) or _BREAK_CLASS.search(" ".join(element.get(name, "") for name in ("alt", "class", "src"))):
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
        stands_out = tag in ("b", "strong", "center") or element.get("align") == "center" or _PROMINENT.search(style)
        return replace(
            outer,
            role=Role.TEXT if tag in _HEADINGS and role is Role.QUOTED else role,
            level=_HEADINGS.get(tag, outer.level),
            italic=slant[1] != "normal" if slant else outer.italic != (tag in _ITALIC_TAGS),
            bold=outer.bold or tag in ("b", "strong"),
            prominent=outer.prominent or bool(stands_out),
            preformatted=outer.preformatted or tag == "pre",
            verse=outer.verse or (tag in _BLOCKS and bool(_VERSE_CLASS.search(classes))),
        )
