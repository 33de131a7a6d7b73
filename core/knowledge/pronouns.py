"""Follow pronouns and short names through a scene, and know when they could mean someone else."""

import re
from collections import deque
from dataclasses import dataclass, replace
from functools import lru_cache

from core.knowledge.beings import ATTENDANTS, PERSONS, may_be_an_agent
from core.knowledge.mortality import TENDS, THEIR_BODY
from core.knowledge.names import Names
from core.knowledge.naming import Gender, gender_of
from core.knowledge.people import NOT_NAMES
from core.knowledge.phrasings.deaths import may_tell_of_a_death
from core.knowledge.topics import ILLNESSES
from core.story.facts import Entity
from core.text.mentions import Mention

_PRONOUNS: dict[str, Gender] = {
    **dict.fromkeys(("he", "him", "his", "他"), "male"),
    **dict.fromkeys(("she", "her", "她"), "female"),
}
_FIRST_PERSON = {"i", "me", "my", "我"}
_TOKEN = re.compile(r"[A-Za-z]+|(?<!其)[他她我](?!们)|[人孩亲兵贼]|(?<=[儿男女汉妻弟公])子")
_OWNING = re.compile(
    r"his|my|her(?= (?!(?:the|an?|to|and|but|about|of|in|into|on|at|that|with|for|from|as|by|when|dead|off|back to|"
    r"down|up|over|out|away|so|more|too|all|everything|[a-z]+ly)\b)\w)",
    re.IGNORECASE,
)
_DESCRIBES = re.compile(
    r"(?:\b(?:was|is|been|as|became)|\x00,) (?:an?|the|\x00+['’]s|his|her) (?:[\w-]+,? ){0,2}$|是\w{0,8}$"
)
_APPOSED = re.compile(r",? ?\x00")
_THE_ONE = re.compile(r"\b(?:[Tt]he|[Tt]hat|[Tt]his|[Ss]ome) (?:[a-z]+ )?$")
_AGENT = re.compile(r"\b(?:[Tt]he|[Aa]n?|old|young) $")
_PLACE_OR_DATE = re.compile(r"\b(?:in|at|on|into|from|of|the|by|until|since|last|next) $")
_DOES = re.compile(r" (?:[a-z]+ed|was|had|said|came|went|took|stood|sat|ran)\b")
_LOOKS_AT_ANOTHER = re.compile(
    r"\b(?:(?:look|gaz|star|peer)\w+ (?:\w+ )?(?:into|at)|met|saw|kissed|stroked|admired|loved|noticed) $"
)
_FEATURE = re.compile(r" (?:[\w-]+,? ){0,3}(?:eyes|gaze|hair|curls|face|body|corpse)\b")
_LOOKS = re.compile(r" (?:[\w-]+,? ){0,3}(?:eyes|hair|curls|locks|braids?)\b")
_OF_THE_SUBJECT = re.compile(r"(?:,| with| out of| through|(?:look|glance) from| turned| fixed| raised| lifted) $")
_SECOND_CLAUSE = re.compile(r"\b(?:who|whose|which|that|as|when|while|[a-z]+ing)\b|(?:;|\band|\bbut) (?:the|an?|\x00)")
_ONES_OWN = re.compile(
    r" (?:last\b(?= breath| ?[,.;]| (?:at|in|on|before|that)\b)|final breath|own life|days\b|maker\b"
    r"|death\b|life\b|(?:spirit|soul|coffin|grave)\b|account\b|reward\b|fathers\b|(?:long )?(?:battle|fight) (?:with"
    r"|against))"
)
_TENDS = re.compile(f"(?:{TENDS}|[击射刺打砍]中了?)$")
_DIES_IN_CHINESE = re.compile("[^，。的]{0,6}(?:死了|牺牲|去世|[断咽]了?气|身亡)")
_THEIR_BODY = re.compile(THEIR_BODY)
_SAID_TO_BE_DEAD = re.compile(r"(?<=[\"“‘'])(?:He|She)(?=(?:['’]s| is| has) (?:quite |already )?(?:dead|gone|died)\b)")
_AS_OBJECT = re.compile(
    r"\b(?:[a-z]{2,}ed|[a-z]{3,}(?<!morn)(?<!even)ing|struck|hit|took|caught|threw|found|bit|on|upon|over|to|of|for"
    r"|at) $"
)
_THING_ACTS = re.compile(r"\b(?:[Tt]he|[Aa]n?|[Ii]t|[Tt]hey|which) (?:[a-z]+ ){0,3}(?:[a-z]+ed|took|bore|laid|found) $")
_NAMED_FEATURE = re.compile(r"(?:['’]s)? (?:[\w-]+,? ){0,2}(eyes|hair)\b")
_SAME_FEATURE = {"eyes": re.compile(r"They(?= (?:were|are) )"), "hair": re.compile(r"It(?= (?:was|is) )")}
_THE_FEATURE = re.compile(r"(?:The|Those)(?= (?:[a-z-]+,? ){0,3}(?:eyes|hair|curls)\b(?! of\b))")
_ONE_CLAUSE = re.compile(r"(?: (?!(?:and|but|until|when|as|that|before|after)\b)[a-z]+){1,3} |[^\x00-\x7f，]{1,5}")
_MEMORY = 4
"""How many narrated sentences a pronoun reaches back."""


