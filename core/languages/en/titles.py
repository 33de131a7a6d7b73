"""The English titles and articles that may stand before a name."""

from core.languages.gender import Gender

_MALE = "mr mister sir lord master monsieur herr don king prince duke count baron father brother uncle emperor"
_FEMALE = (
    "mrs ms miss madam madame mme mademoiselle mlle frau lady dame queen princess duchess countess mother sister aunt"
)
_NEUTRAL = (
    "dr doctor professor prof captain capt colonel major general lieutenant sergeant commander admiral inspector "
    "detective constable officer agent judge reverend rev squire mayor sheriff"
)

COMMON_TITLES: dict[str, Gender | None] = {
    **dict.fromkeys(_NEUTRAL.split()),
    **dict.fromkeys(_MALE.split(), "male"),
    **dict.fromkeys(_FEMALE.split(), "female"),
}
"""Titles that show the word after them to be a person's name, each with the gender that it implies."""

TITLES: dict[str, Gender | None] = {**COMMON_TITLES, **dict.fromkeys(("old", "young", "little"))}
"""Every word that is set aside when two names are compared."""

TITLE_SPELLINGS = {"mister": "mr", "doctor": "dr", "prof": "professor", "capt": "captain", "mme": "madame"}
"""The spelling in which a title is compared."""

SURNAME_TITLES = ("mr", "mrs", "miss", "ms", "madame")
"""Titles that are taken to stand before a surname, and not a given name."""

ARTICLES = frozenset(("the", "a", "an"))
