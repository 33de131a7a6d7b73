"""Gather the names that share no word: by who answers to them, and by what the text says outright."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from core.knowledge.cast import lexicon
from core.knowledge.cast.groups import Group, Groups, same_gender
from core.knowledge.cast.pages import Pages
from core.knowledge.cast.records import NARRATOR, Use
from core.knowledge.verdicts import Verdict

_ANSWERS = Verdict(0.9, "when one name is called, it is the other who answers")
_MAY_ANSWER = Verdict(0.7, "when one name is called, the other has answered")
_TOLD = Verdict(0.95, "the text gives both names to one person")
_HEARSAY = Verdict(0.7, "a character gives both names to one person")
_RENAMING = re.compile(
    r"(?:,| \(| was|, who was| is)? ?(?:(?:otherwise|better|also|commonly|usually|generally) )?"
    r"(?:alias|otherwise|known (?:to [a-z ]{1,25} )?as|nicknamed|née|formerly|none other than|"
    r"whose (?:real|true) name (?:was|is)|(?:(?<=wise )|(?<=also )|(?<=ly ))called) [\"“‘']?(?:[Tt]he )?"
    r"|['’]s (?:real|true) name (?:was|is) "
)
_APPOSITION = re.compile(r", (the [a-z-]+(?: [a-z-]+)?)[,.;]")
_SPEECHES_OF_A_NARRATOR = 2


def match_epithets(groups: Groups, pages: Pages, uses: Sequence[Use]) -> None:
    _match_renamings(groups, pages, uses)
    _match_answers(groups)
    _drop_descriptions(groups, pages, uses)


def _match_renamings(groups: Groups, pages: Pages, uses: Sequence[Use]) -> None:
    for use, following in pairwise(uses):
        if following.start - use.end < 60 and _RENAMING.fullmatch(pages.text, use.end, following.start):
            group, other = groups.of(use.name), groups.of(following.name)
            if group is not other and same_gender(group, other) and pages.text[following.end] not in "'’":
                if use.spoken:
                    groups.suggest(group, other, _HEARSAY, following.start)
                else:
                    groups.join(group, other, _TOLD, following.start)


def _match_answers(groups: Groups) -> None:
    """Someone who is spoken to and never speaks, and someone who answers and is never spoken to, are one."""
    for called in sorted(groups, key=lambda group: -group.uses):
        if groups.of(called.forms[0].text) is not called:
            continue
        answers: dict[Group, list[int]] = defaultdict(list)
        for text in called.texts:
            for speaker, offsets in groups.ties.answers.get(text, {}).items():
                answers[groups.of(speaker)] += offsets
        total = sum(map(len, answers.values()))
        speaker_group = max(answers, key=lambda group: len(answers[group]), default=called)
        offsets = sorted(answers[speaker_group])
        if not _is_nameless(speaker_group) or not same_gender(called, speaker_group) or speaker_group is called:
            continue
        if NARRATOR in speaker_group.texts:
            continue
        if len(offsets) * 2 > total and called.speaks <= speaker_group.speaks:
            friction = groups.friction(called, speaker_group)
            if len(offsets) >= 3 and friction < 1 and not speaker_group.forms[0].described:
                groups.join(called, speaker_group, _ANSWERS, offsets[0])
            elif len(offsets) >= 2 and friction < 1:
                groups.suggest(called, speaker_group, _MAY_ANSWER, offsets[0])
    _name_narrator(groups)


def _is_nameless(group: Group) -> bool:
    return all(form.role for form in group.forms)


def _name_narrator(groups: Groups) -> None:
    """The narrator is spoken to, answers as "I", and is all but missing from the narration."""
    narrator = next((group for group in groups if NARRATOR in group.texts), None)
    if narrator is None:
        return
    if narrator.speaks < _SPEECHES_OF_A_NARRATOR or narrator.speaks * 40 < sum(group.speaks for group in groups):
        groups.drop(narrator)
        return

    def signs(group: Group) -> float:
        answered = groups.ties.answered(group.texts, [NARRATOR])
        addressed = sum(form.tally.addressed for form in group.forms)
        return 3 * answered + addressed - 3 * groups.ties.apart(group.texts, [NARRATOR])

    unseen = [g for g in groups if g is not narrator and g.spoken >= 0.7 * g.uses and g.speaks * 10 <= narrator.speaks]
    if (named := max(unseen, key=signs, default=None)) and signs(named) >= 3:
        groups.join(named, narrator, _ANSWERS)


def _drop_descriptions(groups: Groups, pages: Pages, uses: Sequence[Use]) -> None:
    """ "The beadle" is in the cast only if no named person is the beadle, and the words fit one person alone."""
    taken = {found[1] for use in uses if (found := _APPOSITION.match(pages.text, use.end))}
    taken |= {f"the {title}" for form in groups.forms for title in form.titles}
    taken |= {f"the {form.text.lower()}" for form in groups.forms if not form.described}
    taken |= {link.name for group in groups for _, link in group.maybe}
    for group in list(groups):
        form = group.forms[0]
        if form.described and form.text != NARRATOR and len(group.forms) == 1:
            scattered = len(groups.ties.scenes[form.text]) > 2 and form.words[-1] in lexicon.ANYBODY
            if form.text in taken or scattered:
                groups.drop(group)
