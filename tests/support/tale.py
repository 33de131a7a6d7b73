"""A short book with a plot to break: a key that changes hands, and a death. Chapter 5 is not written yet."""

import re

from tests.support.novelist import scene

FINDS = "Mara Voss pocketed the brass key."
GIVES = "Mara Voss gave the brass key to Tom Hale."
UNLOCKS = "Tom Hale unlocked the door with the brass key."
EYES = "Ilse Brandt had grey eyes."
SPEAKS = '"The tide is wrong," said Ilse Brandt.'
MENTIONS = "Mara Voss often thought of Ilse Brandt."
DIES = "Tom Hale died before dawn."
SCENES = {
    (1, 1): [FINDS],
    (1, 2): [EYES],
    (2, 1): ["Peter Quill lit the lamp."],
    (2, 2): [GIVES],
    (3, 1): [UNLOCKS],
    (3, 2): [SPEAKS, MENTIONS],
    (4, 1): [DIES],
    (4, 2): ["Mara Voss stood beside Tom Hale's grave."],
}
_NAME = r"[A-Z]\w+ [A-Z]\w+"


def read_faithfully(server):
    """Has the model find things, colours and deaths, and sum up with the sentences that name someone."""
    server.on("Extraction", _extraction, always=True)
    server.on("Summary", _summary, always=True)


def write_tale(book, server, *options):
    for place, paragraphs in SCENES.items():
        server.on("draft", scene(*paragraphs, size=100, seed=place), at=place)
    read_faithfully(server)
    book.start(*options, chapters=5, scenes=2, words=100).ok("write", "--count", 4)


def path(book, number):
    return book.root / f"chapters/chapter_{number:03}.md"


def edit(book, number, old, new):
    book.edit(f"chapters/chapter_{number:03}.md", old, new)


def where(book, text):
    """The chapter and scene that the canon has this fact from."""
    return [(fact["chapter"], fact["scene"]) for fact in book.json("canon", "facts") if fact["text"] == text]


def proposal(book, text):
    (found,) = [row for row in book.json("review", "--status", "all") if row["text"] == text]
    return found


def claim(quote, statement, subject, relation, other="", **details):
    """A fact as a model gives it."""
    blank = {"value": "", "told": "narrated", "told_by": "", "ends": [], "ends_quoted": []}
    return (
        {"quote": quote, "statement": statement, "subject": subject, "relation": relation, "other": other}
        | blank
        | details
    )


def name(given, kind="Character", **details):
    return {"name": given, "type": kind, "called": "", "same_as": ""} | details


def passage(request):
    """The text that an extraction is asked about."""
    return request.prompt.rpartition("<passage>")[2].partition("</passage>")[0]


def _extraction(request):
    facts = []
    for sentence in re.findall(rf"{_NAME} [^.\n]*\.", passage(request)):
        facts += [claim(sentence, *said, **details) for *said, details in _stated(sentence)]
    people = dict.fromkeys(re.findall(rf"^(?:>> )?({_NAME}) [a-z]", passage(request), re.MULTILINE))
    return {"names": [name(person) for person in people], "facts": facts, "withdrawn": []}


def _stated(sentence):
    if found := re.match(rf"({_NAME}) (?:pocketed|kept) the (\w+ \w+)", sentence):
        yield f"{found[1]} has {found[2]}", found[1], "OWNS", found[2], {}
    elif found := re.match(rf"({_NAME}) gave the (\w+ \w+) to ({_NAME})", sentence):
        yield f"{found[1]} no longer has {found[2]}", found[1], "LOST", found[2], {}
        yield f"{found[3]} has {found[2]}", found[3], "OWNS", found[2], {}
    elif found := re.match(rf"({_NAME}) had (\w+) (eyes|hair)", sentence):
        relation = "eye_colour" if found[3] == "eyes" else "hair_colour"
        yield f"{found[1]} has {found[2]} {found[3]}", found[1], relation, {"value": found[2]}
    elif found := re.match(rf"({_NAME}) died", sentence) or re.search(rf"({_NAME})'s grave", sentence):
        yield f"{found[1]} is dead", found[1], "status", {"value": "dead"}


def _summary(request):
    told = re.findall(rf"^{_NAME} [a-z][^.\n]*\.", request.body["messages"][-1]["content"], re.MULTILINE)
    return {"summary": " ".join(["In this chapter, in short:", *told]).replace(".", ";")[:400]}
