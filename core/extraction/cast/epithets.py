"""Gather the names that share no word: by who answers to them, and by what the text says outright."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from core.extraction.cast.groups import Group, Groups, same_gender, same_standing
from core.extraction.cast.pages import Pages
from core.extraction.cast.records import NARRATOR, Use
from core.knowledge.confidence import Verdict
from core.languages.en import cast_words as lexicon

_ANSWERS = Verdict(0.9, "when one name is called, it is the other who answers")
_MAY_ANSWER = Verdict(0.7, "when one name is called, the other has answered")
_TOLD = Verdict(0.95, "the narration gives both names to one person")
_INTRODUCED = Verdict(0.9, "someone known only by a description gives this as their name")
_HEARSAY = Verdict(0.7, "a character gives both names to one person")
_RENAMING = re.compile(
    r"(?:,| \(| was|, who was| is)? ?(?:(?:otherwise|better|also|commonly|usually|generally) )?"
    r"(?:alias|otherwise|known (?:to [a-z ]{1,25} )?as|nicknamed|née|formerly|none other than|"
    r"whose (?:real|true) name (?:was|is)|(?:(?<=wise )|(?<=also )|(?<=ly ))called) [\"“‘']?(?:[Tt]he )?"
    r"|['’]s (?:real|true) name (?:was|is) | (?:was (?:really|in fact|in truth)|turned out to be) (?:the )?"
)
_INTRODUCTION = re.compile(r"(?:\bI am|\bI['’]m|[Mm]y (?:real |true )?name(?: is|['’]s)) (?:the )?$")
_SPEECHES_OF_A_NARRATOR = 2


def match_epithets(groups: Groups, pages: Pages, uses: Sequence[Use]) -> None:
    _match_renamings(groups, pages, uses)
    _match_introductions(groups, pages, uses)
    _name_narrator(groups)
    for called in sorted(groups, key=lambda group: -group.uses):
        if groups.of(called.texts[0]) is called and NARRATOR not in called.texts and not called.among:
            _match_answers(groups, called)


def _match_renamings(groups: Groups, pages: Pages, uses: Sequence[Use]) -> None:
    for use, following in pairwise(uses):
        if following.start - use.end < 60 and _RENAMING.fullmatch(pages.text, use.end, following.start):
            group, other = groups.of(use.name), groups.of(following.name)
            if group is not other and same_gender(group, other) and pages.text[following.end] not in "'’":
                if use.spoken:
                    groups.suggest(group, other, _HEARSAY, following.start)
                else:
                    groups.join(group, other, _TOLD, following.start)


def _match_introductions(groups: Groups, pages: Pages, uses: Sequence[Use]) -> None:
    speakers = {use.paragraph: use.name for use in uses if use.speaks}
    for use in uses:
        if use.spoken and use.paragraph in speakers and pages.text[use.end] in ",.;!":
            speaker, named = groups.of(speakers[use.paragraph]), groups.of(use.name)
            claims = _INTRODUCTION.search(pages.text, max(0, use.start - 24), use.start)
            if not claims or NARRATOR in speaker.texts or not groups.compatible(speaker, named):
                continue
            if not speaker.nameless:
                groups.suggest(speaker, named, _HEARSAY, use.start)
            elif _is_somebody(groups, speaker):
                groups.join(named, speaker, _INTRODUCED, use.start)


def _match_answers(groups: Groups, called: Group) -> None:
    """Someone who is spoken to and seldom speaks may be the one who keeps answering."""
    answers: dict[Group, list[int]] = defaultdict(list)
    for text in called.texts:
        for name, offsets in groups.ties.answers.get(text, {}).items():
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


def _is_somebody(groups: Groups, group: Group) -> bool:
    """A description in lower case can be an alias only if it has a large part, and is no title that others may hold."""
    return not group.described or (groups.leads(group) and not group.words & lexicon.TITLES.keys())


def _name_narrator(groups: Groups) -> None:
    """The narrator is spoken to, answers as "I", and is all but missing from the narration."""
    narrator = next((group for group in groups if NARRATOR in group.texts), None)
    if narrator is None:
        return
    if narrator.speaks < _SPEECHES_OF_A_NARRATOR or narrator.speaks * 40 < groups.speeches:
        narrator.dropped = True
        return

    def signs(group: Group) -> float:
        answered = groups.ties.answered(group.texts, [NARRATOR])
        addressed = sum(form.tally.addressed for form in group.forms)
        return 3 * answered + addressed - 3 * groups.ties.apart(group.texts, [NARRATOR])

    unseen = [g for g in groups if g is not narrator and g.spoken >= 0.7 * g.uses and g.speaks * 10 <= narrator.speaks]
    if (named := max(unseen, key=signs, default=None)) and signs(named) >= 3:
        groups.join(named, narrator, _ANSWERS)
