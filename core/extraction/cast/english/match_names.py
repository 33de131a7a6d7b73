"""Join the names that their own words tie together: full names, given names, surnames and familiar forms."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from core.extraction.cast.english.match_families import affinity, attach_short_name
from core.extraction.cast.english.name_groups import NameGroup, NameGroups, same_gender, same_standing
from core.extraction.cast.english.name_variants import NameVariant
from core.knowledge.confidence import Rating
from core.languages.en.given_names import formal_names, is_given_name

_FULLER = Rating(0.95, "one name is a fuller form of the other, and the text never sets them side by side")
_FAMILIAR = Rating(0.92, "one is a familiar form of the other, and they are used in the same scenes")
_NAMESAKE = Rating(0.65, "one is a familiar form of the other, but could be someone else's name")
_ENDEARMENT = re.compile(r"(?:(?<=(\w))\1|(?<=g)u)?(?:ie|ey|y)$")


def match_names(groups: NameGroups) -> None:
    """Join the groups whose names share a word, or are familiar forms of each other.

    The surest links come first, since each adds to what is known of a person when the next is weighed.
    """
    named = [variant for variant in groups.variants if not variant.role]
    holders: dict[str, list[NameVariant]] = defaultdict(list)
    for variant in named:
        for word in dict.fromkeys(variant.words):
            holders[word].append(variant)
    _match_full_names(groups, [variant for variant in named if len(variant.words) > 1], holders)
    single = [variant for variant in named if len(variant.words) == 1]
    given = {variant.words[0] for variant in single if _is_given(variant.words[0], holders[variant.words[0]])}
    settled = {variant for variant in named if len(variant.words) > 1}

    def settle(variants: Iterable[NameVariant], by_surname: bool) -> None:
        for variant in variants:
            kin = [
                other for other in holders[variant.words[0]] if other in settled and _may_shorten(other, variant, given)
            ]
            attach_short_name(groups, variant, groups.holding(kin), by_surname)
            if not groups.of(variant.text).dropped:
                settled.add(variant)

    settle(
        sorted((variant for variant in single if variant.words[0] in given), key=lambda variant: bool(variant.titles)),
        False,
    )
    _match_familiar_full_names(groups, named)
    # The daughters are placed before it is asked whether "Mrs. Pike" is one of the women with that surname.
    surnames = (variant for variant in single if variant.words[0] not in given)
    settle(sorted(surnames, key=lambda variant: (not variant.titles, variant.standing in ("married", "lady"))), True)
    _match_familiar_forms(groups, named, given)
    _match_pet_names(groups, named)
    _match_roles(groups)


def _is_given(word: str, holders: Sequence[NameVariant]) -> bool:
    first = sum(variant.counts.uses for variant in holders if len(variant.words) > 1 and variant.words[-1] != word)
    last = sum(variant.counts.uses for variant in holders if variant.words[-1] == word and (variant.words[0] != word))
    formal = sum(
        f.counts.uses for f in holders if f.words == (word,) and f.standing not in (None, "sir", "lady", "lord")
    )
    bare = sum(variant.counts.uses for variant in holders if variant.words == (word,) and not variant.titles)
    if is_given_name(word):
        return first >= last or bare > formal + last
    return first > last and formal <= first + bare


def _match_full_names(
    groups: NameGroups, full: Sequence[NameVariant], holders: Mapping[str, Sequence[NameVariant]]
) -> None:
    settled: set[NameVariant] = set()
    for variant in full:
        near = (other for word in variant.words for other in holders[word] if other in settled)
        own = groups.of(variant.text)
        for group in groups.holding(other for other in near if _same_full_name(variant, other)):
            if groups.compatible(group, own) and same_standing(group, own):
                groups.join(group, own, _FULLER)
                own = group
                # Only a longer name can hold two shorter ones together.
                if len(variant.words) < 3:
                    break
        settled.add(variant)


def _same_full_name(one: NameVariant, other: NameVariant) -> bool:
    short, long = sorted((one, other), key=lambda variant: len(variant.words))
    size = len(short.words)
    if one.wifely != other.wifely or ((one.number or other.number) and one.words != other.words):
        return False
    # "Sir" goes with the first of the given names.
    by_ending = short.words == long.words[-size:] and short.standing != "sir"
    return by_ending or short.words in (long.words[:size], (long.words[0], long.words[-1]))


def _match_familiar_full_names(groups: NameGroups, named: Sequence[NameVariant]) -> None:
    """Join Tom Pike to Thomas Pike, unless by now the text has shown them for father and son."""
    bearers: dict[tuple[str, str], list[NameVariant]] = defaultdict(list)
    for variant in named:
        if len(variant.words) > 1 and not variant.wifely:
            for root in sorted(formal_names(variant.words[0])):
                own = groups.of(variant.text)
                for group in groups.holding(bearers[root, variant.words[-1]]):
                    if groups.compatible(group, own) and same_standing(group, own) and _one_in_narration(group, own):
                        groups.join(group, own, _FAMILIAR)
                        break
                bearers[root, variant.words[-1]].append(variant)


def _one_in_narration(group: NameGroup, other: NameGroup) -> bool:
    """Whether the narration keeps to one of two names. Friends may vary a given name, but a narrator does not."""
    return min(group.uses - group.spoken, other.uses - other.spoken) < 15


def _may_shorten(fuller: NameVariant, variant: NameVariant, given: set[str]) -> bool:
    word = variant.words[0]
    if fuller.number:
        return fuller.number == variant.words
    if word in given:
        return fuller.wifely == variant.wifely and (len(fuller.words) == 1 or word != fuller.words[-1])
    return word == fuller.words[-1] or (not variant.titles and not fuller.wifely)


def _match_familiar_forms(groups: NameGroups, named: Sequence[NameVariant], given: set[str]) -> None:
    bearers: dict[str, list[NameVariant]] = defaultdict(list)
    for variant in named:
        if (len(variant.words) > 1 or variant.words[0] in given) and not variant.wifely:
            for root in sorted(formal_names(variant.words[0])):
                bearers[root].append(variant)
    for variant in reversed(named):
        own = groups.of(variant.text)
        if (
            variant is not own.variants[0]
            or len(variant.words) > 1
            or variant.words[0] not in given
            or own.full_names
            or own.dropped
        ):
            continue
        others = (other for root in sorted(formal_names(variant.words[0])) for other in bearers[root])
        candidates = groups.holding(other for other in others if other.words[0] != variant.words[0])
        fitting = [group for group in candidates if groups.compatible(group, own)]
        if best := max(fitting, key=lambda group: affinity(groups, own, group), default=None):
            lesser, greater = sorted((own, best), key=lambda group: group.uses)
            one_tag = lesser.speaks * 8 <= greater.speaks and _one_in_narration(own, best)
            if one_tag and groups.cooccurrence.overlap(lesser.texts, greater.texts) >= 0.5:
                groups.join(best, own, _FAMILIAR)
            else:
                groups.suggest(best, own, _NAMESAKE)


def _match_pet_names(groups: NameGroups, named: Sequence[NameVariant]) -> None:
    """Join a name that only speech uses to one that starts alike: "Prim" to Primula, "Hobby" to Hobart."""
    by_start: dict[str, list[NameVariant]] = defaultdict(list)
    for variant in named:
        by_start[variant.words[0][:3]].append(variant)
    for variant in named:
        own, word = groups.of(variant.text), variant.words[0]
        if len(own.variants) > 1 or variant.text.lower() != word or own.dropped or own.spoken < 0.8 * own.uses:
            continue
        stem = _ENDEARMENT.sub("", word)
        longer = (other for other in by_start[word[:3]] if other.words[0].startswith(stem) and other.words[0] != word)
        fitting = [g for g in groups.holding(longer) if groups.strangers(g, own) and same_gender(g, own)]
        near = [g for g in fitting if g.uses > own.uses and groups.cooccurrence.overlap(own.texts, g.texts) >= 0.7]
        if len(near) == 1 and (variant.counts.addressed or not is_given_name(word)):
            groups.join(near[0], own, _FAMILIAR)


def _match_roles(groups: NameGroups) -> None:
    """Join "the Rabbit" to "the White Rabbit", and "the Colonel" to Colonel Pike, when there is just one."""
    holders: dict[str, list[NameVariant]] = defaultdict(list)
    for variant in groups.variants:
        for word in variant.titles if not variant.role else variant.words if not variant.described else ():
            holders[word].append(variant)
    for variant in groups.variants:
        if variant.role and len(variant.words) == 1 and not variant.described:
            own = groups.of(variant.text)
            fitting = [g for g in groups.holding(holders[variant.words[0]]) if groups.compatible(g, own)]
            ranked = sorted(fitting, key=lambda group: -group.uses)
            if ranked and ranked[0].uses >= 3 * sum(group.uses for group in ranked[1:]):
                groups.join(ranked[0], own, _FULLER)
            elif ranked and not ranked[0].nameless:
                own.among, own.dropped = ranked, True
