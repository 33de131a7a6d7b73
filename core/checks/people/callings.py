"""What can change, such as a trade or a feeling, does not change unless the story says that it has."""

import re
from collections.abc import Iterator

from core.checks.patterns import Pattern
from core.checks.people.passages import plain
from core.checks.people.standing import place_of, quote_of, source_of
from core.checks.people.verbs import words
from core.checks.reading import Reading
from core.knowledge.values import normalise, trade_word
from core.story.facts import Entity, Fact
from core.story.findings import Finding
from core.story.relations import RELATIONS

_OCCUPATION = "occupation"
_FIELDS = tuple(
    map(
        words,
        (
            "doctor physician surgeon medic healer apothecary 大夫 医生 郎中",
            "apothecary chemist pharmacist",
            "lawyer attorney solicitor barrister notary judge magistrate",
            "sailor seaman mariner pilot captain navigator mate ferryman boatman fisherman admiral cook"
            " pirate 船夫 船长 渔夫",
            "soldier officer captain colonel major general lieutenant sergeant guard knight mercenary scout 士兵 将军",
            "policeman policewoman constable detective inspector sergeant officer sheriff marshal 警察 捕快 侦探",
            "priest clergyman vicar rector parson curate minister chaplain bishop monk",
            "teacher schoolmaster schoolmistress schoolteacher tutor governess professor 老师 教师 教授",
            "writer novelist poet author journalist reporter editor historian 作家 记者",
            "servant maid housemaid butler valet housekeeper steward cook coachman footman",
            "merchant trader shopkeeper grocer bookseller 商人 掌柜",
            "innkeeper landlord landlady publican bartender barmaid",
            "scientist chemist botanist astronomer professor",
            "cook chef baker 厨师 厨子",
            "farmer shepherd labourer 农夫 农民",
            "clerk secretary scribe accountant archivist librarian",
            "painter artist",
            "singer musician bard",
            "cobbler shoemaker",
            "tailor seamstress dressmaker",
            "mage wizard witch sorcerer sorceress alchemist",
            "mechanic engineer",
        ),
    )
)
_ON_THE_SIDE = words("spy smuggler thief assassin poet mayor hunter gardener singer painter magistrate")
_CHANGED = Pattern(
    r"\b(?:bec[ao]me|becomes|now|new|once|former\w*|had been|used to|retired|turned|also|too|as well|later|then|began|"
    r"took (?:up|work|a)|found work|promoted|appointed|elected|hired|these days|years|no longer|disguis\w+"
    r"|pos(?:ed|ing)|"
    r"pretend\w+|really|secretly)\b|当了|做了|成了|改行|如今|现在|曾|以前"
)
_ALL_ALONG = Pattern(r"\b(?:always|all (?:his|her|my) life|from the (?:first|start))\b|一直|从来")


def unexplained_changes(reading: Reading) -> Iterator[Finding]:
    standing: dict[object, Fact] = {}
    for fact in reading.facts:
        if fact.flashback or (slot := _slot(fact, reading)) is None:
            continue
        known = standing.get(slot)
        if known and fact.authority != "author" and _contradicts(known, fact, reading):
            message = f"Here {fact.sentence}, but {source_of(known)} {known.sentence}."
            yield reading.finding("setting", "warning", place_of(fact), message, fact.quote, quote_of(known))
        elif not known or fact.confirmed or not known.confirmed:
            standing[slot] = fact


def _slot(fact: Fact, reading: Reading) -> tuple[str | Entity, ...] | None:
    canonical, group = reading.names.canonical, RELATIONS[fact.relation].group
    if fact.relation == _OCCUPATION:
        return _OCCUPATION, canonical(fact.subject)
    if fact.target and group == "feeling":
        return group, canonical(fact.subject), canonical(fact.target)
    return (group, canonical(fact.target)) if fact.target and fact.relation == "OWNS" else None


def _contradicts(known: Fact, fact: Fact, reading: Reading) -> bool:
    quote = plain(fact.quote)
    if fact.relation == _OCCUPATION:
        return not (
            _CHANGED.search(f"{quote} {plain(known.quote)}" if _is_past(known) else quote) or _akin(known, fact)
        )
    canonical = reading.names.canonical
    differs = (known.relation, canonical(known.subject)) != (fact.relation, canonical(fact.subject))
    return differs and known.authority == "author" and bool(_ALL_ALONG.search(quote))


def _is_past(fact: Fact) -> bool:
    return bool(re.search(r"\b(?:once|former\w*|had been|used to|retired)\b|曾|以前", plain(fact.quote)))


def _akin(known: Fact, fact: Fact) -> bool:
    """Whether one person could be called both: "pilot" and "harbour pilot", "doctor" and "surgeon"."""
    first, second = (trade_word(normalise(_OCCUPATION, each.value or "") or "") for each in (known, fact))
    trades = {first, second}
    same = first in second or second in first or first[:5] == second[:5]
    return same or any(trades <= field for field in _FIELDS) or not _ON_THE_SIDE.isdisjoint(trades)
