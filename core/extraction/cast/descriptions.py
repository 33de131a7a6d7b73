"""Tell a character who has only a description from a description of a character who has a name."""

import re
from collections import defaultdict
from collections.abc import Sequence

from core.extraction.cast.groups import Group, Groups, same_gender
from core.extraction.cast.pages import Pages
from core.extraction.cast.records import NARRATOR, Use
from core.languages.en import cast_words as lexicon

_APPOSITION = re.compile(r"(?:,| was) the (?:[a-z-]+ )?([a-z-]+)(?:[,.;]| of\b)")


def settle_descriptions(groups: Groups, pages: Pages, uses: Sequence[Use]) -> None:
    """After "Mr. Pike, the beadle", "the beadle" stands for him. As an alias it would claim every other beadle."""
    holders: dict[str, list[Group]] = defaultdict(list)
    for use in uses:
        if (found := _APPOSITION.match(pages.text, use.end)) and not groups.of(use.name).described:
            holders[found[1]].append(groups.of(use.name))
    in_scene: dict[str, list[Group]] = defaultdict(list)
    for group in groups:
        if not group.described:
            for scene in groups.ties.scenes_of(group.texts):
                in_scene[scene].append(group)
            for form in group.forms:
                for word in form.words[-1:] if form.role else form.titles:
                    holders["doctor" if word == "dr" else word].append(group)
    for group in groups:
        if group.described and NARRATOR not in group.texts:
            noun = group.forms[0].words[-1]
            group.among = [other for other in dict.fromkeys(holders[noun]) if groups.compatible(group, other)]
            group.dropped = bool(group.among) or _fits_anybody(groups, group) or _shadowed(groups, group, in_scene)


def _fits_anybody(groups: Groups, group: Group) -> bool:
    words = group.forms[0].words
    if words[-1] not in lexicon.ANYBODY or groups.leads(group):
        return False
    return len(words) == 1 or len(groups.ties.scenes_of(group.texts)) > 2


def _shadowed(groups: Groups, group: Group, in_scene: dict[str, list[Group]]) -> bool:
    """Whether, wherever it speaks, someone is named at least as often who never talks to it."""
    ties = groups.ties
    noun_gender = lexicon.NOUN_GENDERS.get(group.forms[0].words[-1])
    shadowed = 0
    for scene, count in ties.scenes_of(group.texts).items():
        for other in in_scene[scene]:
            named = sum(ties.scenes[text].get(scene, 0) for text in other.texts)
            alike = same_gender(group, other) and (noun_gender is None or other.gender in (None, noun_gender))
            if named >= max(count, 3) and alike and groups.friction(group, other) < 0.5:
                shadowed += count
                break
    return shadowed >= 0.6 * group.uses
