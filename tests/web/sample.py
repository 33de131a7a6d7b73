"""A small book to import, which takes no model."""

from tests.support.novelist import filler

DEATH = "Tom Hale died before dawn."
GHOST = "Tom Hale opened the door."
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


def claim(subject, relation, other, sentence):
    return {"sentence": sentence, "subject": subject, "relation": relation, "object": other}


def insert_a_chapter(book):
    (book.root / "chapters/chapter_001a.md").write_text("# Interlude\n\nThe tide went out.\n")
