"""Replies with the size and make-up of a real model's, which depend on the request alone.

A scene has 800 words of narration and dialogue, and states seven or eight facts. Each chapter brings in two people, a
place and a thing, and calls on those of earlier chapters. The reading for continuity finds no conflict.
"""

import random
import re
import zlib
from itertools import product

from tests.support import novelist, tale
from tests.support.server import Request

SCENES, WORDS = 4, 800

_SYLLABLES = ("bar", "cor", "dal", "fen", "gar", "hol", "kes", "lun", "mor", "nev", "pel", "ros", "sar", "tav", "vel")
_NAMES = ["".join(parts).title() for parts in product(_SYLLABLES, _SYLLABLES, _SYLLABLES, ("a", "o", "ik"))]
random.Random(0).shuffle(_NAMES)
_NOUNS = re.findall(
    r"\w+",
    "rope tide lantern gull harbour stone wind ledger coal mist plank oar net bell rain kelp slate beam hinge cask "
    "flint moss reef chain wick sail keel dune frost smoke crate pier stair kettle window curtain table candle orchard "
    "bridge road hedge cart barn well gutter cellar attic hearth ladder basket bottle blanket mirror drawer garden",
)
_QUALITIES = re.findall(
    r"\w+",
    "cold narrow wet heavy pale crooked quiet rotten bright thin rough distant broken empty steep bitter dim slow",
)
_VERBS = re.findall(r"\w+", "crossed touched passed watched studied pushed lifted followed reached avoided counted")
_SIGHTS = [f"the {quality} {noun}" for quality, noun in product(_QUALITIES, _NOUNS)]
_BEARINGS = ("under", "beside", "behind", "near", "above", "beyond")
_METALS = ("brass", "iron", "silver", "copper", "tin", "bone", "glass", "jade", "oak", "pewter")
_THINGS = ("key", "ring", "knife", "compass", "seal", "flask", "whistle", "locket", "coin", "needle")
_PERSON = r"[A-Z]\w+ [A-Z]\w+"
_STATING = {
    "LOCATED_IN": rf"({_PERSON}) arrived at (\w+)\.",
    "OWNS": rf"({_PERSON}) pocketed (the \w+ \w+)\.",
    "MEMBER_OF": rf"({_PERSON}) joined (the \w+ Guild)\.",
    "LOVES": rf"({_PERSON}) loved ({_PERSON})\.",
    "HATES": rf"({_PERSON}) hated ({_PERSON})\.",
    "eye_colour": rf"({_PERSON}) had (\w+) eyes\.",
    "hair_colour": rf"({_PERSON}) had (\w+) hair\.",
}


def answer(request: Request) -> object:
    """Reply to a request. A question that is put again, with a correction after it, gets the same answer."""
    question = request.texts[-1].partition("\n\nYour last reply could not be used")[0]
    dice, schema = random.Random(zlib.crc32(question.encode())), request.schema
    if schema is None:
        told = question.partition("## The scene so far")[2]
        return "\n\n".join(block for block in scene(*request.place) if block not in told)
    if schema["title"] == "Extraction":
        return _extraction(question)
    if schema["title"] == "Summary":
        return {"summary": " ".join(_sentence(dice, "Mara Voss") for _ in range(8)), **_threads(question, schema)}
    reply = novelist.answer(Request({**request.body, "messages": [{"content": question}]}, {}))
    if schema["title"] == "Chapters":
        for chapter in reply["chapters"]:
            chapter["synopsis"] = " ".join(_sentence(dice, name) for name in novelist.CAST[:3])
    if schema["title"] == "ChapterOutline":
        number = int(re.findall(r"## Chapter (\d+)", question)[-1])
        for place, planned in enumerate(reply["scenes"], 1):
            planned["beats"] = [_sentence(dice, name) for name in _present(number, place)]
    if schema["title"] == "ScenePlan":
        number = int(re.findall(r"## Chapter (\d+)", question)[-1])
        for place, card in enumerate(reply["scenes"], 1):
            card["time"] = f"day {SCENES * number + place}"
    return reply


