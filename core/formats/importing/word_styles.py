"""How a DOCX paragraph looks, through its styles, and the numbers that Word puts before it."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from core.formats.importing.archive import Element, attribute

_HEADING = re.compile(r"heading ?([1-9])")
_CHAPTER_STYLE = re.compile(r"chapter(?:[ _-]?(?:title|head(?:ing)?|name|number))?")
_LONGEST_INHERITANCE = 20
_ROMAN = tuple(zip((100, 90, 50, 40, 10, 9, 5, 4, 1), ("C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"), strict=True))


@dataclass(frozen=True)
class Look:
    name: str = ""
    level: int = 0
    italic: bool = False
    bold: bool = False
    underlined: bool = False
    hidden: bool = False
    size: int = 0
    """In half points, or 0 for the document's default."""
    centred: bool = False
    new_page: bool = False
    list_id: str = ""
    list_depth: str = "0"

    def changed_by(self, properties: Element | None) -> "Look":
        look = self
        for setting in properties if properties is not None else ():
            value = attribute(setting, "val")
            on = value not in ("0", "false", "off")
            match setting.tag:
                case "i":
                    look = replace(look, italic=on)
                case "b":
                    look = replace(look, bold=on)
                case "u":
                    look = replace(look, underlined=value != "none")
                case "vanish":
                    look = replace(look, hidden=on)
                case "sz":
                    look = replace(look, size=int(value) if value.isdecimal() and len(value) < 5 else 0)
                case "jc":
                    look = replace(look, centred=value == "center")
                case "pageBreakBefore":
                    look = replace(look, new_page=on)
                case "outlineLvl":
                    look = replace(look, level=int(value) + 1 if value in tuple("012345678") else 0)
                case "numPr":
                    list_id = attribute(setting.find("numId"), "val", look.list_id)
                    look = replace(look, list_id=list_id, list_depth=attribute(setting.find("ilvl"), "val", "0"))
        return look


class Styles:
    def __init__(self, root: Element | None) -> None:
        self._styles = {attribute(style, "styleId"): style for style in ([] if root is None else root.iter("style"))}
        self._looks: dict[str, Look] = {}

    def has(self, name: str) -> bool:
        return any(attribute(style.find("name"), "val") == name for style in self._styles.values())

    def look(self, style_id: str, depth: int = 0) -> Look:
        if style_id not in self._looks:
            style = self._styles.get(style_id)
            look = Look()
            if style is not None and depth < _LONGEST_INHERITANCE:
                look = self.look(parent, depth + 1) if (parent := attribute(style.find("basedOn"), "val")) else look
                look = look.changed_by(style.find("pPr")).changed_by(style.find("rPr"))
            name = attribute(None if style is None else style.find("name"), "val", style_id).lower()
            if heading := _HEADING.fullmatch(name):
                look = replace(look, level=int(heading[1]))
            elif _CHAPTER_STYLE.fullmatch(name):
                look = replace(look, level=look.level or 1)
            self._looks[style_id] = replace(look, name=name)
        return self._looks[style_id]


class Numbering:
    """Word stores "Chapter %1" once, and the headings themselves may hold no text at all."""

    def __init__(self, root: Element | None) -> None:
        self._levels: dict[tuple[str, str], Element] = {}
        self._counts: Counter[tuple[str, str]] = Counter()
        if root is not None:
            lists = {attribute(shape, "abstractNumId"): shape for shape in root.iter("abstractNum")}
            for use in root.iter("num"):
                if (shape := lists.get(attribute(use.find("abstractNumId"), "val"))) is not None:
                    for level in shape.findall("lvl")[:9]:
                        self._levels[attribute(use, "numId"), attribute(level, "ilvl")] = level

    def next_label(self, look: Look) -> str:
        """The label of the next paragraph that has this look, or nothing for a bullet."""
        key = (look.list_id, look.list_depth)
        level = self._levels.get(key)
        pattern = "" if level is None else attribute(level.find("lvlText"), "val")
        if level is None or pattern.count("%") != 1:
            return ""
        start = attribute(level.find("start"), "val", "1")
        number = self._counts[key] + (int(start) if start.isdecimal() and len(start) < 5 else 1)
        self._counts[key] += 1
        is_roman = attribute(level.find("numFmt"), "val").endswith("Roman") and 0 < number < 400
        return re.sub(r"%\d", _roman(number) if is_roman else str(number), pattern[:60])


def _roman(number: int) -> str:
    letters = ""
    for value, symbol in _ROMAN:
        count, number = divmod(number, value)
        letters += symbol * count
    return letters
