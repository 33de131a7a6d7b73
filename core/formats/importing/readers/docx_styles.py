"""Work out the formatting that DOCX styles give a paragraph, and the number that Word puts before it."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from core.formats.importing.readers.zip_and_xml import Element, attribute

_HEADING = re.compile(r"heading ?([1-9])")
_CHAPTER_STYLE = re.compile(r"chapter(?:[ _-]?(?:title|head(?:ing)?|name|number))?")
_LONGEST_INHERITANCE = 20
_ROMAN = tuple(zip((100, 90, 50, 40, 10, 9, 5, 4, 1), ("C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"), strict=True))


@dataclass(frozen=True)
class Formatting:
    """The formatting of a paragraph or a run, as far as import cares."""

    name: str = ""
    level: int = 0
    italic: bool = False
    bold: bool = False
    underlined: bool = False
    hidden: bool = False
    struck: bool = False
    size: int = 0
    """In half points, or 0 for the document's default."""
    centred: bool = False
    new_page: bool = False
    list_id: str = ""
    list_depth: str = "0"

    def changed_by(self, properties: Element | None) -> "Formatting":
        """Return a copy with these paragraph or run properties applied."""
        formatting = self
        for setting in properties if properties is not None else ():
            value = attribute(setting, "val")
            on = value not in ("0", "false", "off")
            match setting.tag:
                case "i":
                    formatting = replace(formatting, italic=on)
                case "b":
                    formatting = replace(formatting, bold=on)
                case "u":
                    formatting = replace(formatting, underlined=value != "none")
                case "vanish":
                    formatting = replace(formatting, hidden=on)
                case "strike" | "dstrike" if on or setting.tag == "strike":
                    formatting = replace(formatting, struck=on)
                case "sz":
                    formatting = replace(formatting, size=int(value) if value.isdecimal() and len(value) < 5 else 0)
                case "jc":
                    formatting = replace(formatting, centred=value == "center")
                case "pageBreakBefore":
                    formatting = replace(formatting, new_page=on)
                case "outlineLvl":
                    formatting = replace(formatting, level=int(value) + 1 if value in tuple("012345678") else 0)
                case "numPr":
                    list_id = attribute(setting.find("numId"), "val", formatting.list_id)
                    formatting = replace(
                        formatting, list_id=list_id, list_depth=attribute(setting.find("ilvl"), "val", "0")
                    )
        return formatting


def heading_level(name: str, inherited: int = 0) -> int:
    """Return the level of a style with this name, in lower case, or 0 if it is no heading."""
    if heading := _HEADING.fullmatch(name):
        return int(heading[1])
    return inherited or int(bool(_CHAPTER_STYLE.fullmatch(name)))


class Styles:
    """A document's named styles."""

    def __init__(self, root: Element | None) -> None:
        self._styles = {attribute(style, "styleId"): style for style in ([] if root is None else root.iter("style"))}
        self._resolved: dict[str, Formatting] = {}

    def has(self, name: str) -> bool:
        """Whether the document defines a style with this name."""
        return any(attribute(style.find("name"), "val") == name for style in self._styles.values())

    def formatting(self, style_id: str, depth: int = 0) -> Formatting:
        """Return a style's formatting, with what it inherits."""
        if style_id not in self._resolved:
            style = self._styles.get(style_id)
            formatting = Formatting()
            if style is not None and depth < _LONGEST_INHERITANCE:
                formatting = (
                    self.formatting(parent, depth + 1)
                    if (parent := attribute(style.find("basedOn"), "val"))
                    else formatting
                )
                formatting = formatting.changed_by(style.find("pPr")).changed_by(style.find("rPr"))
            name = attribute(None if style is None else style.find("name"), "val", style_id).lower()
            self._resolved[style_id] = replace(formatting, name=name, level=heading_level(name, formatting.level))
        return self._resolved[style_id]


class Numbering:
    """Counts Word's automatic numbers. It stores "Chapter %1" once, and the headings may hold no text at all."""

    def __init__(self, root: Element | None) -> None:
        self._levels: dict[tuple[str, str], Element] = {}
        self._counts: Counter[tuple[str, str]] = Counter()
        if root is not None:
            lists = {attribute(shape, "abstractNumId"): shape for shape in root.iter("abstractNum")}
            for use in root.iter("num"):
                if (shape := lists.get(attribute(use.find("abstractNumId"), "val"))) is not None:
                    for level in shape.findall("lvl")[:9]:
                        self._levels[attribute(use, "numId"), attribute(level, "ilvl")] = level

    def next_label(self, formatting: Formatting) -> str:
        """Return the label of the next paragraph with this formatting, or nothing for a bullet."""
        key = (formatting.list_id, formatting.list_depth)
        level = self._levels.get(key)
        pattern = "" if level is None else attribute(level.find("lvlText"), "val")
        if level is None or pattern.count("%") != 1:
            return ""
        start = attribute(level.find("start"), "val", "1")
        number = self._counts[key] + (int(start) if start.isdecimal() and len(start) < 5 else 1)
        self._counts[key] += 1
        is_roman = attribute(level.find("numFmt"), "val").endswith("Roman") and 0 < number < 400
        return re.sub(r"%\d", roman_numeral(number) if is_roman else str(number), pattern[:60])


def roman_numeral(number: int) -> str:
    """Write a number below 400 in Roman numerals."""
    letters = ""
    for value, symbol in _ROMAN:
        count, number = divmod(number, value)
        letters += symbol * count
    return letters