def scene(chapter: int, place: int) -> list[str]:
    """Make up the text of a scene, the same each time."""
    dice, people = random.Random(f"{chapter}:{place}"), _present(chapter, place)
    lead, known, newest = people
    town = _NAMES[-dice.randint(1, chapter)]
    stated = [
        f"{lead} arrived at {town}.",
        f"{known} arrived at {town}.",
        f"{newest} arrived at {town}.",
        f"{dice.choice(people)} pocketed the {dice.choice(_METALS)} {dice.choice(_THINGS)}.",
        f"{newest} joined the {_NAMES[-dice.randint(1, chapter) - 2000]} Guild.",
        f"{newest} {dice.choice(['loved', 'hated'])} {lead}.",
        f"{known} {dice.choice(['loved', 'hated'])} {newest}.",
        *([f"{newest} had {dice.choice(['grey', 'green', 'blue'])} eyes."] if place <= 2 else []),
    ]
    blocks: list[str] = []
    while " ".join([*blocks, *stated]).count(" ") + 1 < WORDS - 20:
        name = dice.choice(people)
        speech = f'"{_sentence(dice, "You")[:-1]}," said {name}.'
        told = [_sentence(dice, name if index == 0 else "") for index in range(dice.randint(2, 4))]
        blocks.append(speech if len(blocks) % 3 == 1 else " ".join([*told, *stated[:1]]))
        stated = stated if len(blocks) % 3 == 2 else stated[1:]
    return [*blocks, *stated]


def _present(chapter: int, place: int) -> list[str]:
    """One of the main cast, someone from an earlier chapter, and one of this chapter's two newcomers."""
    dice = random.Random(f"{chapter}.{place}")
    earlier = _person(dice.randrange(2, 2 * chapter)) if chapter > 1 else novelist.CAST[2]
    return [dice.choice(novelist.CAST[:2]), earlier, _person(2 * chapter + place % 2)]


def _person(number: int) -> str:
    return f"{_NAMES[2 * number]} {_NAMES[2 * number + 1]}"


def _sentence(dice: random.Random, subject: str) -> str:
    first, second, third = dice.choices(_SIGHTS, k=3)
    return f"{subject or first.capitalize()} {dice.choice(_VERBS)} {second} {dice.choice(_BEARINGS)} {third}."


def _extraction(question: str) -> dict[str, object]:
    told = question.rpartition("<passage>")[2]
    stated = sorted(
        (found.start(), relation, found)
        for relation, pattern in _STATING.items()
        for found in re.finditer(pattern, told)
    )
    kinds = {"LOCATED_IN": "Location", "OWNS": "Item", "MEMBER_OF": "Organization"}
    names = {found[1]: "Character" for _, _, found in stated}
    names |= {found[2]: kinds[relation] for _, relation, found in stated if relation in kinds}
    facts = [
        tale.claim(found[0], found[0], found[1], relation, **{"value" if "_colour" in relation else "other": found[2]})
        for _, relation, found in stated
    ]
    return {"names": [tale.name(*each) for each in names.items()], "facts": facts, "withdrawn": []}


def _threads(question: str, schema: dict[str, dict[str, object]]) -> dict[str, object]:
    """Each chapter sets one up, and pays off the oldest once several are open."""
    if "threads" not in schema["properties"]:
        return {}
    quotes, waiting = re.findall(_STATING["MEMBER_OF"], question), re.findall(r"^- (.*)", question, re.MULTILINE)
    moves = [(f"What {who} owes {guild}", "set_up", who, guild) for who, guild in quotes[:1]]
    moves += [(waiting[0], "paid_off", who, guild) for who, guild in quotes[-1:] if len(waiting) > 5]
    return {
        "threads": [{"thread": name, "move": move, "quote": f"{who} joined {what}"} for name, move, who, what in moves]
    }
