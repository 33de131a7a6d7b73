"""Follow a woman across a change of name."""

import re

from core.extraction.cast.english.name_groups import NameGroup, NameGroups
from core.knowledge.confidence import Rating
from core.languages.en import cast_words

_WED = Rating(0.9, "she is mostly seen with the man of that name, and never beside his wife")
_MAY_BE_WED = Rating(0.7, "she is mostly seen with the man of that name, and could be his wife")
_RENAMED = Rating(0.9, "the given name is hers, and this fuller name occurs only where she is about")
_WEDDING = re.compile(rf"\b(?:{cast_words.WEDDING})\b")
_COURTSHIP = 3
"""How often two must be set side by side before it means anything."""


def match_marriages(groups: NameGroups) -> None:
    """Join each woman's married name to the name that she had before, or suggest it when unsure."""
    women = [group for group in groups if group.gender == "female" and not group.nameless]
    men = [group for group in groups if group.gender == "male" and group.uses >= _COURTSHIP]
    for wife in women:
        if groups.of(wife.texts[0]) is not wife:
            continue
        if not _match_given_name(groups, wife, women) and wife.standings == {"married"} and wife.seen:
            _match_bride(groups, wife, women, men)


def _match_given_name(groups: NameGroups, renamed: NameGroup, women: list[NameGroup]) -> bool:
    """Join a rare "Anna Pike" to an Anna who has another surname and is in the same scenes."""
    given = {variant.words[0] for variant in renamed.full_names}
    for woman in women:
        usual = sum(variant.counts.uses for variant in woman.variants if variant.text.lower() in given)
        rare = usual >= 15 * renamed.uses and groups.of(woman.texts[0]) is woman
        if rare and groups.strangers(woman, renamed) and groups.cooccurrence.overlap(renamed.texts, woman.texts) >= 0.7:
            groups.join(woman, renamed, _RENAMED)
            return True
    return False


def _match_bride(groups: NameGroups, wife: NameGroup, women: list[NameGroup], men: list[NameGroup]) -> None:
    """Join a "Mrs. Pike" who turns up late to the woman who has long kept company with Mr. Pike."""
    cooccurrence, surname = groups.cooccurrence, wife.variants[0].words[-1]
    husbands = [man for man in men if surname in man.words]
    wedding = min(cooccurrence.first[text] for text in wife.texts)
    courted: dict[NameGroup, list[int]] = {}
    for woman in women:
        if groups.of(woman.texts[0]) is not woman or woman.surnames == {surname} or not groups.strangers(woman, wife):
            continue
        met = cooccurrence.meetings(woman.texts, [text for man in husbands for text in man.texts], wedding)
        if len(met) >= _COURTSHIP and max(men, key=lambda man: cooccurrence.apart(woman.texts, man.texts)) in husbands:
            courted[woman] = met
    bride = max(courted, key=lambda woman: max(courted[woman]), default=None)
    if bride is None or 2 * len(courted[bride]) < max(map(len, courted.values())):
        return
    former = [variant.text for variant in bride.variants if variant.standing and set(variant.words) <= bride.surnames]
    # Her given name goes on beside the new one, and her former title all but stops.
    dropped = cooccurrence.share_after(former, wedding) <= 0.25
    continues = (
        cooccurrence.share_after(bride.texts, wedding) <= 0.1 or cooccurrence.overlap(wife.texts, bride.texts) >= 0.5
    )
    # With no word of a wedding, Mrs. Pike may as well be his mother, or the wife whom he always had.
    named = (
        cooccurrence.book.paragraphs[cooccurrence.book.index(at)].text
        for at in cooccurrence.offsets([*bride.texts, *wife.texts])
    )
    wed = any(map(_WEDDING.search, named))
    if wed and dropped and continues and not (wife.given_names and bride.given_names):
        groups.join(bride, wife, _WED)
    else:
        groups.suggest(bride, wife, _MAY_BE_WED)
