"""The English words for the values that code compares in facts: colours, and being dead or alive."""

COLOURS = {
    "grey": "gray|grey|slate|grizzled|greying|graying|pewter",
    "blue": "blue|sapphire|azure|cobalt|cornflower|turquoise|indigo",
    "green": "green|emerald|jade",
    "brown": "brown|chestnut|chocolate|mahogany|mousy|brunette",
    "black": "black|raven|ebony",
    "blond": "blonde|blond|golden|gold|fair|flaxen|yellow|sandy",
    "red": "red|ginger|auburn|copper|coppery|russet|crimson|scarlet",
    "white": "white|snowy",
    "silver": "silver|silvery",
    "hazel": "hazel",
    "amber": "amber|tawny",
    "violet": "violet|purple",
    "dark": "dark",
}
"""A pattern for each colour, under the name that is stored."""

DEAD = r"\b(?:dead|died|dies|death|killed|deceased|murdered|slain|drowned|executed|perished)\b"
ALIVE = r"\b(?:alive|living|lives|survived|revived|resurrected|not dead)\b"

STOP_WORDS = frozenset(("the", "and", "has", "had", "was", "his", "her"))
"""Words of three letters or more that two statements can share without being about the same thing."""

ALIKE_COLOURS = {
    "eye_colour": ("dark brown black", "grey silver", "hazel brown amber gold", "hazel green", "blue violet"),
    "hair_colour": ("dark brown", "dark black", "grey white silver", "amber blond", "amber red", "amber hazel brown"),
}
"""Each group has words that a writer may use for one and the same colour."""
PASSING_COLOURS = {"eye_colour": {"red", "white", "dark"}, "hair_colour": set[str]()}
COLOURS_OF_AGE = {"grey", "white", "silver"}
