"""The signs by which a reader knows that a surname has a second bearer, as "Mrs. Pike" may be beside Edith Pike."""

import re

from core.extraction.cast.forms import Form
from core.extraction.cast.groups import Group, Groups

_KIN = {
    "female": "mother|mamma|mama|mum|daughters?|aunt|niece|sisters?",
    "male": "father|papa|sons?|uncle|nephew|brothers?|senior|junior",
}
_A_RELATIVE = {
    gender: re.compile(rf"\b(?:grand|step)?(?:{words}|parents|cousins?|in-law|elder)\b", re.IGNORECASE)
    for gender, words in _KIN.items()
}
_A_CHILD = re.compile(r"\b(?:(?:a|the) (?:\w+ )?(?:girl|child|schoolgirl)|[Ll]ittle [A-Z])")
_A_DEATH = re.compile(
    r"(?:\b(?:death of|funeral of|body of|buried|killed) \0"
    r"|\0(?:['’]s (?:death|funeral)|(?: had| was| been| \w+ly)* (?:die[ds]|dead|drowned|passed away)"
    r"| (?:was|had been) (?:killed|murdered|buried)))"
)
_NEAR, _AFTERMATH = 40, 1_200
"""Characters: a few words, and about a page."""


def has_second_bearer(groups: Groups, titled: Form, group: Group) -> bool:
    """Whether another of the name is met, the two stand side by side, or either is spoken of with a relative."""
    own, surname = groups.of(titled.text), titled.words[-1]
    others = (form for form in groups.forms if surname in form.words and groups.of(form.text) not in (own, group))
    if any(form.titles or len(form.words) > 1 for form in others) or not groups.strangers(own, group):
        return True
    if f" {surname.title()}s" in groups.ties.pages.text:
        return True
    signs = [_A_RELATIVE[titled.titled_gender or "male"], *[_A_CHILD] * (titled.standing == "married")]
    sentences = map(groups.ties.pages.quote, groups.ties.offsets([*own.texts, *group.texts]))
    return any(sign.search(sentence) for sentence in sentences for sign in signs)


def is_survived(groups: Groups, dead: Group, survivor: Group) -> bool:
    """Whether the one is named within a page after a death is told of the other."""
    pages, death = groups.ties.pages, _death(groups, dead)
    return death is not None and any(
        0 < at - death < _AFTERMATH and pages.scene_at(at) is pages.scene_at(death)
        for at in groups.ties.offsets(survivor.texts)
    )


def dies_first(groups: Groups, dead: Group, other: Group) -> bool:
    """Whether a death is told of the one before the other is ever named."""
    death = _death(groups, dead)
    return death is not None and death < groups.ties.offsets(other.texts)[0]


def _death(groups: Groups, group: Group) -> int | None:
    text = groups.ties.pages.text
    told = (
        (at, f"{text[max(0, at - _NEAR) : at]}\0{text[at + len(name) : at + len(name) + _NEAR]}")
        for name in group.texts
        for at in groups.ties.offsets([name])
    )
    return min((at for at, near in told if _A_DEATH.search(near)), default=None)
