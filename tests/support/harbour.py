"""A short imported book whose continuity a test can break."""

from tests.support.book import Book
from tests.support.novelist import filler

ONLY_CHILD = "Mara Voss had been an only child."
NO_WINDOW = "The net loft had one door and no window."
GIVES = "That night she gave Tom the brass key to keep."
ALONE = "She had grown up without a brother or a sister."
UNLOCKS = "Tom unlocked the loft with the brass key that she had given him."
DARK = "It was dark in the loft even at noon."
LONELY = "Nobody had ever shared her nursery."
BROTHER = "Her brother Aldo came in on the morning tide."
WINDOW = "Sunlight poured through the window of the loft."
CHAPTERS = [[[ONLY_CHILD, NO_WINDOW], [GIVES]], [[ALONE, UNLOCKS], [DARK]], [[LONELY]]]


def imported(folder, chapters=CHAPTERS, padding=40):
    """Each scene has `padding` words of filler, and then its sentences, each as a paragraph."""
    texts = []
    for number, scenes in enumerate(chapters, 1):
        blocks = ("\n\n".join([filler(padding, (number, n)), *scene]).strip() for n, scene in enumerate(scenes))
        texts.append(f"# Chapter {number}\n\n" + "\n\n* * *\n\n".join(blocks))
    (source := folder / "manuscript.md").write_text("\n\n".join(texts))
    (book := Book(folder / "harbour")).ok("import", source, "--no-model")
    return book


def with_slips(*sentences):
    return [*CHAPTERS[:2], [[LONELY, *sentences]]]


def found(book, *options):
    """The model's findings."""
    return [each for each in book.json("check", *options) if each["check_type"] == "continuity"]


def quotes(findings):
    return [tuple(each["evidence"]) for each in findings]


def read_states(book):
    return [chapter["read"] for chapter in book.json("status")["chapters"]]
