"""Choose which member of a family a short name means."""

from collections.abc import Sequence

from core.extraction.cast.forms import Form
from core.extraction.cast.groups import Group, Groups, same_standing
from core.extraction.cast.relatives import dies_first, has_second_bearer, is_survived
from core.knowledge.confidence import Verdict

_ONLY = Verdict(0.95, "it is a short form that fits nobody else, and the text does not set the two side by side")
_LIKELIEST = Verdict(0.9, "of those who share the name, this one is about whenever it is used")
_RELATIVE = Verdict(0.65, "the names could be one person's, but could be a relative's")
_CLEAR_LEAD = 1.25
_OPENING = 6_000
"""Characters: a few pages."""
_NOBLE = {"sir", "lord", "lady", "king", "queen"}
_RANK_OR_NAME = {"earl", "duke", "king", "prince", "baron", "marquis", "don", "queen", "princess"}
_OFFICERS = {"mr", "captain", "major", "colonel"}


def attach(groups: Groups, form: Form, candidates: Sequence[Group], by_surname: bool) -> None:
    """Join a name of one word to its owner, suggest an owner, or leave it to be settled scene by scene."""
    own = groups.of(form.text)
    fitting = [g for g in candidates if groups.compatible(g, own) and _titles_agree(groups, own, g, by_surname)]
    weights = {group: affinity(groups, own, group) * (_custom(form, group) if by_surname else 1) for group in fitting}
    ranked = sorted(fitting, key=lambda group: -weights[group])
    if not ranked:
        return
    best = ranked[0]
    if by_surname and form.titles and _could_be_a_relative(groups, form, best):
        groups.suggest(best, own, _RELATIVE)
    elif len(ranked) == 1:
        groups.join(best, own, _ONLY)
    elif by_surname and not form.titles and not own.seen and own.uses < best.uses:
        # A family's name that the narration never gives to anyone in person is as likely their house's or their shop's.
        own.among, own.dropped = ranked, True
    elif own.uses > 1 and (weights[best] > _CLEAR_LEAD * weights[ranked[1]] or own.uses >= 3 * best.uses):
        groups.join(best, own, _LIKELIEST)
    else:
        own.among, own.dropped = ranked, True


def affinity(groups: Groups, own: Group, group: Group) -> float:
    """How well the use of one group's names follows where the other is."""
    ties = groups.ties
    answered = ties.answered(own.texts, group.texts)
    nearness = ties.overlap(own.texts, group.texts) + answered / (answered + 3) / 2 + 0.02
    return nearness * (1 - groups.friction(own, group) / 2)


def _titles_agree(groups: Groups, own: Group, group: Group, by_surname: bool) -> bool:
    """An officer is now and then plain "Mr.". A stray "Sir John" is not the John whom the book is about."""
    ours, theirs = own.standings, group.standings
    if not by_surname and (ours ^ theirs) & _NOBLE:
        if ours:
            return own.uses >= max(2, group.uses / 10)
        return own.uses <= 5 * group.uses or groups.ties.nearness(group.texts, own.texts) >= 0.6
    if same_standing(own, group):
        return True
    rare = own.uses * 4 <= group.uses and groups.strangers(own, group)
    return rare and ours | theirs <= _OFFICERS and groups.ties.overlap(own.texts, group.texts) >= 0.8


def _same_title(form: Form, group: Group) -> list[Form]:
    return [other for other in group.forms if (other.standing or other.titles) == (form.standing or form.titles)]


def _is_younger_sister(surname: Form, group: Group) -> bool:
    """The eldest is "Miss Pike", and it is the others who are "Miss Anna"."""
    given = (form for form in _same_title(surname, group) if len(form.words) == 1)
    return surname.standing == "unmarried" and sum(form.tally.uses for form in given) > 1


def _custom(surname: Form, group: Group) -> float:
    """How well custom lets a surname mean this person. Alone or with a rank it is a man's."""
    if not surname.titled_gender and surname.gender != "female":
        return 0.35 if group.gender == "female" else 1
    if surname.standing == "unmarried":
        return 0.3 if _is_younger_sister(surname, group) else 1
    return 1.5 if _same_title(surname, group) else 1


def _could_be_a_relative(groups: Groups, surname: Form, group: Group) -> bool:
    own, ties, tally = groups.of(surname.text), groups.ties, surname.tally
    same_title, narrated = _same_title(surname, group), tally.uses - tally.spoken
    # A narrator who keeps writing "Mr. John Pike" is telling him from another Mr. Pike.
    spelled_out = sum(other.tally.uses - other.tally.spoken for other in same_title if len(other.words) > 1)
    # But one who brings him on by his full name, and soon shortens it, has only one man in mind.
    introduced = any(0 < ties.first[surname.text] - ties.first[other.text] < _OPENING for other in same_title)
    if spelled_out >= 6 and ((own.uses >= 2 * group.uses and not introduced) or spelled_out >= 2 * narrated >= 6):
        return True
    if _is_younger_sister(surname, group) and narrated >= 5 and not groups.strangers(own, group):
        return True
    if same_title:
        # "Mrs. John Pike" is how a son's wife is told from his mother, who is plain "Mrs. Pike".
        return any(form.wifely for form in same_title)
    if surname.titles[-1] in _RANK_OR_NAME and group.full_names:
        # Earl Maddox may be Wade Maddox's title, or his brother.
        return True
    if not surname.titled_gender:
        unlikely = tally.he or group.standings or own.uses >= 8
        return group.gender == "female" and tally.she <= tally.he and bool(unlikely)
    return _could_be_of_the_household(groups, surname, group)


def _could_be_of_the_household(groups: Groups, surname: Form, group: Group) -> bool:
    """For a "Mr.", "Mrs." or "Miss" that the fuller name is never given."""
    own, ties, tally = groups.of(surname.text), groups.ties, surname.tally
    wedded = surname.standing in ("married", "lady")
    leaning = sum(form.tally.she - form.tally.he for form in group.forms)
    if wedded and group.gender is None and (leaning <= 0 or any(form.titles for form in group.forms)):
        return True
    together = max(ties.overlap(own.texts, group.texts), ties.overlap(group.texts, own.texts))
    if min(own.uses, group.uses) < 5 and (
        is_survived(groups, own, group) or is_survived(groups, group, own) or dies_first(groups, own, group)
    ):
        return True
    if not has_second_bearer(groups, surname, group):
        return False
    if wedded:
        if group.gender is None and group.uses >= 5:
            return True
        # One who never speaks or is spoken to may be a dead mother, and her death must not become her daughter's.
        if not (tally.speaks or tally.addressed):
            return True
        near = max(ties.nearness(own.texts, group.texts), ties.nearness(group.texts, own.texts))
        return (near < 0.4 and together < 0.7) or groups.friction(own, group) > 0.3
    return together < 0.15
