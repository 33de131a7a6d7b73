"""A short imported book, in which rules take a village for a person."""

from core.sync.commit import book_change
from tests.support.facts import finds, imported
from tests.support.tale import claim, name

WAKES = "Iping woke early."
GREEN = "Mara Voss had green eyes."
STILL_GREEN = "Her eyes were green as ever."
KEY = "Mara Voss took the brass key."
CHAPTERS = [
    f"“It is late,” said Mara Voss.\n\n“So it is,” said Tom Hale.\n\n{GREEN}\n\n“Never again,” said Iping. {WAKES}",
    f"“Come in,” said Mara Voss. {STILL_GREEN}\n\n{KEY}\n\n“Too late,” said Iping.\n\n* * *\n\n“Wait,” said Tom.",
    "“I am new here,” said Ilse Brandt.\n\n“Welcome,” said Mara Voss.\n\n“Thank you,” said Ilse Brandt.",
]


def guessed_village(book):
    return imported(book, *CHAPTERS, options=["--no-model"])


def write_on_sheet(book, person, **fields):
    with book.open() as project:
        story = project.story.load()
        cast = tuple(each.model_copy(update=fields) if each.name == person else each for each in story.cast)
        with book_change(project):
            project.story.commit(story.model_copy(update={"cast": cast}))


def reads_the_village(server, iping="Character"):
    finds(
        server,
        claim(GREEN, "Mara Voss has green eyes", "Mara Voss", "eye_colour", value="green"),
        claim(STILL_GREEN, "Mara Voss has green eyes", "Mara Voss", "eye_colour", value="green"),
        claim(KEY, "Mara Voss has the brass key", "Mara Voss", "OWNS", "brass key"),
        claim(WAKES, "Iping wakes early", "Iping", "HABIT"),
        names=[name("Iping", iping), name("brass key", "Item")],
    )


def read_village(book, server):
    reads_the_village(server)
    return imported(book, *CHAPTERS)
