"""Gather the names that their own words tie together: full names, given names, surnames and familiar forms."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from core.knowledge.cast.forms import Form
from core.knowledge.cast.given_names import GENDERS, is_given_name, roots
from core.knowledge.cast.groups import Group, Groups, same_standing
from core.knowledge.verdicts import Verdict

_FULLER = Verdict(0.95, "one name is a fuller form of the other, and the text never sets them side by side")
_LIKELIEST = Verdict(0.9, "of those who share the name, this one is about whenever it is used")
_FAMILIAR = Verdict(0.92, "one is a familiar form of the other, and they are used in the same scenes")
_RELATIVE = Verdict(0.65, "the names could be one person's, but could be a relative's")
_NAMESAKE = Verdict(0.65, "one is a familiar form of the other, but could be someone else's name")
_CLEAR_LEAD = 1.25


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
    for form in sorted(
        single, key=lambda form: (form.words[0] not in given, (form.words[0] in given) == bool(form.titles))
    ):
        kin = [other for other in holders[form.words[0]] if other in settled and _may_shorten(other, form, given)]
        _attach(groups, form, _groups_of(groups, kin), by_surname=form.words[0] not in given)
        settled.add(form)
    _match_familiar_forms(groups, named, given)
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
    fitting = [group for group in candidates if groups.compatible(group, own) and same_standing(group, own)]
    if by_surname and not form.titled_gender and form.gender != "female":
        # By custom a bare surname, or one with a rank, is a man's, if the family has one.
        fitting = [group for group in fitting if group.gender != "female"] or fitting
    ranked = sorted(((_affinity(groups, own, group), group) for group in fitting), key=lambda pair: -pair[0])
    if not ranked:
        return
    lead, best = ranked[0]
    if len(ranked) == 1:
        groups.join(best, own, _FULLER)
    elif lead > _CLEAR_LEAD * ranked[1][0]:
        groups.join(best, own, _LIKELIEST)
    else:
        groups.suggest(best, own, _RELATIVE)


def _affinity(groups: Groups, own: Group, group: Group) -> float:
    ties = groups.ties
    answered = ties.answered(own.texts, group.texts)
    titled = 1.5 if own.standings & group.standings else 1
    nearness = ties.overlap(own.texts, group.texts) + answered / (answered + 3) + 0.02
    return titled * nearness * (1 - groups.friction(own, group))


def _match_familiar_forms(groups: Groups, named: Sequence[Form], given: set[str]) -> None:
    bearers: dict[str, list[Form]] = defaultdict(list)
    for form in named:
        if (len(form.words) > 1 or form.words[0] in given) and not _is_wife(form):
            for root in sorted(roots(form.words[0])):
                bearers[root].append(form)
    for form in reversed(named):
        own = groups.of(form.text)
        if form is not own.forms[0] or len(form.words) > 1 or form.words[0] not in given or own.full_names:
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


def _match_roles(groups: Groups) -> None:
    """ "The Rabbit" is "the White Rabbit", and "the Colonel" is Colonel Pike, when there is just one."""
    holders: dict[str, list[Form]] = defaultdict(list)
    for form in groups.forms:
        for word in form.titles if not form.role else form.words[-1:] if not form.described else ():
            holders[word].append(form)
    for form in groups.forms:
        if form.role and len(form.words) == 1 and not form.described:
            own = groups.of(form.text)
            fitting = [g for g in _groups_of(groups, holders[form.words[0]]) if groups.compatible(g, own)]
            ranked = sorted(fitting, key=lambda group: -group.uses)
            if ranked and ranked[0].uses >= 3 * sum(group.uses for group in ranked[1:]):
                groups.join(ranked[0], own, _FULLER)
