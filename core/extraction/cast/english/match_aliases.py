"""Join the names that share no word, and decide which descriptions stand for someone who has a name."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from core.extraction.cast.english.name_groups import NameGroup, NameGroups, same_gender, same_standing
from core.extraction.cast.flat_text import FlatText
from core.extraction.cast.records import NARRATOR, NameUse
from core.knowledge.confidence import Rating
from core.languages.en import cast_words

_ANSWERS = Rating(0.9, "when one name is called, it is the other who answers")
_MAY_ANSWER = Rating(0.7, "when one name is called, the other has answered")
_TOLD = Rating(0.95, "the narration gives both names to one person")
_INTRODUCED = Rating(0.9, "someone known only by a description gives this as their name")
_HEARSAY = Rating(0.7, "a character gives both names to one person")
_RENAMING = re.compile(
    r"(?:,| \(| was|, who was| is)? ?(?:(?:otherwise|better|also|commonly|usually|generally) )?"
    r"(?:alias|otherwise|known (?:to [a-z ]{1,25} )?as|nicknamed|née|formerly|none other than|"
    r"whose (?:real|true) name (?:was|is)|(?:(?<=wise )|(?<=also )|(?<=ly ))called) [\"“‘']?(?:[Tt]he )?"
    r"|['’]s (?:real|true) name (?:was|is) | (?:was (?:really|in fact|in truth)|turned out to be) (?:the )?"
)
_INTRODUCTION = re.compile(r"(?:\bI am|\bI['’]m|[Mm]y (?:real |true )?name(?: is|['’]s)) (?:the )?$")
_SPEECHES_OF_A_NARRATOR = 2
_APPOSITION = re.compile(r"(?:,| was) the (?:[a-z-]+ )?([a-z-]+)(?:[,.;]| of\b)")


def match_aliases(groups: NameGroups, book: FlatText, uses: Sequence[NameUse]) -> None:
    """Join the names that the text says are one person's, or that one person answers to, and name the narrator."""
    _match_renamings(groups, book, uses)
    _match_introductions(groups, book, uses)
    _name_narrator(groups)
    for called in sorted(groups, key=lambda group: -group.uses):
        if groups.of(called.texts[0]) is called and NARRATOR not in called.texts and not called.among:
            _match_answers(groups, called)


def _match_renamings(groups: NameGroups, book: FlatText, uses: Sequence[NameUse]) -> None:
    for use, following in pairwise(uses):
        if following.start - use.end < 60 and _RENAMING.fullmatch(book.text, use.end, following.start):
            group, other = groups.of(use.name), groups.of(following.name)
            if group is not other and same_gender(group, other) and book.text[following.end] not in "'’":
                if use.spoken:
                    groups.suggest(group, other, _HEARSAY, following.start)
                else:
                    groups.join(group, other, _TOLD, following.start)


def _match_introductions(groups: NameGroups, book: FlatText, uses: Sequence[NameUse]) -> None:
    speakers = {use.paragraph: use.name for use in uses if use.speaks}
    for use in uses:
        if use.spoken and use.paragraph in speakers and book.text[use.end] in ",.;!":
            speaker, named = groups.of(speakers[use.paragraph]), groups.of(use.name)
            claims = _INTRODUCTION.search(book.text, max(0, use.start - 24), use.start)
            if not claims or NARRATOR in speaker.texts or not groups.compatible(speaker, named):
                continue
            if not speaker.nameless:
                groups.suggest(speaker, named, _HEARSAY, use.start)
            elif _is_somebody(groups, speaker):
                groups.join(named, speaker, _INTRODUCED, use.start)


