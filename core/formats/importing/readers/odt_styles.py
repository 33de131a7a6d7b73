"""Work out the formatting that ODT styles give text, and the numbers that go before headings and list items."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace

from core.formats.importing.left_out import HIDDEN_TEXT, STRUCK_TEXT
from core.formats.importing.readers.docx_styles import heading_level, roman_numeral
from core.formats.importing.readers.paragraphs import TextStyle
from core.formats.importing.readers.zip_and_xml import Element, attribute

_LONGEST_INHERITANCE = 20
_SIZE = re.compile(r"(\d{1,4}(?:\.\d+)?)(pt|%)")


def small_number(element: Element | None, name: str, default: int) -> int:
    """Return an attribute that is a count or a level."""
    value = attribute(element, name)
    return int(value) if value.isdecimal() and len(value) < 5 else default


@dataclass(frozen=True)
class OdtStyle:
    """A style's properties, with those that it inherits. An automatic style has the name of its parent."""

    name: str = ""
    level: int = 0
    properties: dict[str, str] = field(default_factory=dict)

    def apply(self, text: TextStyle) -> TextStyle:
        """Return the formatting of text in this style, inside text that has the given formatting."""
        get = self.properties.get
        if slants := self._in_any_script("font-style"):
            text = text._replace(italic=not slants.isdisjoint(("italic", "oblique")))
        if weights := self._in_any_script("font-weight"):
            text = text._replace(bold=not weights.isdisjoint(("bold", "600", "700", "800", "900")))
        if line := get("text-underline-style"):
            text = text._replace(underlined=line != "none")
        if size := _SIZE.fullmatch(get("font-size", "")):
            text = text._replace(size=float(size[1]) * (text.size / 100 if size[2] == "%" else 1))
        return text

    @property
    def unprinted(self) -> tuple[str, str] | None:
        """The name and reason under which text in this style is left out, if it is."""
        if self.properties.get("display") == "none":
            return HIDDEN_TEXT
        return STRUCK_TEXT if self.properties.get("text-line-through-style", "none") != "none" else None

    def _in_any_script(self, name: str) -> set[str]:
        """Chinese and Arabic have properties of their own. The Western one counts where it is given."""
        names = [name] if name in self.properties else [f"{name}-asian", f"{name}-complex"]
        return {self.properties[each] for each in names if each in self.properties}


class OdtStyles:
    """The styles of a document. Those of a later part replace those of an earlier one."""

    def __init__(self, parts: list[Element]) -> None:
        self._styles: dict[tuple[str, str], Element] = {}
        self._automatic: set[tuple[str, str]] = set()
        self._levels: dict[tuple[str | None, int], Element] = {}
        self._resolved: dict[tuple[str, str], OdtStyle] = {}
        self._counts: Counter[tuple[str | None, int]] = Counter()
        for group in (group for part in parts for group in part if group.tag in ("styles", "automatic-styles")):
            for style in group:
                key = (attribute(style, "family"), attribute(style, "name"))
                if style.tag == "style":
                    self._styles[key] = style
                    self._automatic |= {key} if group.tag == "automatic-styles" else set()
                elif style.tag in ("list-style", "outline-style"):
                    name = key[1] if style.tag == "list-style" else None
                    self._levels |= {(name, small_number(level, "level", 1)): level for level in style}

    def style(self, family: str, name: str, depth: int = 0) -> OdtStyle:
        """Return a paragraph's or a span's style, with what it inherits."""
        key = (family, name)
        if key not in self._resolved:
            element, style = self._styles.get(key), OdtStyle()
            if (parent := attribute(element, "parent-style-name")) and depth < _LONGEST_INHERITANCE:
                style = self.style(family, parent, depth + 1)
            own = {
                str(setting).rpartition("}")[2]: str(value)
                for group in (() if element is None else element)
                for setting, value in group.items()[:200]
            }
            if attribute(element, "master-page-name"):
                own["break-before"] = "page"
            if key not in self._automatic:
                shown = attribute(element, "display-name", name.replace("_20_", " ")).lower()
                level = small_number(element, "default-outline-level", heading_level(shown, style.level))
                style = OdtStyle(shown, level, style.properties)
            self._resolved[key] = replace(style, properties=style.properties | own)
        return self._resolved[key]

    def restart(self, list_style: str, level: int) -> None:
        """Begin a list's numbers again."""
        self._counts[list_style, level] = 0

    def next_label(self, list_style: str | None, level: int) -> str:
        """Return the label of a list's next item, such as "Chapter 2". Without a list, it is the next heading's."""
        shape = self._levels.get((list_style, level))
        if not (form := attribute(shape, "num-format")):
            return ""
        number = small_number(shape, "start-value", 1) + self._counts[list_style, level]
        self._counts[list_style, level] += 1
        self._counts[list_style, level + 1] = 0
        numeral = roman_numeral(number) if form in "Ii" and 0 < number < 400 else str(number)
        return attribute(shape, "num-prefix")[:60] + numeral + attribute(shape, "num-suffix")[:60]
