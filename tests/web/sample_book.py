"""A small book to import, which takes no model."""

from tests.support.novelist import filler
from tests.support.proofreader import Proofreader
from tests.support.tale import claim

DEATH = "Tom Hale died before dawn."
GHOST = "Tom Hale opened the door."
TEA = "Tom Hale poured the tea."
NO_GHOST = "Nobody opened the door."
NO_TEA = "Ilse Brandt poured the tea."
CHAPTERS = [
    [
        "“It is late,” said Mara Voss.",
        "“So it is,” said Tom Hale.",
        "* * *",
        "Mara Voss had green eyes.",
        filler(30, 1),
    ],
    ["“Come in,” said Mara Voss.", GHOST, filler(30, 2)],
    ["“I am new here,” said Ilse Brandt.", "“Welcome,” said Mara Voss.", "“Thank you,” said Ilse Brandt."],
]
MANUSCRIPT = "".join(f"# Chapter {n}\n\n" + "\n\n".join(blocks) + "\n\n" for n, blocks in enumerate(CHAPTERS, 1))


def imported(book, text=MANUSCRIPT):
    (source := book.root.parent / "Harbour.md").write_text(text)
    book.ok("import", source, "--no-model")
    return book


def haunted(book, server):
    """Tom Hale acts in chapters 2 and 3, and the reader that this gives knows that a dead man cannot."""
    imported(book, f"{MANUSCRIPT}{TEA}\n")
    reader = Proofreader(server, (GHOST, DEATH), (TEA, DEATH))
    reader.mends = {GHOST: NO_GHOST, TEA: NO_TEA, DEATH: "Tom Hale slept until dawn."}
    return reader


def kill_tom(book):
    book.edit("chapters/chapter_001.md", "had green eyes.", f"had green eyes.\n\n{DEATH}")


def rumour(name):
    """As a model gives it. Being only claimed, it waits for review."""
    return claim(
        f"{name} is dead", f"{name} is dead", name, "status", value="dead", told="claimed", told_by="Mara Voss"
    )


def insert_a_chapter(book):
    (book.root / "chapters/chapter_001a.md").write_text("# Interlude\n\nThe tide went out.\n")
