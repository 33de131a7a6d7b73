"""Choose which member of a family a short name means, as "Mrs. Pike" may be Edith Pike or her mother."""

import re
from collections.abc import Sequence

from core.extraction.cast.english.name_groups import NameGroup, NameGroups, same_standing
from core.extraction.cast.english.name_variants import NameVariant
from core.knowledge.confidence import Rating
from core.languages.en import cast_words

_ONLY = Rating(0.95, "it is a short form that fits nobody else, and the text does not set the two side by side")
_LIKELIEST = Rating(0.9, "of those who share the name, this one is about whenever it is used")
_RELATIVE = Rating(0.65, "the names could be one person's, but could be a relative's")
_CLEAR_LEAD = 1.25
_OPENING = 6_000
"""Characters: a few pages."""
_A_RELATIVE = {
    gender: re.compile(rf"\b(?:grand|step)?(?:{words}|parents|cousins?|in-law|elder)\b", re.IGNORECASE)
    for gender, words in cast_words.KIN.items()
}
_A_CHILD = re.compile(r"\b(?:(?:a|the) (?:\w+ )?(?:girl|child|schoolgirl)|[Ll]ittle [A-Z])")
_A_DEATH = re.compile(
    r"(?:\b(?:death of|funeral of|body of|buried|killed) \0"
    r"|\0(?:['’]s (?:death|funeral)|(?: had| was| been| \w+ly)* (?:die[ds]|dead|drowned|passed away)"
    r"| (?:was|had been) (?:killed|murdered|buried)))"
)
_NEAR, _AFTERMATH = 40, 1_200
"""Characters: a few words, and about a page."""


def attach_short_name(
    groups: NameGroups, variant: NameVariant, candidates: Sequence[NameGroup], by_surname: bool
) -> None:
    """Join a name of one word to its owner, suggest an owner, or leave it to be settled scene by scene."""
    own = groups.of(variant.text)
    fitting = [g for g in candidates if groups.compatible(g, own) and _titles_agree(groups, own, g, by_surname)]
    weights = {
        group: affinity(groups, own, group) * (_custom(variant, group) if by_surname else 1) for group in fitting
    }
    ranked = sorted(fitting, key=lambda group: -weights[group])
    if not ranked:
        return
    best = ranked[0]
    if by_surname and variant.titles and _could_be_a_relative(groups, variant, best):
        groups.suggest(best, own, _RELATIVE)
    elif len(ranked) == 1:
        groups.join(best, own, _ONLY)
    elif by_surname and not variant.titles and not own.seen and own.uses < best.uses:
        # A family's name that the narration never gives to anyone in person is as likely their house's or their shop's.
        own.among, own.dropped = ranked, True
    elif own.uses > 1 and (weights[best] > _CLEAR_LEAD * weights[ranked[1]] or own.uses >= 3 * best.uses):
        groups.join(best, own, _LIKELIEST)
    else:
        own.among, own.dropped = ranked, True


def affinity(groups: NameGroups, own: NameGroup, group: NameGroup) -> float:
    """Measure how well the use of one group's names follows where the other is."""
    cooccurrence = groups.cooccurrence
    answered = cooccurrence.answered(own.texts, group.texts)
    nearness = cooccurrence.overlap(own.texts, group.texts) + answered / (answered + 3) / 2 + 0.02
    return nearness * (1 - groups.friction(own, group) / 2)


def _titles_agree(groups: NameGroups, own: NameGroup, group: NameGroup, by_surname: bool) -> bool:
    """Whether the titles of two groups fit one person.

    An officer is now and then plain "Mr.". A stray "Sir John" is not the John whom the book is about.
    """
    ours, theirs = own.standings, group.standings
    if not by_surname and (ours ^ theirs) & cast_words.NOBLE_STANDINGS:
        if ours:
            return own.uses >= max(2, group.uses / 10)
        return own.uses <= 5 * group.uses or groups.cooccurrence.nearness(group.texts, own.texts) >= 0.6
    if same_standing(own, group):
        return True
    rare = own.uses * 4 <= group.uses and groups.strangers(own, group)
    return (
        rare
        and ours | theirs <= cast_words.OFFICER_STANDINGS
        and groups.cooccurrence.overlap(own.texts, group.texts) >= 0.8
    )


def _same_title(variant: NameVariant, group: NameGroup) -> list[NameVariant]:
    return [
        other for other in group.variants if (other.standing or other.titles) == (variant.standing or variant.titles)
    ]


def _is_younger_sister(surname: NameVariant, group: NameGroup) -> bool:
    """Whether she is a younger sister: the eldest is "Miss Pike", and it is the others who are "Miss Anna"."""
    given = (variant for variant in _same_title(surname, group) if len(variant.words) == 1)
    return surname.standing == "unmarried" and sum(variant.counts.uses for variant in given) > 1


def _custom(surname: NameVariant, group: NameGroup) -> float:
    """How well custom lets a surname mean this person. Alone or with a rank it is a man's."""
    if not surname.titled_gender and surname.gender != "female":
        return 0.35 if group.gender == "female" else 1
    if surname.standing == "unmarried":
        return 0.3 if _is_younger_sister(surname, group) else 1
    return 1.5 if _same_title(surname, group) else 1