def _match_answers(groups: NameGroups, called: NameGroup) -> None:
    """Join someone who is spoken to and seldom speaks to the one who keeps answering."""
    answers: dict[NameGroup, list[int]] = defaultdict(list)
    for text in called.texts:
        for name, offsets in groups.cooccurrence.answers.get(text, {}).items():
            answers[groups.of(name)] += offsets
    speaker = max(answers, key=lambda group: len(answers[group]), default=called)
    count = len(answers[speaker])
    if count < 2 or count * 2 <= sum(map(len, answers.values())) or NARRATOR in speaker.texts:
        return
    if not (_is_somebody(groups, speaker) and groups.compatible(called, speaker) and same_standing(called, speaker)):
        return
    if speaker.nameless:
        sure = count >= 3
    else:
        # Less will do if the name fills a gap: a given name for someone known by a surname, or the reverse.
        clash = (called.given_names and speaker.given_names) or (called.surnames and speaker.surnames)
        needed = 2 + (called.spoken < 0.9 * called.uses) + 2 * bool(clash)
        sure = count >= needed and groups.strangers(called, speaker) and called.speaks * 4 <= speaker.speaks
    (groups.join if sure else groups.suggest)(called, speaker, _ANSWERS if sure else _MAY_ANSWER, min(answers[speaker]))


def _is_somebody(groups: NameGroups, group: NameGroup) -> bool:
    """Whether a group can be an alias. A description must have a large part, and be no title that others may hold."""
    return not group.described or (groups.leads(group) and not group.words & cast_words.TITLES.keys())


def _name_narrator(groups: NameGroups) -> None:
    """Find the narrator's name: it is spoken to, answers as "I", and is all but missing from the narration."""
    narrator = next((group for group in groups if NARRATOR in group.texts), None)
    if narrator is None:
        return
    if narrator.speaks < _SPEECHES_OF_A_NARRATOR or narrator.speaks * 40 < groups.speeches:
        narrator.dropped = True
        return

    def signs(group: NameGroup) -> float:
        answered = groups.cooccurrence.answered(group.texts, [NARRATOR])
        addressed = sum(variant.counts.addressed for variant in group.variants)
        return 3 * answered + addressed - 3 * groups.cooccurrence.apart(group.texts, [NARRATOR])

    unseen = [g for g in groups if g is not narrator and g.spoken >= 0.7 * g.uses and g.speaks * 10 <= narrator.speaks]
    if (named := max(unseen, key=signs, default=None)) and signs(named) >= 3:
        groups.join(named, narrator, _ANSWERS)


def settle_descriptions(groups: NameGroups, book: FlatText, uses: Sequence[NameUse]) -> None:
    """Drop from the cast each description that stands for a named person, or could be anybody.

    After "Mr. Pike, the beadle", "the beadle" stands for him. As an alias it would claim every other beadle.
    """
    holders: dict[str, list[NameGroup]] = defaultdict(list)
    for use in uses:
        if (found := _APPOSITION.match(book.text, use.end)) and not groups.of(use.name).described:
            holders[found[1]].append(groups.of(use.name))
    in_scene: dict[str, list[NameGroup]] = defaultdict(list)
    for group in groups:
        if not group.described:
            for scene in groups.cooccurrence.scenes_of(group.texts):
                in_scene[scene].append(group)
            for variant in group.variants:
                for word in variant.words[-1:] if variant.role else variant.titles:
                    holders["doctor" if word == "dr" else word].append(group)
    for group in groups:
        if group.described and NARRATOR not in group.texts:
            noun = group.variants[0].words[-1]
            group.among = [other for other in dict.fromkeys(holders[noun]) if groups.compatible(group, other)]
            group.dropped = bool(group.among) or _fits_anybody(groups, group) or _shadowed(groups, group, in_scene)


def _fits_anybody(groups: NameGroups, group: NameGroup) -> bool:
    words = group.variants[0].words
    if words[-1] not in cast_words.ANYBODY or groups.leads(group):
        return False
    return len(words) == 1 or len(groups.cooccurrence.scenes_of(group.texts)) > 2


def _shadowed(groups: NameGroups, group: NameGroup, in_scene: dict[str, list[NameGroup]]) -> bool:
    """Whether, wherever it speaks, someone is named at least as often who never talks to it."""
    cooccurrence = groups.cooccurrence
    noun_gender = cast_words.NOUN_GENDERS.get(group.variants[0].words[-1])
    shadowed = 0
    for scene, count in cooccurrence.scenes_of(group.texts).items():
        for other in in_scene[scene]:
            named = sum(cooccurrence.scenes[text].get(scene, 0) for text in other.texts)
            alike = same_gender(group, other) and (noun_gender is None or other.gender in (None, noun_gender))
            if named >= max(count, 3) and alike and groups.friction(group, other) < 0.5:
                shadowed += count
                break
    return shadowed >= 0.6 * group.uses
