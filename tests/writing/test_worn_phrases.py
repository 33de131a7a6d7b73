"""Worn phrases: the next scene is told to avoid them, and `revise` rewords them."""

from types import SimpleNamespace

import pytest

from core.continuity.checks.prose.recent_habits import recent_habits
from core.story.chapter import Chapter, Scene
from tests.support.novelist import filler
from tests.support.plot import proofread
from tests.support.server import Fail

WHISPER = "The gate stood open. Her voice was barely above a whisper. Nobody stirred."
PLAIN = "The gate stood open. She spoke low. Nobody stirred."
PET = "turned the cracked teacup round"


@pytest.fixture(autouse=True)
def reader(server):
    return proofread(server)


def put(book, number, *scenes):
    text = "\n\n* * *\n\n".join("\n\n".join(paragraphs) for paragraphs in scenes)
    (book.root / f"chapters/chapter_{number:03}.md").write_text(f"# A title\n\n{text}\n", encoding="utf-8")


def test_habits_follow_the_text_whatever_was_studied_before():
    def found(*scenes):
        chapter = Chapter(1, 1, tuple(Scene(str(n), n, text) for n, text in enumerate(scenes, 1)))
        return recent_habits(SimpleNamespace(cast=()), chapter, len(scenes) + 1, (), str)

    first, second, third = (f"Day {n} broke. {n} {PET} {n}." for n in range(3))
    assert found(first, second).phrases == ()
    assert found(first, second, third).phrases == (PET,)
    assert found(first, PLAIN, third).phrases == ()
    moved = found(third, WHISPER, first, second)
    assert moved.phrases == ("barely above a whisper", PET)
    assert moved.openings[0] == third


def habits(book, place):
    prompt = book.json("context", place)["messages"][-1]["content"]
    return prompt.partition("## What the reader has just had")[2]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stock", "pet", "later"),
    [
        ("couldn't help but", PET, "a symphony of"),
        ("深吸了一口气", "把那只旧茶杯转了一圈", "命运的齿轮"),
    ],
)
def test_a_scene_is_told_the_habits_of_the_prose_before_it_and_no_other(tale, server, stock, pet, later):
    put(tale, 1, ["First words.", f"1 {pet} 2. {stock} 3."], [f"4 {pet} 5.", "Last words."])
    put(tale, 2, [f"6 {pet} 7."], [f"Its own {later} 8."])
    tale.ok("sync")

    assert habits(tale, "1:1") == ""
    assert f"- {pet}\n" not in habits(tale, "2:1")
    told = habits(tale, "2:2")
    assert all(f"- {each}\n" in told for each in (stock, pet, "First words.", "Last words."))
    assert later.removeprefix("a ") not in told

    tale.ok("rewrite", 3)
    assert f"- {pet}\n" in server.seen("draft")[0].prompt


def test_each_use_of_a_stock_phrase_is_reworded_and_nothing_else(tale, server):
    put(tale, 4, [filler(40, 1), WHISPER], [filler(40, 2), f"Dawn came. {WHISPER}"])
    before = tale.chapter(4)
    server.on("revise", PLAIN, Fail(401, {"error": {"message": "no"}}), f"Dawn came. {PLAIN}")
    assert tale.run("revise", 4, "--phrases").code != 0

    revision = tale.json("resume")["revision"]

    assert tale.chapter(4) == before.replace(WHISPER, PLAIN)
    assert (revision["errors_before"], revision["errors"], len(server.seen("revise"))) == (2, 0, 3)
    assert "nothing was revised" in tale.ok("revise", 4, "--phrases").out


def test_a_reply_that_changes_another_sentence_is_not_kept(tale, server):
    put(tale, 4, [filler(40, 1), WHISPER], [filler(40, 2)])
    before = tale.chapter(4)
    server.on("revise", PLAIN.replace("open", "shut"))

    assert "still has 1 worn phrase" in tale.ok("revise", 4, "--phrases").out
    assert tale.chapter(4) == before


def test_a_repeated_phrase_named_by_its_finding_keeps_its_first_use(tale, server):
    put(tale, 4, [f"She {PET} once.", f"He {PET} twice.", WHISPER], [f"They {PET} again."])
    tale.ok("sync")
    before = tale.chapter(4)
    [finding] = [each for each in tale.json("check", 4) if each["evidence"] == [PET]]
    server.on("revise", "He drank twice.", "They drank again.")

    assert tale.json("revise", 4, "--finding", finding["id"])["revision"]["errors"] == 0
    assert tale.chapter(4) == before.replace(f"He {PET}", "He drank").replace(f"They {PET}", "They drank")
