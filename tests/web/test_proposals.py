"""Findings by cause, and the fixes and retcons that wait to be accepted paragraph by paragraph."""

import pytest

from core.operations import revise_all
from core.progress import Progress
from tests.support.retconner import retconner
from tests.web.api_helpers import ok, save
from tests.web.sample_book import DEATH, GHOST, MANUSCRIPT, NO_GHOST, NO_TEA, TEA, haunted, imported, kill_tom

WHISPER = "The gate stood open. Her voice was barely above a whisper. Nobody stirred."
PLAIN = "The gate stood open. She spoke low. Nobody stirred."


@pytest.fixture
def reader(book, server):
    reader = haunted(book, server)
    kill_tom(book)
    book.ok("sync")
    return reader


def waiting(api):
    return ok(api.get("/quality/proposals"))


def accept(api, proposal, *indexes):
    chosen = [proposal["changes"][index]["id"] for index in indexes]
    return api.post(f"/quality/proposals/{proposal['id']}/accept", json={"changes": chosen})


def texts(book):
    return [book.chapter(number) for number in (1, 2, 3)]


def test_an_edit_outdates_only_the_changes_that_it_touches(api, book, reader):
    book.ok("revise", "--all")
    book.ok("lock", 2, 3)
    assert book.json("revise", "--all")["changes"] == []
    book.ok("unlock", 2, 3)
    shown = waiting(api)[-1]
    ok(api.delete(f"/quality/proposals/{waiting(api)[0]['id']}"))
    book.edit("chapters/chapter_002.md", "“Come in,”", "It rained.\n\n“Come in,”")
    book.edit("chapters/chapter_003.md", TEA, f"{TEA} It was cold.")
    before = texts(book)

    assert (accept(api, shown, 0, 1).status_code, texts(book)) == (409, before)
    moved, edited = waiting(api)[0]["changes"]
    assert (moved["place"], moved["barred"], bool(edited["barred"])) == ("chapter_2:scene_1:paragraph_3", "", True)
    ok(accept(api, shown, 0))

    assert (texts(book), waiting(api)) == ([text.replace(GHOST, NO_GHOST) for text in before], [])
    assert accept(api, shown, 0).status_code == 409
    book.ok("undo")
    assert (texts(book), [each["id"] for each in waiting(api)]) == (before, [shown["id"]])


def test_either_side_of_one_warning_is_fixed_and_no_other_proposal_is_lost(api, book, server):
    reader = haunted(book, server)
    reader.confidence = "unsure"
    kill_tom(book)
    book.ok("sync")
    (cause,) = (each for each in ok(api.get("/quality/groups"))["open"] if each["after_edit"])
    ghost, tea = cause["findings"]
    assert [(each["quote"], each["swap"]) for each in ghost["passages"]] == [(GHOST, False), (DEATH, True)]

    assert [each["new"] for each in book.json("revise", "--all", "--finding", tea["id"])["changes"]] == [NO_TEA]
    swapped = book.json("revise", "--all", "--finding", ghost["id"], "--swap", ghost["id"])
    assert [each["old"] for each in swapped["changes"]] == [DEATH]
    of_death, of_tea = waiting(api)

    ok(accept(api, of_death, 0))
    assert (DEATH in book.chapter(1), waiting(api), accept(api, of_tea, 0).status_code) == (False, [], 409)


def test_the_command_line_takes_the_same_choice_of_paragraphs(book, reader):
    ghost, _ = book.json("revise", "--all")["changes"]
    assert book.run("revise", "--all", "--apply", "--only", "nope").code == 2

    applied = book.json("revise", "--all", "--apply", "--skip", ghost["id"])

    assert [each["new"] for each in applied["changes"]] == [NO_TEA]
    assert (GHOST in book.chapter(2), NO_TEA in book.chapter(3)) == (True, True)


def test_a_dismissed_finding_is_listed_and_brought_back(api, book, reader):
    (cause,) = (each for each in ok(api.get("/quality/groups"))["open"] if each["after_edit"])
    ok(api.post("/quality/dismiss", json={"ids": [cause["id"]]}))
    assert ok(api.get("/quality/groups"))["dismissed"] == [cause]

    book.ok("dismiss", "--undo", cause["findings"][0]["id"])

    assert [each["evidence"][0] for each in book.json("check", "--dismissed")] == [TEA]


@pytest.mark.slow
def test_history_takes_back_a_retcon_with_its_summaries_and_it_can_be_applied_again(api, book, server):
    server.on("Summary", {"summary": "Mara has green eyes.", "threads": []}, always=True)
    retconner(server, {GHOST: NO_GHOST}, fields={"green eyes.": "brown eyes."})
    (source := book.root.parent / "Harbour.md").write_text(MANUSCRIPT)
    book.ok("import", source)
    before = texts(book)

    def summary():
        with book.open() as project:
            return str(project.memory.before(2))

    book.ok("retcon", "Nobody comes, and her eyes are brown")
    (shown,) = waiting(api)
    ok(accept(api, shown, *range(len(shown["changes"]))))
    assert (NO_GHOST in book.chapter(2), "brown eyes" in summary()) == (True, True)

    change = ok(api.get("/history"))[0]["id"]
    ok(api.post(f"/history/{change}/undo"))
    assert (texts(book), "green eyes" in summary(), waiting(api)) == (before, True, [shown])
    assert book.run("retcon", "--undo").code == 2
    ok(api.post(f"/history/{change}/redo"))
    assert (NO_GHOST in book.chapter(2), "brown eyes" in summary()) == (True, True)


def test_worn_phrases_are_reworded_in_the_same_diff(api, book, server):
    haunted(book, server).mends = {WHISPER: PLAIN}
    save(api, 3, WHISPER)
    with book.open() as project:
        revise_all.propose(project, Progress(), phrases_of=3)
    (shown,) = waiting(api)
    assert WHISPER in book.chapter(3)

    ok(accept(api, shown, 0))

    assert PLAIN in book.chapter(3)


def test_a_discarded_proposal_cannot_be_applied(api, book, server):
    retconner(server, {GHOST: NO_GHOST})
    imported(book).ok("retcon", "Nobody comes")
    (shown,) = waiting(api)

    ok(api.delete(f"/quality/proposals/{shown['id']}"))

    assert (waiting(api), accept(api, shown, 0).status_code, book.run("retcon", "--apply").code) == ([], 409, 2)
