"""Put the values of facts in one spelling, so that "gray" agrees with "grey" and "twenty-one" with 21."""

import re

from core.languages.en import fact_words as english
from core.languages.numerals import NUMBER, read_numeral
from core.languages.zh import fact_words as chinese
from core.story.relations import STATUS
from core.text.paragraphs import one_line
from core.text.words import folded_words

_LANGUAGES = (english, chinese)
_COLOURS = {
    name: re.compile(
        rf"(?<![a-z])(?:{'|'.join(each.COLOURS[name] for each in _LANGUAGES if name in each.COLOURS)})(?![a-z])"
    )
    for name in english.COLOURS
}
_DEAD = re.compile("|".join(each.DEAD for each in _LANGUAGES))
_ALIVE = re.compile("|".join(each.ALIVE for each in _LANGUAGES))


def values_in(relation: str, text: str) -> set[str]:
    """Return the values of a relation that a text has a word for, whatever it says with them."""
    return {value for each in (text, *folded_words(text)) if (value := normalise_value(relation, each))}


def normalise_value(relation: str, value: str, *, exact: bool = False) -> str | None:
    """Return a value in its standard spelling, or None if the relation cannot have it.

    With `exact`, a status must be the whole value, so "presumed dead" is none.
    """
    value = one_line(value).lower().strip(".")
    if relation == STATUS:
        find = re.fullmatch if exact else re.search
        return "alive" if find(_ALIVE, value) else "dead" if find(_DEAD, value) else None
    if relation in ("eye_colour", "hair_colour"):
        colour = next((name for name, words in _COLOURS.items() if words.search(value)), None)
        return "gold" if colour == "blond" and relation == "eye_colour" else colour
    if relation == "age":
        return str(read_numeral(match[0])) if (match := re.search(rf"(?<![a-z]){NUMBER}", value)) else None
    return re.sub(r"^(?:an?|the) ", "", value) or None
