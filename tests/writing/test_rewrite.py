"""Rewriting a chapter, a scene or a passage."""

import pytest

from tests.support.novelist import scene
from tests.support.plot import GHOST, KEEPS, KILLS, proofread, tasks
from tests.support.proofreader import TASKS, readings
from tests.support.server import Fail
from tests.support.tale import DIES, EYES, FINDS, GIVES, SPEAKS, UNLOCKS, edit


@pytest.fixture(autouse=True)
def reader(server):
    return proofread(server)


@pytest.mark.slow
def test_a_chapter_is_rewritten_from_the_canon_as_it_stood_there(tale, server):
    """Case 17."""
    later = [tale.chapter(number) for number in (2, 3, 4)]
    server.on("draft", scene(KILLS, size=100), at=(1, 2))

    result = tale.json("rewrite", 1, "--note", "Let Ilse die.")

    asked = [request.prompt for request in server.requests if request.task not in ("Extraction", "Summary", *TASKS)]
    assert len(asked) == 4
    for leak in ("Tom Hale is dead", "died before dawn", "brass key", "grey eyes", "lit the lamp"):
        assert not any(leak in prompt for prompt in asked)
    assert all("Let Ilse die." in prompt for prompt in asked)
    assert [tale.chapter(number) for number in (2, 3, 4)] == later
    assert result["rewritten"] == {"chapter": 1, "was": 1, "version": 2, "takes": [2]}
    assert SPEAKS in [found["evidence"][0] for found in result["impact"]]
    assert ([row["origin"] for row in tale.json("versions", 1)], tale.json("note")) == (["draft", "rewrite"], [])

    server.requests.clear()
    tale.ok("revert", 1, 1)
    assert (FINDS in tale.chapter(1), "Ilse Brandt has grey eyes" in tale.facts(), server.requests) == (True, True, [])


def test_a_scene_is_rewritten_with_a_note_and_only_it_is_read_again(tale, server):
    first = tale.chapter(2).split("* * *")[0]
    server.on("rewrite", KEEPS)

    out = tale.ok("rewrite", "2:2", "--note", "make her refuse").out

    assert tale.chapter(2) == f"{first}* * *\n\n{KEEPS}\n"
    assert [task for task in tasks(server) if task not in TASKS] == ["Extraction", "Summary", "rewrite"]
    assert (len(readings(server)), len(server.seen("Sweep"))) == (1, 1)
    prompt = server.seen("rewrite")[0].prompt
    assert all(part in prompt for part in ("make her refuse", GIVES, "Mara Voss has brass key"))
    assert not any(leak in prompt for leak in ("Tom Hale has brass key", UNLOCKS, DIES))
    assert UNLOCKS in out


def test_a_range_of_paragraphs_is_all_that_changes(tale, server):
    edit(tale, 4, "grave.", f"grave.\n\n{GHOST}")
    before = tale.chapter(4)
    blocks = before.split("* * *")[1].strip().split("\n\n")
    server.on("rewrite", f"{blocks[0]}\n\nIt rained.")

    tale.ok("rewrite", "4:2", "--paragraphs", "2-3")

    assert tale.chapter(4) == before.replace("\n\n".join(blocks[1:3]), "It rained.")
    assert (server.seen("revise"), [found["evidence"] for found in tale.json("check", 4)]) == ([], [[GHOST, DIES]])


@pytest.mark.slow
def test_an_unfinished_scene_is_continued_from_where_it_stops(tale, server):
    edit(tale, 1, EYES, "Ilse Brandt turned to the window and")
    before = tale.chapter(1)
    server.on("go_on", "saw the ship.\n\nIt was burning.", "Between.")

    tale.ok("rewrite", 1, "--continue")
    assert tale.chapter(1) == f"{before.rstrip()} saw the ship.\n\nIt was burning.\n"

    tale.ok("rewrite", "1:1", "--continue", "--paragraphs", 1, "--words", 30)
    assert (tale.chapter(1).split("\n\n")[2], "about 30 words" in server.seen("go_on")[1].prompt) == ("Between.", True)


