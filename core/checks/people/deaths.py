"""The dead do not act or speak."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from core.checks.patterns import Pattern
from core.checks.people.deeds import SPEAKING, Deed, find_deed
from core.checks.people.frames import paragraph_is_framed, sentence_is_framed, told_in_present_tense
from core.checks.people.passages import Naming, namings, passages, search_words, watch
from core.checks.people.standing import place_of, possible_names, quote_of
from core.checks.reading import Reading
from core.knowledge.tenses import is_past
from core.knowledge.validity import is_death
from core.story.facts import Entity, Fact
from core.story.findings import Finding
from core.story.position import Location
from core.story.relations import STATUS

_RESTORED = r"(?:back )?(?:to life|from the dead)"
_WAYS_TO_LIVE = (
    r"(?:was|is)(?: not|n't) (?:\w+ )?dead",
    r"had(?: not|n't| never) (?:\w+ )?(?:died|drowned|been killed)",
    r"(?:was|is) (?:(?!not|no|never|last|longer|buried)\w+ ){0,2}alive",
    r"(?:had )?(?:survived(?! (?:only|for|in|his|her|by)\b)|(?:faked|feigned|staged) \w+ (?:own )?death)",
    rf"(?:had )?(?:came|come|returned|rose|risen|(?:was|been) (?:brought|raised|restored)) {_RESTORED}",
    r"(?:was|had been) (?:revived|resurrected|resuscitated)",
    r"(?:breathed|lived) again|(?:began|started) to breathe",
)
_LIVES = Pattern(
    rf"Ⓢ(?:, [^,]{{1,40}},)? (?:{'|'.join(_WAYS_TO_LIVE)})"
    r"|Ⓢ, whom? [^,]{0,30}(?:thought|believed|supposed|given up for|left for|reported|presumed)[^,]{0,12} dead"
    r"|Ⓢ, (?:(?:very much |still )?alive|back from the dead)"
    rf"|\b(?:revived|resurrected|resuscitated) Ⓢ(?!')|\b(?:brought|raised|called|restored) Ⓢ {_RESTORED}"
    r"|Ⓢ's death (?:was|had been) (?:\w+ ){0,2}(?:false|faked|staged|lie|ruse|trick|sham|hoax)"
    r"|Ⓢ(?:其实|原来|竟然?|居然|并|还|根本|又)*(?:没有?死|未死|活着|复活|活了?过来|死而复生|诈死|假死)"
)
_NOT_SO = Pattern(
    r"\b(?:if|when|while|wish\w*|hop\w+|as though|dream\w*|imagin\w+|pretend\w*|believe|would|could|nothing"
    r"|never|not)\b|如果|要是|希望|梦|仿佛|好像|以为"
)
_ONLY_IN_MEMORY = Pattern(r"alive (?:in|to|for|then|when|only)\b|活着的?时")
_KNOWN_DEAD = Pattern(
    r"Ⓢ's (?:death|funeral|grave|headstone|widow|obituary|coffin)\b|\b(?:the late|missed|mourned|buried|mourning for) Ⓢ"
    r"|\b(?:death|funeral|grave|memory|loss) of Ⓢ|Ⓢ(?:, who)? (?:had )?(?:died|been dead|was dead)\b"
    r"|Ⓢ(?:[的之](?:死|墓|坟|葬礼|忌日)|死后|去世)|(?:怀念|悼念|祭奠)Ⓢ"
)
"""A paragraph that speaks of someone's death has not forgotten it, and what follows there is of their life."""
_WONDER = Pattern(
    r"(?:thought|believed|said|heard|told (?:me|us)) (?:that )?you (?:were|was|had|'d) (?:dead|died|drowned|killed)"
    r"|you(?:'re| are) (?:alive|not dead|supposed to be dead)|we buried you|back from the dead"
    r"|以为你[^。]{0,4}死|你[还没][活死]"
)


