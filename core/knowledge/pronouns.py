"""Follow pronouns and short names through a scene, and know when they could mean someone else."""

import re
from collections import deque
from dataclasses import dataclass, replace

from core.knowledge.names import Names
from core.knowledge.naming import Gender, gender_of
from core.knowledge.people import NOT_NAMES
from core.knowledge.values import TRADES
from core.story.facts import Entity
from core.text.mentions import Mention

_MEN = "man boy lad father brother son husband uncle nephew grandfather king prince lord gentleman fellow monk"
_WOMEN = "woman girl mother sister daughter wife aunt niece grandmother queen princess lady widow maid nun"
_EITHER = "child baby stranger figure friend cousin enemy other someone somebody one dog horse cat creature beast"
_PERSONS: dict[str, Gender | None] = {
    **dict.fromkeys([*TRADES, *_EITHER.split(), *"人子孩亲兵贼"]),
    **dict.fromkeys(_MEN.split(), "male"),
    **dict.fromkeys(_WOMEN.split(), "female"),
}
_PRONOUNS: dict[str, Gender] = {
    **dict.fromkeys(("he", "him", "his", "他"), "male"),
    **dict.fromkeys(("she", "her", "她"), "female"),
}
_FIRST_PERSON = {"i", "me", "my", "我"}
_TOKEN = re.compile(r"[A-Za-z]+|(?<!其)[他她我](?!们)|[人子孩亲兵贼]")
_OWNING = re.compile(
    r"his|my|her(?= (?!(?:the|an?|to|and|but|about|of|in|into|on|at|that|with|for|from|as|by|when|dead|off|back to|"
    r"down|up|away|so|more|too|all|everything|[a-z]+ly)\b)\w)",
    re.IGNORECASE,
)
_DESCRIBES = re.compile(
    r"(?:\b(?:was|is|been|as|became)|\x00,) (?:an?|the|\x00+['’]s|his|her) (?:[\w-]+,? ){0,2}$|是\w{0,8}$"
)
_APPOSED = re.compile(r",? ?\x00")
_AGENT = re.compile(r"\b(?:[Tt]he|[Aa]n?|old|young) $")
_PLACE_OR_DATE = re.compile(r"\b(?:in|at|on|into|from|of|the|by|until|since|last|next) $")
_DOES = re.compile(r" (?:[a-z]+ed|was|had|said|came|went|took|stood|sat|ran)\b")
_LOOKS_AT_ANOTHER = re.compile(
    r"\b(?:(?:look|gaz|star|peer)\w+ (?:\w+ )?(?:into|at)|met|saw|kissed|stroked|admired|loved|noticed) $"
)
_FEATURE = re.compile(r" (?:[\w-]+,? ){0,3}(?:eyes|gaze|hair|curls|face|body|corpse)\b")
_LOOKS = re.compile(r" (?:[\w-]+,? ){0,3}(?:eyes|hair|curls|locks|braids?)\b")
_TENDS = re.compile(r"\b(?:(?:knelt|bent|stooped|crouched|leaned) (?:down )?(?:beside|over|by)|examined) $")
_FOUND_DEAD = re.compile(r"(?:He|She) was (?:already |quite )?dead\b")
_ONE_CLAUSE = re.compile(r"(?: (?!(?:and|but|until|when|as|that|before|after)\b)[a-z]+){1,3} |[^\x00-\x7f，]{1,5}")
_MEMORY = 4
"""How many narrated sentences a pronoun reaches back."""


@dataclass(frozen=True)
class Reference:
    """A name or pronoun within a sentence.

    It is `sure` only if nobody else is in sight. Failing that, `entity` is `likely` if the grammar favours it, and
    `others` are who else it could be.
    """

    start: int
    end: int
    entity: Entity
    pronoun: bool = False
    sure: bool = True
    owning: bool = False
    likely: bool = False
    others: tuple[Entity, ...] = ()