@dataclass(frozen=True)
class Reference:
    """A name or pronoun within a sentence.

    It is `sure` only if nobody else is in sight. Failing that, `entity` is `likely` if the grammar favours it, and
    `others` are who else it could be. With a `feature`, it stands for their eyes or hair: "They were green".
    """

    start: int
    end: int
    entity: Entity
    pronoun: bool = False
    sure: bool = True
    owning: bool = False
    likely: bool = False
    others: tuple[Entity, ...] = ()
    feature: str = ""


@dataclass(frozen=True)
class _Seen:
    """Someone in the narration; with no `entity`, a stranger. They `lead` if they are their sentence's subject.

    A pronoun that stands for someone already seen only `echoes` them.
    """

    entity: Entity | None
    gender: Gender | None = None
    leads: bool = False
    end: int = 0
    tended: bool = False
    attends: bool = False
    is_object: bool = False
    echoes: bool = False


class Tracker:
    def __init__(self, names: Names, narrator: Entity | None) -> None:
        self._names = names
        self._narrator = narrator
        self._recent: deque[list[_Seen]] = deque(maxlen=_MEMORY)
        self._genders: dict[Entity, Gender | None] = {}
        self._things: list[Entity] = []
        self._things_before = 0
        self._at_hand: list[Entity] = []
        self._last = (0, False)
        self._turned = False
        self._told = 0
        self._before: tuple[str, tuple[Reference, ...]] = ("", ())

    def follow(self, text: str, narrated: str, paragraph: int) -> tuple[Reference, ...]:
        """The references of the next sentence."""
        carried = self._carried(narrated) if paragraph == self._last[0] else None
        self._turned = paragraph != self._last[0] and self._last[1]
        self._told = self._told + 1 if paragraph == self._last[0] else 1
        self._last = (paragraph, text != narrated)
        self._at_hand = self._things[self._things_before :]
        self._things_before = len(self._things)
        named = [Reference(found.start, found.end, found.value) for found in self._names.mentions(text)]
        named += [
            self._short(found)
            for found in self._names.unsure_mentions(text)
            if not any(found.start < known.end and known.start < found.end for known in named)
        ]
        rest = narrated
        for found in named:
            if narrated[found.start] != " ":
                rest = rest[: found.start] + "\0" * (found.end - found.start) + rest[found.end :]
        events: list[tuple[int, Reference | re.Match[str]]] = [(f.start, f) for f in named if rest[f.start] == "\0"]
        events += [(token.start(), token) for token in _TOKEN.finditer(rest) if _may_refer(token[0])]
        if events or _TOKEN.search(rest):
            self._recent.append([])
        for _, event in sorted(events, key=lambda event: event[0]):
            if isinstance(event, Reference):
                self._meet(event, rest)
            elif reference := self._read(event):
                named.append(reference)
        named += self._pronounced(text) if text != narrated else []
        named += [carried] if carried and not any(found.start < carried.end for found in named) else []
        self._before = narrated, tuple(sorted(named, key=lambda reference: reference.start))
        return self._before[1]

    def _carried(self, narrated: str) -> Reference | None:
        """A sentence that opens with "They were" or "The eyes" goes on describing whoever was alone in the last."""
        text, references = self._before
        people = [found for found in references if found.entity.type == "Character" and text[found.start] != " "]
        for found in people:
            feature = _NAMED_FEATURE.match(text, found.end) if found.sure else None
            if feature and (same := _SAME_FEATURE[feature[1]].match(narrated)):
                return Reference(*same.span(), found.entity, pronoun=True, owning=True, feature=feature[1])
        article = _THE_FEATURE.match(narrated) if people and people[0].sure else None
        if not article or self._names.mentions(narrated) or len(set(map(self._who, self._recent[-1]))) > 1:
            return None
        is_object = _AS_OBJECT.search(text, 0, people[0].start)
        return None if is_object else Reference(*article.span(), people[0].entity, pronoun=True, owning=True)

    def _short(self, found: Mention[tuple[Entity, ...]]) -> Reference:
        """A name that several people share is never guessed. "The key" is the one key that the scene has shown."""
        first, *others = found.value
        shown = first in self._things and not others
        return Reference(found.start, found.end, first, True, shown, likely=not others, others=tuple(others))

    def _meet(self, found: Reference, rest: str) -> None:
        if found.entity.type == "Item":
            self._things.append(found.entity)
            self._at_hand.append(found.entity)
        elif found.entity.type == "Character":
            owner = rest.startswith(("'s", "’s", "的"), found.end)
            self._see(found.entity if found.sure else None, None, not owner, found.end)
            lead = rest[max(0, found.start - 30) : found.start]
            tended = _THEIR_BODY.match(rest, found.end) if owner else _TENDS.search(lead)
            is_object = owner or bool(_AS_OBJECT.search(lead))
            self._recent[-1][-1] = replace(self._recent[-1][-1], tended=bool(tended), is_object=is_object)

    def _see(self, entity: Entity | None, gender: Gender | None, could_lead: bool, end: int) -> None:
        here = self._recent[-1]
        here.append(_Seen(entity, gender, could_lead and not any(seen.leads for seen in here), end))

    def _read(self, token: re.Match[str]) -> Reference | None:
        word = token[0].lower()
        if word in _PRONOUNS:
            return self._refer(token, _PRONOUNS[word])
        if word in _FIRST_PERSON and self._narrator:
            return Reference(*token.span(), self._narrator, pronoun=True, owning=word == "my")
        if word == "it" and self._at_hand:
            return Reference(
                *token.span(), self._at_hand[-1], pronoun=True, sure=False, likely=len(set(self._at_hand)) == 1
            )
        if _is_stranger(token):
            self._see(None, PERSONS.get(word), True, token.end())
            self._recent[-1][-1] = replace(self._recent[-1][-1], attends=word in ATTENDANTS)
        return None

    def _refer(self, token: re.Match[str], gender: Gender) -> Reference | None:
        text, start, here = token.string, token.start(), self._recent[-1]
        owning = bool(_OWNING.match(text, start))
        if token[0].isascii():
            acted_on = token[0] in ("him", "her") and not owning
        else:
            acted_on = bool(here) and text[start - 1] not in "，；：" and not text.startswith("的", start + 1)
        acted_on = acted_on or (owning and _is_anothers(token))
        fitting = [seen for told in reversed(self._recent) for seen in told if self._gender(seen) in (None, gender)]
        fitting.sort(key=lambda seen: not seen.leads)
        # In "Tom struck him", he is anyone but Tom. In "Tom ran until it struck him", he may be either.
        actor = here[-1] if acted_on and here else None
        if actor and not actor.is_object and _ONE_CLAUSE.fullmatch(text, actor.end, start):
            fitting = [
                seen for seen in fitting if self._who(seen) != self._who(actor) or not (seen.entity or seen is actor)
            ]
        people = list({self._who(seen): seen.entity for seen in fitting if seen.entity}.values())
        own_clause = acted_on and any(seen.leads and not seen.is_object and seen.entity in people for seen in here)
        own_clause = own_clause and not _THING_ACTS.search(text, max(0, start - 40), start)
        sure = len(people) == 1 and all(seen.entity for seen in fitting) and not own_clause
        sure = sure and self._is_near(people[0])
        if owning and not acted_on and _LOOKS.match(text, token.end()) and self._is_alone(fitting, token):
            sure = True
        # In "The priest came, but Tom had breathed his last", it is nobody else's last.
        own = here[-1] if owning and here and here[-1].entity and not here[-1].is_object else None
        reflexive = own and _ONES_OWN.match(text, token.end()) and _ONE_CLAUSE.fullmatch(text, own.end, start)
        if reflexive and own and own.entity and own in fitting:
            people, sure = [own.entity], True
        if not (sure or own_clause) and (patient := self._patient(fitting)) and _is_dying(token, owning):
            people, sure = [patient], True
        likely = not acted_on and bool(fitting) and fitting[0].leads and fitting[0].entity is not None
        likely = likely and not (owning and len({self._who(seen) for seen in fitting if seen in here}) > 1)
        if sure and not acted_on:
            self._genders[self._names.canonical(people[0])] = gender
        if not (sure or owning):
            rivals = {self._who(seen): seen for seen in fitting}.values()
            here += [_Seen(seen.entity, seen.gender, echoes=True) for seen in rivals]
        self._see(people[0] if sure or likely else None, gender, not (owning or acted_on), token.end())
        here[-1] = replace(here[-1], echoes=bool(people))
        return Reference(*token.span(), people[0], True, sure, owning, likely, tuple(people[1:])) if people else None

    def _patient(self, fitting: list[_Seen]) -> Entity | None:
        """Who is meant if the pronoun dies. In "The doctor bent over Tom. He was dead", it is not the doctor."""
        others = [seen for seen in fitting if not seen.attends and (seen.entity or not seen.echoes)]
        near = [seen for told in list(self._recent)[-self._told :] for seen in told if seen in others]
        patients = [seen for seen in near if seen.tended] or (others if near else [])
        return patients[0].entity if len(set(map(self._who, patients))) == 1 else None

    def _pronounced(self, text: str) -> list[Reference]:
        """The pronoun of “He is dead,” when someone is being tended."""
        said = _SAID_TO_BE_DEAD.search(text)
        tended = [seen.entity for told in list(self._recent)[-2:] for seen in told if seen.tended and seen.entity]
        return [Reference(*said.span(), tended[-1], pronoun=True)] if said and tended else []

    def _is_alone(self, fitting: list[_Seen], pronoun: re.Match[str]) -> bool:
        """Whether the likeliest person leads this sentence, with no rival in it and no named one in the one before.

        An object is no rival in "Tom fixed the clerk with his eyes" or "Tom faced the clerk, his eyes narrowing".
        """
        *earlier, here = self._recent
        if not fitting or not (fitting[0].entity and fitting[0].leads and fitting[0] in here):
            return False
        own = _OF_THE_SUBJECT.search(pronoun.string, fitting[0].end, pronoun.start())
        if own and not fitting[0].is_object and not _SECOND_CLAUSE.search(pronoun.string, fitting[0].end, own.start()):
            return True
        near = [*here, *(seen for told in earlier[-1:] for seen in told if seen.entity)]
        return all(self._who(seen) == self._who(fitting[0]) for seen in fitting if seen in near)

    def _is_near(self, person: Entity) -> bool:
        """Whether they are in this sentence or the one before. After a speech, a new paragraph may turn away."""
        *earlier, here = self._recent
        last = earlier[-1] if earlier and not self._turned else []
        return any(self._who(seen) == self._names.canonical(person) for seen in (*last, *here))

    def _who(self, seen: _Seen) -> Entity | None:
        return seen.entity and self._names.canonical(seen.entity)

    def _gender(self, seen: _Seen) -> Gender | None:
        if seen.entity is None:
            return seen.gender
        person = self._names.canonical(seen.entity)
        return gender_of(seen.entity.name) or gender_of(person.name) or self._genders.get(person)