@pytest.mark.slow
def test_takes_wait_to_be_chosen_and_none_is_bought_twice(tale, server):
    before, facts = tale.chapter(2), tale.facts()
    server.on("rewrite", "The first take.", Fail(401, {"error": {"message": "no"}}), KEEPS)
    assert tale.run("rewrite", "2:2", "--note", "Another way.", "--takes", 2).code != 0

    assert tale.json("resume")["rewritten"] == {"chapter": 2, "was": 1, "version": 1, "takes": [2, 3]}
    assert (tale.chapter(2), tale.facts(), len(server.seen("rewrite"))) == (before, facts, 3)
    assert "take" in tale.ok("diff", 2, 2, 3).out
    assert "nothing to resume" in tale.ok("resume").out
    tale.ok("revert", 2, 3)
    assert "Mara Voss has brass key" in tale.facts()


def test_the_same_text_back_is_no_new_version(tale, server):
    server.on("rewrite", GIVES)
    assert "unchanged" in tale.ok("rewrite", "2:2", "--paragraphs", 4).out
    assert len(tale.json("versions", 2)) == 1


def test_an_edit_during_a_rewrite_stands(tale, server):
    server.on("rewrite", lambda _: edit(tale, 2, "lit the lamp", "lit my lamp"))
    assert "your text stays" in tale.ok("rewrite", "2:2", "--note", "Darker.").out
    assert ("lit my lamp" in tale.chapter(2), GIVES in tale.chapter(2), len(tale.json("versions", 2))) == (
        True,
        True,
        3,
    )


@pytest.mark.slow
def test_an_imported_scene_is_rewritten_without_reading_the_whole_book(book, server, tmp_path):
    (tmp_path / "novel.txt").write_text("\n\n".join(f"Chapter {n}\n\n{scene(size=200, seed=n)}" for n in (1, 2, 3)))
    book.ok("import", tmp_path / "novel.txt", "--no-model")

    assert "no summary yet" in book.ok("rewrite", "3:1").err
    assert [task for task in tasks(server) if task not in TASKS] == ["Extraction", "Summary", "rewrite"]
    assert (len(readings(server)), len(server.seen("Sweep"))) == (1, 1)
    assert book.json("rewrite", 2)["rewritten"]["version"] == 2


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["5"], "not written yet"),
        (["9"], "no chapter 9"),
        (["2:3"], "scenes 1 to 2"),
        (["2:0"], "scenes 1 to 2"),
        (["2", "--paragraphs", "1"], "within a scene"),
        (["2:1", "--paragraphs", "3-2"], "no range"),
        (["2:1", "--paragraphs", "x"], "not a range"),
        (["2", "--takes", "0"], "from 1 to 10"),
        (["2", "--words", "1"], "--words"),
    ],
)
def test_a_request_that_cannot_be_met_costs_nothing(tale, server, arguments, complaint):
    result = tale.run("rewrite", *arguments)
    assert (result.code, complaint in result.err, server.requests) == (2, True, [])


@pytest.mark.parametrize("command", [("rewrite", "3:2", "--paragraphs", 2), ("revise", 3)])
@pytest.mark.slow
def test_all_but_the_changed_paragraph_stays_as_it_was_typed(tale, server, command):
    typed = f"## Three ##\n\n\tIt rained.\n\n\n\tAll day.\n\n---\n\n\tNight came.\n\n\t{SPEAKS}\n\n\tThe end."
    (tale.root / "chapters/chapter_003.md").write_text(typed)
    edit(tale, 1, EYES, KILLS)
    server.on(command[0], "Nobody spoke of the tide at all.")

    tale.ok(*command)

    assert tale.chapter(3) == typed.replace(SPEAKS, "Nobody spoke of the tide at all.")