@dataclass(frozen=True)
class _Seen:
    """Someone in the narration; with no `entity`, a stranger. They `lead` if they are their sentence's subject."""

    entity: Entity | None
    gender: Gender | None = None
    leads: bool = False
    end: int = 0
    tended: bool = False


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

    def follow(self, text: str, narrated: str, paragraph: int) -> tuple[Reference, ...]:
        """The references of the next sentence."""
        self._turned = paragraph != self._last[0] and self._last[1]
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
        events += [(token.start(), token) for token in _TOKEN.finditer(rest)]
        if events:
            self._recent.append([])
        for _, event in sorted(events, key=lambda event: event[0]):
            if isinstance(event, Reference):
                self._meet(event, rest)
            elif reference := self._read(event):
                named.append(reference)
        return tuple(sorted(named, key=lambda reference: reference.start))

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
            if not owner and _TENDS.search(rest, max(0, found.start - 30), found.start):
                self._recent[-1][-1] = replace(self._recent[-1][-1], tended=True)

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
            self._see(None, _PERSONS.get(word), True, token.end())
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
        # In "The doctor bent over Tom. He was dead", it is not the doctor who is.
        before = self._recent[-2] if len(self._recent) > 1 and _FOUND_DEAD.match(text, start) and not here else []
        fitting = [seen for seen in before[-1:] if seen.tended and seen in fitting] or fitting
        # In "Tom struck him", he is anyone but Tom. In "Tom ran until it struck him", he may be either.
        actor = here[-1] if acted_on and here else None
        if actor and _ONE_CLAUSE.fullmatch(text, actor.end, start):
            fitting = [
                seen for seen in fitting if self._who(seen) != self._who(actor) or not (seen.entity or seen is actor)
            ]
        people = list({self._who(seen): seen.entity for seen in fitting if seen.entity}.values())
        own_clause = acted_on and any(seen.leads and seen.entity in people for seen in here)
        sure = len(people) == 1 and all(seen.entity for seen in fitting) and not own_clause
        sure = sure and self._is_near(people[0])
        if owning and not acted_on and _LOOKS.match(text, token.end()) and self._is_alone(fitting):
            sure = True
        likely = not acted_on and bool(fitting) and fitting[0].leads and fitting[0].entity is not None
        likely = likely and not (owning and len({self._who(seen) for seen in fitting if seen in here}) > 1)
        if sure and not acted_on:
            self._genders[self._names.canonical(people[0])] = gender
        if not (sure or owning):
            here += [_Seen(seen.entity, seen.gender) for seen in {self._who(seen): seen for seen in fitting}.values()]
        self._see(people[0] if sure or likely else None, gender, not (owning or acted_on), token.end())
        return Reference(*token.span(), people[0], True, sure, owning, likely, tuple(people[1:])) if people else None

    def _is_alone(self, fitting: list[_Seen]) -> bool:
        """Whether the likeliest person leads this sentence, with no rival in it and no named one in the one before."""
        *earlier, here = self._recent
        if not fitting or not (fitting[0].entity and fitting[0].leads and fitting[0] in here):
            return False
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


def _is_anothers(pronoun: re.Match[str]) -> bool:
    """Nobody looks into their own eyes."""
    text, start = pronoun.string, pronoun.start()
    return bool(_LOOKS_AT_ANOTHER.search(text, max(0, start - 30), start) and _FEATURE.match(text, pronoun.end()))


def _is_stranger(token: re.Match[str]) -> bool:
    """Whether a word brings in someone who has no known name, and does not just describe someone who has."""
    word, text, start = token[0], token.string, token.start()
    reach = max(0, start - 60)
    if word.lower() in _PERSONS or (word.endswith(("er", "or", "ist", "man")) and _AGENT.search(text, reach, start)):
        return not (_DESCRIBES.search(text, reach, start) or _APPOSED.match(text, token.end()))
    if not word.istitle() or word.lower() in NOT_NAMES or re.match(r"\.? \x00", text[token.end() : token.end() + 3]):
        return False
    return not _PLACE_OR_DATE.search(text, reach, start) if start else bool(_DOES.match(text, token.end()))