def _could_be_a_relative(groups: NameGroups, surname: NameVariant, group: NameGroup) -> bool:
    own, cooccurrence, counts = groups.of(surname.text), groups.cooccurrence, surname.counts
    same_title, narrated = _same_title(surname, group), counts.uses - counts.spoken
    # A narrator who keeps writing "Mr. John Pike" is telling him from another Mr. Pike.
    spelled_out = sum(other.counts.uses - other.counts.spoken for other in same_title if len(other.words) > 1)
    # But one who brings him on by his full name, and soon shortens it, has only one man in mind.
    introduced = any(
        0 < cooccurrence.first[surname.text] - cooccurrence.first[other.text] < _OPENING for other in same_title
    )
    if spelled_out >= 6 and ((own.uses >= 2 * group.uses and not introduced) or spelled_out >= 2 * narrated >= 6):
        return True
    if _is_younger_sister(surname, group) and narrated >= 5 and not groups.strangers(own, group):
        return True
    if same_title:
        # "Mrs. John Pike" is how a son's wife is told from his mother, who is plain "Mrs. Pike".
        return any(variant.wifely for variant in same_title)
    if surname.titles[-1] in cast_words.RANK_OR_NAME and group.full_names:
        # Earl Maddox may be Wade Maddox's title, or his brother.
        return True
    if not surname.titled_gender:
        unlikely = counts.he or group.standings or own.uses >= 8
        return group.gender == "female" and counts.she <= counts.he and bool(unlikely)
    return _could_be_of_the_household(groups, surname, group)


def _could_be_of_the_household(groups: NameGroups, surname: NameVariant, group: NameGroup) -> bool:
    """Whether a "Mr.", "Mrs." or "Miss" that the fuller name is never given could be a relative's."""
    own, cooccurrence, counts = groups.of(surname.text), groups.cooccurrence, surname.counts
    wedded = surname.standing in ("married", "lady")
    leaning = sum(variant.counts.she - variant.counts.he for variant in group.variants)
    if wedded and group.gender is None and (leaning <= 0 or any(variant.titles for variant in group.variants)):
        return True
    together = max(cooccurrence.overlap(own.texts, group.texts), cooccurrence.overlap(group.texts, own.texts))
    if min(own.uses, group.uses) < 5 and (
        _is_survived(groups, own, group) or _is_survived(groups, group, own) or _dies_first(groups, own, group)
    ):
        return True
    if not _has_second_bearer(groups, surname, group):
        return False
    if wedded:
        if group.gender is None and group.uses >= 5:
            return True
        # One who never speaks or is spoken to may be a dead mother, and her death must not become her daughter's.
        if not (counts.speaks or counts.addressed):
            return True
        near = max(cooccurrence.nearness(own.texts, group.texts), cooccurrence.nearness(group.texts, own.texts))
        return (near < 0.4 and together < 0.7) or groups.friction(own, group) > 0.3
    return together < 0.15


def _has_second_bearer(groups: NameGroups, titled: NameVariant, group: NameGroup) -> bool:
    """Whether another of the name is met, the two stand side by side, or either is spoken of with a relative."""
    own, surname = groups.of(titled.text), titled.words[-1]
    others = (
        variant
        for variant in groups.variants
        if surname in variant.words and groups.of(variant.text) not in (own, group)
    )
    if any(variant.titles or len(variant.words) > 1 for variant in others) or not groups.strangers(own, group):
        return True
    if f" {surname.title()}s" in groups.cooccurrence.book.text:
        return True
    signs = [_A_RELATIVE[titled.titled_gender or "male"], *[_A_CHILD] * (titled.standing == "married")]
    sentences = map(groups.cooccurrence.book.quote, groups.cooccurrence.offsets([*own.texts, *group.texts]))
    return any(sign.search(sentence) for sentence in sentences for sign in signs)


def _is_survived(groups: NameGroups, dead: NameGroup, survivor: NameGroup) -> bool:
    """Whether the one is named within a page after a death is told of the other."""
    book, death = groups.cooccurrence.book, _death(groups, dead)
    return death is not None and any(
        0 < at - death < _AFTERMATH and book.scene_at(at) is book.scene_at(death)
        for at in groups.cooccurrence.offsets(survivor.texts)
    )


def _dies_first(groups: NameGroups, dead: NameGroup, other: NameGroup) -> bool:
    """Whether a death is told of the one before the other is ever named."""
    death = _death(groups, dead)
    return death is not None and death < groups.cooccurrence.offsets(other.texts)[0]


def _death(groups: NameGroups, group: NameGroup) -> int | None:
    text = groups.cooccurrence.book.text
    told = (
        (at, f"{text[max(0, at - _NEAR) : at]}\0{text[at + len(name) : at + len(name) + _NEAR]}")
        for name in group.texts
        for at in groups.cooccurrence.offsets([name])
    )
    return min((at for at, near in told if _A_DEATH.search(near)), default=None)
