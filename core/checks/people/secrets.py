"""Nobody speaks of a thing, or acts on it, before they have learned of it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.checks.patterns import Pattern
from core.checks.people.deeds import SPEAKING, find_deed
from core.checks.people.passages import Passage, passages, plain, search_words, sides
from core.checks.people.standing import place_of, quote_of, severity_of, source_of
from core.checks.reading import Reading
from core.knowledge.names import Names
from core.knowledge.reading import Sentence
from core.story.facts import Entity, Fact
from core.story.findings import Finding
from core.story.position import START, Location

_NEWS = Pattern(
    r"\b(?:learn(?:ed|t|s|ing)?|f(?:ound|inds?|inding) out|first|only (?:now|then)|until|never (?:heard|known)|"
    r"news to|reveal\w+|confess\w+|confided|disclosed|let \w+ (?:in on|into)|bec[ao]me aware|came to know)\b"
    r"|得知|才知道|第一次|获悉|方知"
)
_TOLD = Pattern(
    r"\b(?:told|tells|heard|hears|overheard|read|discover\w+|informed|explained|reali[sz]ed)\b|告诉|发现|听说"
)
_OLD_NEWS = Pattern(
    r"\b(?:already|again|more|ago|long (?:since|known)"
    r"|had (?!never)(?:\w+ )?(?:learn|found|heard|been told|told))|早就|早已"
)
_IGNORANT = Pattern(
    r"\b(?:nothing|never|not|no (?:idea|notion|inkling|knowledge|word)|unaware|ignoran\w+|oblivious|little did|"
    r"unknow\w+|unsuspect\w+|without|would|yet to|if)\b|n't|^had Ⓢ|不知|没听|从未|一无所知|毫不"
)
_ASKS_WHAT = Pattern(
    r"\b(?:what(?! of| about)(?:'s| is| was| are| on earth is)?|which|is there|was there) (?:\w+ ){0,2}Ⓞ"
    r"|^\W*(?:the |an? )?Ⓞ\?"
    r"|\b(?:never heard|(?:know|knew|heard) nothing|(?:not|n't) (?:know|heard)|no idea)\b|\b(?:an?|any|some|no) Ⓞ"
    r"|什么|不知道|没听"
)
_DWELLS_ON = Pattern(
    r"(?:(?!Ⓧ (?:\w+ed|was|had|spoke|told|began)\b)[^;\"])*?\b"
    r"(?:about|of|over|upon|mentioned|described|explained|revealed|"
    r"discussed|reported|betrayed|remembered|recalled|knew|used|exploited|(?:straight|directly) (?:to|for)) (?:the )?Ⓞ"
)
_KNOWING_VERB = Pattern(
    r"\b(?:t[eo]l[dl]|sp(?:oke|eak)|talk|th(?:ought|ink)|wr[oi]te|warn|mention|descri|explain|reveal|discuss|report|"
    r"betray|remember|recall|kn[eo]w|use[ds]|exploit|straight|directly|brood|ponder|worr|boast|whisper|remind|ask|"
    r"question|inform|confront|accus|hint|jok|mus|reflect|complain|gossip|fret|threaten|blackmail|taunt)"
)
_KNOWS = Pattern(
    r"\b(?:knowing|mindful|aware) (?:all )?(?:of|about) (?:the )?Ⓞ[^,]*, Ⓢ "
    r"|Ⓢ (?:already )?(?:knew|knows) (?:all )?(?:of|about) (?:the )?Ⓞ"
    r"|Ⓢ[^，。]{0,8}(?:[说提谈讲想]起|[提谈说想]到)了?[^，。]{0,4}Ⓞ|Ⓢ[把将]Ⓞ[^，。]{0,4}告诉"
)


class _Lesson(NamedTuple):
    person: Entity
    thing: Entity
    fact: Fact


def known_too_soon(reading: Reading) -> Iterator[Finding]:
    lessons = list(_lessons(reading))
    words = search_words(reading.names, {end for lesson in lessons for end in lesson[:2]})
    wanted = {word: Location(*START, 0) for lesson in lessons for word in words[lesson.thing]}
    last = max((place_of(lesson.fact) for lesson in lessons), default=Location(*START, 0))
    for passage, found in passages(reading, wanted, until=last):
        for person, thing, fact in lessons:
            if words[thing].isdisjoint(found) or not _comes_before(passage, fact):
                continue
            named = any(word in passage.nearby(1, 0) for word in words[person])
            if named and (use := _use(passage.sentences(reading.names), person, thing, reading.names)):
                message = f"{person.name} knows about {thing.name} here, but learns of it later, {source_of(fact)}."
                yield reading.finding("character_state", severity_of(fact), passage.place, message, use, quote_of(fact))


def _lessons(reading: Reading) -> Iterator[_Lesson]:
    """Where each person learns each thing, if the story shows it. That they know a thing does not say since when."""
    known: dict[tuple[Entity, Entity], list[Fact]] = defaultdict(list)
    for fact in reading.facts:
        if fact.relation == "KNOWS_ABOUT" and fact.target:
            known[reading.names.canonical(fact.subject), reading.names.canonical(fact.target)].append(fact)
    for (person, thing), facts in known.items():
        # Being told of a town, or of something that one has already spoken of, need not be news.
        familiar = thing.type in ("Location", "Item")
        for fact in () if any(fact.flashback for fact in facts) else facts:
            quote = plain(fact.quote)
            if _OLD_NEWS.search(quote):
                break
            if fact.authority == "author" or _NEWS.search(quote) or (_TOLD.search(quote) and not familiar):
                yield _Lesson(person, thing, fact)
                break
            familiar = True


def _comes_before(passage: Passage, lesson: Fact) -> bool:
    """A talk that leads up to the news is part of learning it."""
    place = place_of(lesson)
    return passage.place < place._replace(paragraph=place.paragraph - 1)


def _use(sentences: Sequence[Sentence], person: Entity, thing: Entity, names: Names) -> str | None:
    narrated = [sentence.masked(names, person, thing, speech=False, guess=False) for sentence in sentences]
    for sentence, told in zip(sentences, narrated, strict=True):
        if "Ⓞ" in told:
            used = not _IGNORANT.search(told, 0, told.index("Ⓞ")) and _dwells_on(told)
        else:
            said = sentence.masked(names, person, thing, speech=True, guess=False)
            used = "Ⓞ" in said and not _ASKS_WHAT.search(said) and _is_speaker(narrated)
        if used:
            return sentence.text
    return None


def _dwells_on(told: str) -> bool:
    deeds = (find_deed(lead, tail) for lead, tail in sides(told))
    reaches = (_DWELLS_ON.match(deed.rest) for deed in deeds if deed)
    return bool(_KNOWS.search(told)) or any(found and _KNOWING_VERB.search(found[0]) for found in reaches)


def _is_speaker(narrated: Sequence[str]) -> bool:
    """Whether a paragraph's speech is Ⓢ's: by its tag or, failing one, because nobody else does anything in it."""
    swapped = [told.translate(str.maketrans("ⓈⓍ", "ⓍⓈ")) for told in narrated]
    own, others = (
        [deed.verb for told in side for lead, tail in sides(told) if (deed := find_deed(lead, tail))]
        for side in (narrated, swapped)
    )
    if not SPEAKING.isdisjoint(others):
        return False
    tagged = any(word in SPEAKING for told in narrated for word in re.findall("[a-z]+", told))
    return not SPEAKING.isdisjoint(own) or bool(own and not others and not tagged)
