"""Values in one spelling, so that "gray" agrees with "grey" and "twenty-one" with 21."""

import re

from core.story.relations import STATUS
from core.text.layout import one_line
from core.text.numerals import NUMBER, read_numeral

_COLOURS = {
    "grey": "gray|grey|灰",
    "blue": "blue|sapphire|azure|蓝",
    "green": "green|emerald|绿|碧",
    "brown": "brown|chestnut|棕|褐|栗",
    "black": "black|raven|黑|乌",
    "blond": "blonde|blond|golden|gold|fair|flaxen|yellow|金|黄",
    "red": "red|ginger|auburn|copper|红|赤",
    "white": "white|白",
    "silver": "silver|银",
    "hazel": "hazel",
    "amber": "amber|琥珀",
    "violet": "violet|purple|紫",
    "dark": "dark",
}
_DEAD = re.compile(r"\b(?:dead|died|dies|killed|deceased|murdered|slain|drowned)\b|死|亡|去世")
_ALIVE = re.compile(r"\b(?:alive|living|lives|survived|revived)\b|活|生还")

COLOUR = "(?:" + "|".join(_COLOURS.values()) + ")"


def normalise(relation: str, value: str) -> str | None:
    """None if the relation cannot have this value."""
    value = one_line(value).lower().strip(".")
    if relation == STATUS:
        return "dead" if _DEAD.search(value) else "alive" if _ALIVE.search(value) else None
    if relation in ("eye_colour", "hair_colour"):
        found = (name for name, words in _COLOURS.items() if re.search(rf"(?<![a-z])(?:{words})(?![a-z])", value))
        colour = next(found, None)
        return "gold" if colour == "blond" and relation == "eye_colour" else colour
    if relation == "age":
        return str(read_numeral(match[0])) if (match := re.search(NUMBER, value)) else None
    return re.sub(r"^(?:an?|the) ", "", value) or None
