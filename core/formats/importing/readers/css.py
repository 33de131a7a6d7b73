"""Read from style sheets what import needs: each class's declarations, and the space that it puts around a block."""

import re
from typing import NamedTuple

from core.formats.importing.blocks import is_rule

_CLASS = re.compile(r"\w*\.([\w-]+)")
_LAST_CLASS = re.compile(r"\.([\w-]+)(?::{1,2}(before|after))?$")
_LENGTH = re.compile(r"(\d{0,4}\.?\d{1,20})(r?em|ex|px|pt|%|cm|mm|in)")
_EMS = {"em": 1, "rem": 1, "ex": 0.5, "px": 1 / 16, "pt": 1 / 12, "%": 0.3, "cm": 2.4, "mm": 0.24, "in": 6}
_ESCAPE = re.compile(r"\\([0-9a-fA-F]{1,5}) ?")
_CONTENT = re.compile(r"""content\s*:\s*(["'])(.*?)\1|url\(""")
_ORNAMENT = 9.0
"""The space, in ems, that a rule or an ornament counts as."""
_LONGEST = 2_000


class Spacing(NamedTuple):
    """The space around a block, in ems."""

    above: float = 0
    below: float = 0
    inset: float = 0


def class_styles(sheet: str) -> dict[str, str]:
    """Return the declarations of each class that a style sheet selects plainly, with the latest rule's first.

    `.name` has those of any other selector that ends in the class, `.name:before` and `.name:after` those of the text
    that is put around it, and `<p>` those of every paragraph.
    """
    styles: dict[str, str] = {}
    for rule in sheet.replace("<!--", "").split("}"):
        selectors, _, declarations = rule.rpartition("{")
        for selector in map(str.strip, selectors.rpartition("*/")[2].rpartition(";")[2].split(",")):
            key = "<p>" if selector == "p" else ""
            if match := _CLASS.fullmatch(selector):
                key = match[1]
            elif match := _LAST_CLASS.search(selector[-200:]):
                key = f".{match[1]}:{match[2]}" if match[2] else f".{match[1]}"
            if key:
                styles[key] = f"{declarations};{styles.get(key, '')}"[:_LONGEST]
    return styles


def spacing_of(tag: str, classes: str, own_style: str, styles: dict[str, str]) -> Spacing:
    """Work out the space around an element with these classes and this `style` attribute."""
    names = classes.split()
    rules = [
        own_style,
        *(styles.get(key, "") for name in names for key in (f".{name}", name)),
        styles.get(f"<{tag}>", ""),
    ]
    values: dict[str, str] = {}
    for declaration in ";".join(rules).lower().replace("!important", "").split(";"):
        name, _, value = (part.strip() for part in declaration.partition(":"))
        if name in ("margin", "padding") and (sides := value.split()):
            left = sides[3] if len(sides) > 3 else sides[:2][-1]
            for side, amount in (("top", sides[0]), ("bottom", sides[2 if len(sides) > 2 else 0]), ("left", left)):
                values.setdefault(f"{name}-{side}", amount)
        else:
            values.setdefault(name, value)

    def space(side: str, generated: str) -> float:
        has_rule = values.get(f"border-{side}", "none").split(" ")[0] not in ("none", "0", "0px")
        if generated and (has_rule or any(_is_ornament(styles.get(f".{name}:{generated}", "")) for name in names)):
            return _ORNAMENT
        return _ems(values.get(f"margin-{side}", "")) + _ems(values.get(f"padding-{side}", ""))

    return Spacing(space("top", "before"), space("bottom", "after"), space("left", ""))


def is_drawn(style: str) -> bool:
    """Whether an empty element with these declarations still shows as a gap or a picture."""
    height = re.search(r"(?<!line-)height\s*:([^;]*)", style)
    return "url(" in style or bool(height and _ems(height[1].strip()) >= 0.5)


def _ems(value: str) -> float:
    return float(match[1]) * _EMS[match[2]] if (match := _LENGTH.fullmatch(value)) else 0


def _is_ornament(declarations: str) -> bool:
    if not (found := _CONTENT.search(declarations)):
        return False
    return not found[1] or is_rule(_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), found[2]).strip())
