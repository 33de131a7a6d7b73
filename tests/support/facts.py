"""A scripted model that finds given facts wherever a passage has their quotes, and a book for it to read."""

import re

from tests.support.tale import passage


def finds(server, *facts, names=(), withdraws=()):
    """`ends` and `withdraws` give statements. One that the request does not number is not ended or withdrawn."""

    def reply(request):
        numbers = {text: int(number) for number, text in re.findall(r"^\[(\d+)\] (.*)", request.prompt, re.MULTILINE)}
        text = passage(request)
        return {
            "names": [each for each in names if (each["called"] or each["name"]) in text],
            "facts": [
                fact | {"ends": [numbers[each] for each in fact["ends"] if each in numbers]}
                for fact in facts
                if fact["quote"] in text
            ],
            "withdrawn": [numbers[each] for each in withdraws if each in numbers],
        }

    server.heal()
    server.on("Extraction", reply, always=True)
    takes_every_edit_for_a_change(server)


def takes_every_edit_for_a_change(server):
    """So that an edited passage is read again, and not passed over as a typo."""
    server.on("StoryChanges", {"changes": [{"passage": 1, "change": "It says something else."}]}, always=True)


def imported(book, *chapters, options=()):
    """Each chapter is its text, with `* * *` between scenes."""
    source = book.root.parent / "novel.md"
    source.write_text("\n\n".join(f"# Chapter {number}\n\n{text}" for number, text in enumerate(chapters, 1)))
    book.ok("import", source, *options)
    return book


def standings(book):
    rows = book.json("review", "--status", "all")
    return {row["text"]: row["status"] for row in rows if row["relation_type"] != "APPEARS_IN"}


def entities(book):
    return {row["name"]: (row["type"], *row["aliases"]) for row in book.json("canon", "entities")}
