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
    """Has the model find who takes or gives a thing, and sum up with the sentences that name someone."""
    server.on("Extraction", _extraction, always=True)
    server.on("Summary", _summary, always=True)


def write_tale(book, server):
    for place, paragraphs in SCENES.items():
        server.on("draft", scene(*paragraphs, size=100, seed=place), at=place)
    read_faithfully(server)
    book.start(chapters=5, scenes=2, words=100).ok("write", "--count", 4)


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


def _extraction(request):
    facts = []
    for number, sentence in re.findall(r"^\[(\d+)\] (.*)", request.prompt, re.MULTILINE):
        said = {"sentence": int(number), "relation": "OWNS"}
        if taken := re.match(rf"({_NAME}) (?:pocketed|kept) (the \w+ \w+)", sentence):
            facts.append(said | {"subject": taken[1], "object": taken[2]})
        elif given := re.match(rf"({_NAME}) gave (the \w+ \w+) to ({_NAME})", sentence):
            facts.append(said | {"subject": given[3], "object": given[2]})
    return {"names": [], "facts": facts}


def _summary(request):
    told = re.findall(rf"^{_NAME} [a-z][^.\n]*\.", request.body["messages"][-1]["content"], re.MULTILINE)
    return {"summary": " ".join(["In this chapter, in short:", *told]).replace(".", ";")[:400]}