@dataclass
class _Life:
    """One person's deaths and revivals, followed in telling order."""

    statuses: list[Fact] = field(default_factory=list)
    death: Fact | None = None
    doubted: bool = False
    warned: bool = False

    def advance(self, place: Location) -> None:
        """The paragraph of a death is left alone, since the dying may speak. That of a revival is among the living."""
        while self.statuses and _takes_effect(self.statuses[0]) <= place:
            fact = self.statuses.pop(0)
            if is_death(fact):
                if not self.death or (fact.confirmed and (self.doubted or not self.death.confirmed)):
                    self.death, self.doubted, self.warned = fact, not fact.confirmed, False
            elif not fact.flashback and self.death:
                self.doubted = True
                self.death = None if fact.confirmed or not self.death.confirmed else self.death


def dead_who_act(reading: Reading) -> Iterator[Finding]:
    lives: dict[Entity, _Life] = defaultdict(_Life)
    since: dict[Entity, Location] = {}
    for fact in sorted(_statuses(reading), key=_takes_effect):
        person = reading.names.canonical(fact.subject)
        lives[person].statuses.append(fact)
        if is_death(fact):
            since.setdefault(person, _takes_effect(fact))
    words = search_words(reading.names, since)
    for passage, found in passages(reading, watch(words, since)):
        reported, mourned = set(), set()
        for naming in () if passage.scene.flashback else namings(passage, reading.names, found):
            if naming.entity in since and naming.entity not in reported:
                life = lives[naming.entity]
                life.advance(passage.place)
                if _KNOWN_DEAD.search(naming.masked):
                    mourned.add(naming.entity)
                if life.death and _said_to_live(naming):
                    life.doubted, life.death = True, life.death if naming.spoken else None
                elif naming.entity not in mourned and (finding := _judge(naming, life, words[naming.entity], reading)):
                    reported.add(naming.entity)
                    yield finding


def _statuses(reading: Reading) -> Iterator[Fact]:
    """With pending copies for a name that may be the same person's, as "Mr. Hale" may be Tom Hale's."""
    maybe = possible_names(reading)
    for fact in reading.facts:
        if fact.relation == STATUS:
            yield fact
            others = maybe[reading.names.canonical(fact.subject)]
            paragraph = place_of(fact).paragraph
            yield from (replace(fact, subject=other, authority="pending", paragraph=paragraph) for other in others)


def _takes_effect(fact: Fact) -> Location:
    place = place_of(fact)
    return place._replace(paragraph=place.paragraph + is_death(fact))


def _judge(naming: Naming, life: _Life, words: set[str], reading: Reading) -> Finding | None:
    death = life.death
    if death is None:
        return None
    deed = None if life.warned or naming.spoken else find_deed(naming.lead, naming.tail)
    if deed is None or not _happens_now(naming, deed, words):
        return None
    if _WONDER.search(naming.passage.nearby(1, 2)):
        life.death = None
        return None
    # If a death is in doubt, the first sight of the person raises the question, and the rest would only repeat it.
    life.warned = life.doubted
    does = "speaks" if deed.verb in SPEAKING else "acts"
    when = f"died in chapter {death.position.chapter}" if death.quote else "is dead by the author's word"
    message = f"{naming.entity.name} {does} here, but {when}{' (unconfirmed)' * life.doubted}."
    place, quotes = naming.passage.place, (naming.sentence, quote_of(death))
    return reading.finding("character_state", "warning" if life.doubted else "error", place, message, *quotes)


def _said_to_live(naming: Naming) -> bool:
    masked = naming.masked
    found = _LIVES.search(masked)
    return bool(found and not _NOT_SO.search(masked, 0, found.start()) and not _ONLY_IN_MEMORY.search(masked))


def _happens_now(naming: Naming, deed: Deed, words: set[str]) -> bool:
    return not (
        sentence_is_framed(naming.lead, deed.rest, naming.tail)
        or paragraph_is_framed(naming.passage, naming.start, words)
        or (is_past(deed.verb) and told_in_present_tense(naming.passage.scene.text))
    )
