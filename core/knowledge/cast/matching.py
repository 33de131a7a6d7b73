"""Gather the names that their own words tie together: full names, given names, surnames and familiar forms."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from core.knowledge.cast.forms import Form
from core.knowledge.cast.given_names import GENDERS, is_given_name, roots
from core.knowledge.cast.groups import Group, Groups, same_gender, same_standing
from core.knowledge.verdicts import Verdict

_FULLER = Verdict(0.95, "one name is a fuller form of the other, and the text never sets them side by side")
_LIKELIEST = Verdict(0.9, "of those who share the name, this one is about whenever it is used")
_FAMILIAR = Verdict(0.92, "one is a familiar form of the other, and they are used in the same scenes")
_RELATIVE = Verdict(0.65, "the names could be one person's, but could be a relative's")
_NAMESAKE = Verdict(0.65, "one is a familiar form of the other, but could be someone else's name")
_CLEAR_LEAD = 1.25
_ROYAL = {"king", "queen"}
_OFFICERS = {"mr", "captain", "major", "colonel"}
_ENDEARMENT = re.compile(r"(?:(?<=(\w))\1|(?<=g)u)?(?:ie|ey|y)$")


def match_names(groups: Groups) -> None:
    """The surest links come first, since each adds to what is known of a person when the next is weighed."""
    named = [form for form in groups.forms if not form.role]
    holders: dict[str, list[Form]] = defaultdict(list)
    for form in named:
        for word in dict.fromkeys(form.words):
            holders[word].append(form)
    _match_full_names(groups, [form for form in named if len(form.words) > 1], holders)
    single = [form for form in named if len(form.words) == 1]
    given = {form.words[0] for form in single if _is_given(form.words[0], holders[form.words[0]])}
    settled = {form for form in named if len(form.words) > 1}

    def turn(form: Form) -> tuple[bool, bool, bool]:
        by_surname = form.words[0] not in given
        return by_surname, by_surname != bool(form.titles), form.standing in ("married", "lady")

    for form in sorted(single, key=turn):
        kin = [other for other in holders[form.words[0]] if other in settled and _may_shorten(other, form, given)]
        _attach(groups, form, _groups_of(groups, kin), by_surname=form.words[0] not in given)
        if not groups.of(form.text).dropped:
            settled.add(form)
    _match_familiar_forms(groups, named, given)
    _match_pet_names(groups, named)
    _match_roles(groups)


def _groups_of(groups: Groups, forms: Iterable[Form]) -> list[Group]:
    return list(dict.fromkeys(groups.of(form.text) for form in forms))


def _is_wife(form: Form) -> bool:
    """ "Mrs. John Pike" bears her husband's given name, and does not answer to it."""
    return len(form.words) > 1 and form.titled_gender == "female" and GENDERS.get(form.words[0]) == "male"


def _is_given(word: str, holders: Sequence[Form]) -> bool:
    first = sum(form.tally.uses for form in holders if len(form.words) > 1 and form.words[-1] != word)
    last = sum(form.tally.uses for form in holders if form.words[-1] == word and (form.words[0] != word))
    formal = sum(
        f.tally.uses for f in holders if f.words == (word,) and f.standing not in (None, "sir", "lady", "lord")
    )
    bare = sum(form.tally.uses for form in holders if form.words == (word,) and not form.titles)
    if is_given_name(word):
        return first >= last or bare > formal + last
    return first > last and formal <= first + bare


def _match_full_names(groups: Groups, full: Sequence[Form], holders: Mapping[str, Sequence[Form]]) -> None:
    settled: set[Form] = set()
    for form in full:
        near = (other for word in form.words for other in holders[word] if other in settled)
        own = groups.of(form.text)
        for group in _groups_of(groups, (other for other in near if _same_full_name(form, other))):
            if groups.compatible(group, own) and same_standing(group, own):
                groups.join(group, own, _FULLER)
                own = group
                # Only a longer name can hold two shorter ones together.
                if len(form.words) < 3:
                    break
        settled.add(form)


def _same_full_name(one: Form, other: Form) -> bool:
    short, long = sorted((one.words, other.words), key=len)
    if _is_wife(one) != _is_wife(other):
        return False
    if short in (long[: len(short)], long[-len(short) :]):
        return True
    return short[-1] == long[-1] and len(short) == 2 and bool(roots(short[0]) & roots(long[0]))


def _may_shorten(fuller: Form, form: Form, given: set[str]) -> bool:
    word = form.words[0]
    if word in given:
        return not _is_wife(fuller) and (len(fuller.words) == 1 or word != fuller.words[-1])
    return word == fuller.words[-1] or (not form.titles and not _is_wife(fuller))


def _attach(groups: Groups, form: Form, candidates: Sequence[Group], by_surname: bool) -> None:
    own = groups.of(form.text)
    fitting = [group for group in candidates if groups.compatible(group, own) and _titles_agree(groups, own, group)]
    weights = {group: _affinity(groups, own, group) * (_custom(form, group) if by_surname else 1) for group in fitting}
    ranked = sorted(fitting, key=lambda group: -weights[group])
    if not ranked:
        return
    best = ranked[0]
    if _could_be_a_relative(groups, form, best, by_surname):
        groups.suggest(best, own, _RELATIVE)
    elif len(ranked) == 1:
        groups.join(best, own, _FULLER)
    elif own.uses > 1 and (weights[best] > _CLEAR_LEAD * weights[ranked[1]] or own.uses >= 3 * best.uses):
        groups.join(best, own, _LIKELIEST)
    else:
        own.among, own.dropped = ranked, True


