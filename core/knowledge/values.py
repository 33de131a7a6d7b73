"""Values in one spelling, so that "gray" agrees with "grey" and "twenty-one" with 21."""

import re

from core.languages.numerals import NUMBER, read_numeral
from core.story.relations import STATUS
from core.text.paragraphs import one_line
from core.text.words import folded_words

_COLOURS = {
    "grey": "gray|grey|slate|grizzled|greying|graying|pewter|灰|花白",
    "blue": "blue|sapphire|azure|cobalt|cornflower|turquoise|indigo|蓝",
    "green": "green|emerald|jade|绿|碧",
    "brown": "brown|chestnut|chocolate|mahogany|mousy|brunette|棕|褐|栗",
    "black": "black|raven|ebony|黑|乌",
    "blond": "blonde|blond|golden|gold|fair|flaxen|yellow|sandy|金|黄",
    "red": "red|ginger|auburn|copper|coppery|russet|crimson|scarlet|红|赤",
    "white": "white|snowy|白",
    "silver": "silver|silvery|银",
    "hazel": "hazel",
    "amber": "amber|tawny|琥珀",
    "violet": "violet|purple|紫",
    "dark": "dark",
}
_COLOUR_NAMES = {name: re.compile(rf"(?<![a-z])(?:{words})(?![a-z])") for name, words in _COLOURS.items()}
_DEAD = re.compile(
    r"\b(?:dead|died|dies|death|killed|deceased|murdered|slain|drowned|executed|perished)\b|已?[死亡故逝][了亡]?|去世了?"
)
_ALIVE = re.compile(r"\b(?:alive|living|lives|survived|revived|resurrected|not dead)\b|[还复]?活着?|生还|在世|[没未]死")


def values_in(relation: str, text: str) -> set[str]:
    """The values of a relation that a text has a word for, whatever it says with them."""
    return {value for each in (text, *folded_words(text)) if (value := normalise_value(relation, each))}


def normalise_value(relation: str, value: str, *, exact: bool = False) -> str | None:
    """None if the relation cannot have this value. With `exact`, "presumed dead" is no status."""
    value = one_line(value).lower().strip(".")
    if relation == STATUS:
        find = re.fullmatch if exact else re.search
        return "alive" if find(_ALIVE, value) else "dead" if find(_DEAD, value) else None
    if relation in ("eye_colour", "hair_colour"):
        colour = next((name for name, words in _COLOUR_NAMES.items() if words.search(value)), None)
        return "gold" if colour == "blond" and relation == "eye_colour" else colour
    if relation == "age":
        return str(read_numeral(match[0])) if (match := re.search(rf"(?<![a-z]){NUMBER}", value)) else None
    return re.sub(r"^(?:an?|the) ", "", value) or None