@lru_cache(maxsize=8_192)
def _may_refer(word: str) -> bool:
    """Most words can be passed over by their form alone."""
    lower = word.lower()
    known = lower in _PRONOUNS or lower in _FIRST_PERSON or lower in PERSONS or lower == "it"
    return known or may_be_an_agent(word) or (word.istitle() and lower not in NOT_NAMES)


def _is_dying(pronoun: re.Match[str], owning: bool) -> bool:
    text, (start, end) = pronoun.string, pronoun.span()
    if not pronoun[0].isascii():
        return bool(_DIES_IN_CHINESE.match(text, end))
    ending = "'s" * owning
    masked = f"{text[max(0, start - 40) : start].lower()}Ⓢ{ending}{text[end : end + 60].lower()}"
    return may_tell_of_a_death(masked.replace("’", "'"))


def _is_anothers(pronoun: re.Match[str]) -> bool:
    """Nobody looks into their own eyes."""
    text, start = pronoun.string, pronoun.start()
    return bool(_LOOKS_AT_ANOTHER.search(text, max(0, start - 30), start) and _FEATURE.match(text, pronoun.end()))


def _is_number(token: re.Match[str]) -> bool:
    """ "One" is somebody in "the tall one", and nobody in "one hand" or "what one noticed"."""
    return token[0].lower() == "one" and not _THE_ONE.search(token.string, max(0, token.start() - 20), token.start())


def _is_stranger(token: re.Match[str]) -> bool:
    """Whether a word brings in someone who has no known name, and does not just describe someone who has."""
    word, text, start = token[0], token.string, token.start()
    if word.lower() in ILLNESSES:
        return False
    reach = max(0, start - 60)
    if word.lower() in PERSONS or (may_be_an_agent(word) and _AGENT.search(text, reach, start)):
        return not (_DESCRIBES.search(text, reach, start) or _APPOSED.match(text, token.end()) or _is_number(token))
    if not word.istitle() or word.lower() in NOT_NAMES or re.match(r"\.? \x00", text[token.end() : token.end() + 3]):
        return False
    return not _PLACE_OR_DATE.search(text, reach, start) if start else bool(_DOES.match(text, token.end()))