def _titles_agree(groups: Groups, own: Group, group: Group) -> bool:
    """An officer is now and then plain "Mr.", but a king is nobody else of his name."""
    if own.standings & _ROYAL and not own.standings & group.standings:
        return not group.full_names
    if same_standing(own, group):
        return True
    rare = own.uses * 4 <= group.uses and groups.strangers(own, group)
    return rare and own.standings | group.standings <= _OFFICERS and groups.ties.overlap(own.texts, group.texts) >= 0.8


def _affinity(groups: Groups, own: Group, group: Group) -> float:
    ties = groups.ties
    answered = ties.answered(own.texts, group.texts)
    nearness = ties.overlap(own.texts, group.texts) + answered / (answered + 3) / 2 + 0.02
    return nearness * (1 - groups.friction(own, group))


def _custom(surname: Form, group: Group) -> float:
    """How well custom lets a surname mean this person.

    Alone or with a rank it is a man's. "Miss Pike" is the eldest sister, and it is the younger who are "Miss Anna".
    """
    if not surname.titled_gender and surname.gender != "female":
        return 0.35 if group.gender == "female" else 1
    same_title = [form for form in group.forms if form.standing and form.standing == surname.standing]
    if surname.standing == "unmarried":
        return 0.4 if sum(form.tally.uses for form in same_title) > 1 else 1
    return 1.5 if same_title else 1


def _could_be_a_relative(groups: Groups, form: Form, group: Group, by_surname: bool) -> bool:
    own, ties = groups.of(form.text), groups.ties
    same_title = [other for other in group.forms if other.standing and other.standing == form.standing]
    # A narrator who keeps writing "Mr. John Pike" is telling him from the Mr. Pike who matters more.
    spelled_out = sum(other.tally.uses - other.tally.spoken for other in same_title if len(other.words) > 1)
    if by_surname and spelled_out >= 6 and own.uses >= 2 * group.uses:
        return True
    together = max(ties.overlap(own.texts, group.texts), ties.overlap(group.texts, own.texts))
    if by_surname and form.standing in ("married", "lady") and not same_title:
        return together < 0.45 or (not groups.strangers(own, group) and groups.friction(own, group) > 0.5)
    return bool(form.titled_gender) and not same_title and min(own.uses, group.uses) >= 5 and together < 0.15


def _match_familiar_forms(groups: Groups, named: Sequence[Form], given: set[str]) -> None:
    bearers: dict[str, list[Form]] = defaultdict(list)
    for form in named:
        if (len(form.words) > 1 or form.words[0] in given) and not _is_wife(form):
            for root in sorted(roots(form.words[0])):
                bearers[root].append(form)
    for form in reversed(named):
        own = groups.of(form.text)
        if (
            form is not own.forms[0]
            or len(form.words) > 1
            or form.words[0] not in given
            or own.full_names
            or own.dropped
        ):
            continue
        others = (other for root in sorted(roots(form.words[0])) for other in bearers[root])
        candidates = _groups_of(groups, (other for other in others if other.words[0] != form.words[0]))
        fitting = [group for group in candidates if groups.compatible(group, own)]
        if best := max(fitting, key=lambda group: _affinity(groups, own, group), default=None):
            lesser, greater = sorted((own, best), key=lambda group: group.uses)
            # A narrator keeps to one name for each speaker.
            one_tag = min(own.speaks, best.speaks) * 8 <= max(own.speaks, best.speaks)
            if one_tag and groups.ties.overlap(lesser.texts, greater.texts) >= 0.5:
                groups.join(best, own, _FAMILIAR)
            else:
                groups.suggest(best, own, _NAMESAKE)


def _match_pet_names(groups: Groups, named: Sequence[Form]) -> None:
    """A name that only speech uses, and that starts as another's does: "Prim" for Primula, "Hobby" for Hobart."""
    by_start: dict[str, list[Form]] = defaultdict(list)
    for form in named:
        by_start[form.words[0][:3]].append(form)
    for form in named:
        own, word = groups.of(form.text), form.words[0]
        if len(own.forms) > 1 or form.text.lower() != word or own.dropped or own.spoken < 0.8 * own.uses:
            continue
        stem = _ENDEARMENT.sub("", word)
        longer = (other for other in by_start[word[:3]] if other.words[0].startswith(stem) and other.words[0] != word)
        fitting = [g for g in _groups_of(groups, longer) if groups.strangers(g, own) and same_gender(g, own)]
        near = [g for g in fitting if g.uses > own.uses and groups.ties.overlap(own.texts, g.texts) >= 0.7]
        if len(near) == 1 and (form.tally.addressed or not is_given_name(word)):
            groups.join(near[0], own, _FAMILIAR)


def _match_roles(groups: Groups) -> None:
    """ "The Rabbit" is "the White Rabbit", and "the Colonel" is Colonel Pike, when there is just one."""
    holders: dict[str, list[Form]] = defaultdict(list)
    for form in groups.forms:
        for word in form.titles if not form.role else form.words if not form.described else ():
            holders[word].append(form)
    for form in groups.forms:
        if form.role and len(form.words) == 1 and not form.described:
            own = groups.of(form.text)
            fitting = [g for g in _groups_of(groups, holders[form.words[0]]) if groups.compatible(g, own)]
            ranked = sorted(fitting, key=lambda group: -group.uses)
            if ranked and ranked[0].uses >= 3 * sum(group.uses for group in ranked[1:]):
                groups.join(ranked[0], own, _FULLER)
