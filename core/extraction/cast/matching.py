"""Gather the names that their own words tie together: full names, given names, surnames and familiar forms."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from core.extraction.cast.families import affinity, attach
from core.extraction.cast.forms import Form
from core.extraction.cast.given_names import is_given_name, roots
from core.extraction.cast.groups import Group, Groups, same_gender, same_standing
from core.knowledge.confidence import Verdict

_FULLER = Verdict(0.95, "one name is a fuller form of the other, and the text never sets them side by side")
_FAMILIAR = Verdict(0.92, "one is a familiar form of the other, and they are used in the same scenes")
_NAMESAKE = Verdict(0.65, "one is a familiar form of the other, but could be someone else's name")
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

    def settle(forms: Iterable[Form], by_surname: bool) -> None:
        for form in forms:
            kin = [other for other in holders[form.words[0]] if other in settled and _may_shorten(other, form, given)]
            attach(groups, form, groups.holding(kin), by_surname)
            if not groups.of(form.text).dropped:
                settled.add(form)

    settle(sorted((form for form in single if form.words[0] in given), key=lambda form: bool(form.titles)), False)
    _match_familiar_full_names(groups, named)
    # The daughters are placed before it is asked whether "Mrs. Pike" is one of the women with that surname.
    surnames = (form for form in single if form.words[0] not in given)
    settle(sorted(surnames, key=lambda form: (not form.titles, form.standing in ("married", "lady"))), True)
    _match_familiar_forms(groups, named, given)
    _match_pet_names(groups, named)
    _match_roles(groups)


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
        for group in groups.holding(other for other in near if _same_full_name(form, other)):
            if groups.compatible(group, own) and same_standing(group, own):
                groups.join(group, own, _FULLER)
                own = group
                # Only a longer name can hold two shorter ones together.
                if len(form.words) < 3:
                    break
        settled.add(form)


def _same_full_name(one: Form, other: Form) -> bool:
    short, long = sorted((one, other), key=lambda form: len(form.words))
    size = len(short.words)
    if one.wifely != other.wifely or ((one.number or other.number) and one.words != other.words):
        return False
    # "Sir" goes with the first of the given names.
    by_ending = short.words == long.words[-size:] and short.standing != "sir"
    return by_ending or short.words in (long.words[:size], (long.words[0], long.words[-1]))


def _match_familiar_full_names(groups: Groups, named: Sequence[Form]) -> None:
    """Tom Pike is Thomas Pike, unless by now the text has shown them for father and son."""
    bearers: dict[tuple[str, str], list[Form]] = defaultdict(list)
    for form in named:
        if len(form.words) > 1 and not form.wifely:
            for root in sorted(roots(form.words[0])):
                own = groups.of(form.text)
                for group in groups.holding(bearers[root, form.words[-1]]):
                    if groups.compatible(group, own) and same_standing(group, own) and _one_in_narration(group, own):
                        groups.join(group, own, _FAMILIAR)
                        break
                bearers[root, form.words[-1]].append(form)


def _one_in_narration(group: Group, other: Group) -> bool:
    """Friends may vary a given name, but a narrator keeps to one form of it."""
    return min(group.uses - group.spoken, other.uses - other.spoken) < 15


def _may_shorten(fuller: Form, form: Form, given: set[str]) -> bool:
    word = form.words[0]
    if fuller.number:
        return fuller.number == form.words
    if word in given:
        return fuller.wifely == form.wifely and (len(fuller.words) == 1 or word != fuller.words[-1])
    return word == fuller.words[-1] or (not form.titles and not fuller.wifely)


def _match_familiar_forms(groups: Groups, named: Sequence[Form], given: set[str]) -> None:
    bearers: dict[str, list[Form]] = defaultdict(list)
    for form in named:
        if (len(form.words) > 1 or form.words[0] in given) and not form.wifely:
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
        candidates = groups.holding(other for other in others if other.words[0] != form.words[0])
        fitting = [group for group in candidates if groups.compatible(group, own)]
        if best := max(fitting, key=lambda group: affinity(groups, own, group), default=None):
            lesser, greater = sorted((own, best), key=lambda group: group.uses)
            one_tag = lesser.speaks * 8 <= greater.speaks and _one_in_narration(own, best)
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
        fitting = [g for g in groups.holding(longer) if groups.strangers(g, own) and same_gender(g, own)]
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
            fitting = [g for g in groups.holding(holders[form.words[0]]) if groups.compatible(g, own)]
            ranked = sorted(fitting, key=lambda group: -group.uses)
            if ranked and ranked[0].uses >= 3 * sum(group.uses for group in ranked[1:]):
                groups.join(ranked[0], own, _FULLER)
            elif ranked and not ranked[0].nameless:
                own.among, own.dropped = ranked, True
