"""Common nouns for people and animals: whoever else a pronoun, a death or a pair of eyes could belong to."""

import re

from core.knowledge.naming import Gender
from core.knowledge.values import TRADES

_MEN = "man boy lad father brother son husband uncle nephew grandfather king prince lord gentleman fellow monk"
_WOMEN = "woman girl mother sister daughter wife aunt niece grandmother queen princess lady widow maid nun"
_EITHER = "child baby stranger figure friend cousin enemy other someone somebody one dog horse cat creature beast"
PERSONS: dict[str, Gender | None] = {
    **dict.fromkeys([*TRADES, *_EITHER.split(), *"人子孩亲兵贼"]),
    **dict.fromkeys(_MEN.split(), "male"),
    **dict.fromkeys(_WOMEN.split(), "female"),
}
_CREATURES = """kitten puppy spaniel terrier hound rabbit hare sheep lamb pig goat rat mouse fish snake lion tiger
    mare pony cow calf bird owl fox wolf toad doll twin infant youth lass person people men women
    children family folk visitor guest neighbour companion saint angel"""
_BEINGS = frozenset([*PERSONS, *_CREATURES.split()]) - {"one", "other", "figure", "general"}
_WHOLE_WORD = re.compile(r"[a-z]+(?![a-z-])")
ATTENDANTS = frozenset(["doctor", "surgeon", "physician", "nurse", "priest", "vicar", "curate", "midwife", "medic"])
_NO_AGENTS = frozenset(
    """dinner supper fever river water winter summer weather door floor letter paper ladder corner chamber counter
    matter answer order number manner danger power shower tower flower drawer finger shoulder hammer poker dagger
    revolver trigger powder cancer tumor ulcer liver fender shutter gutter boiler timber anchor rudder harbor parlor
    mirror moor razor error horror terror color corridor border quarter chapter prayer whisper laughter thunder butter
    beer cider leather feather silver copper saucer slipper muffler wrapper ledger newspaper register bier pier motor
    elevator computer trailer monitor mist wrist fist list twist latter former remainder disaster shudder
    shiver""".split()  # noqa: SIM905
)
"""Things, though they end as the words for people do."""
_AGENT_ENDINGS = ("er", "or", "ist", "man")


def mentions_a_being(text: str, *, attendants: bool = True) -> bool:
    """Whether a text in lower case has a noun for a person or an animal, with or without doctors and their like."""
    nouns = {noun for word in _WHOLE_WORD.findall(text) for noun in (word, word.removesuffix("s"))} & _BEINGS
    return bool(nouns if attendants else nouns - ATTENDANTS)


def may_be_an_agent(word: str) -> bool:
    """By its ending, as "the tinker" may be and "the river" is not."""
    return word.endswith(_AGENT_ENDINGS) and word not in _NO_AGENTS
