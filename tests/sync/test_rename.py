"""A name changes everywhere at once, or is listed where that would be a guess."""

import pytest

from tests.support.novelist import scene
from tests.support.plot import KILLS, proofread
from tests.support.tale import EYES, SPEAKS, edit, path, proposal, read_faithfully

pytestmark = pytest.mark.slow


def everything(book):
    files = {file.name: file.read_text() for folder in ("chapters", "story") for file in (book.root / folder).iterdir()}
    return files, book.json("canon", "facts"), book.json("lore", "list"), book.json("context", "4:1")["layers"]


def made_of(book, *chapters, cast, model=False):
    book.start("--language", "zh" if cast[0][0] > "z" else "en", chapters=len(chapters))
    (book.root / "story/characters.yaml").write_text("characters:\n" + "".join(f"- name: {name}\n" for name in cast))
    (book.root / "chapters").mkdir()
    for number, text in enumerate(chapters, 1):
        path(book, number).write_text(text)
    book.ok("sync", *[] if model else ["--no-model"])
    return book


def test_prose_story_lore_and_canon_change_together_and_back(tale, server):
    edit(tale, 3, "Tom Hale unlocked", "TOM! _Tom's_ tomb was far off.\n\nTom Hale unlocked")
    tale.ok("sync")
    tale.ok("lore", "add", "Tom Hale", "--type", "Character", "--content", "Tom limps.", "--keyword", "tom")
    tale.ok("canon", "add", "Tom Hale", "age", "40")
    tale.ok("review", "reject", proposal(tale, "Tom Hale has brass key")["id"])
    tale.edit("story/characters.yaml", "characters:", "# My comment.\ncharacters:")
    tale.ok("sync")
    before = everything(tale)
    server.requests.clear()

    assert "Nothing was changed" in tale.ok("rename", "Tom", "Ben").out
    assert everything(tale) == before
    assert tale.json("rename", "Tom", "Ben", "--yes")["applied"]

    after = everything(tale)
    assert "tom" not in str(after).lower().replace("tomb", "")
    assert "BEN! _Ben's_ tomb" in tale.chapter(3)
    assert {"Ben Hale is dead", "Ben Hale is aged 40"} <= set(tale.facts())
    assert (proposal(tale, "Ben Hale has brass key")["status"], "# My comment." in after[0]["characters.yaml"]) == (
        "rejected",
        True,
    )
    assert (tale.json("sync")["changes"], server.requests, tale.run("verify").code) == ([], [], 0)

    tale.ok("rename", "--undo")
    assert everything(tale) == before
    assert "no rename to undo" in tale.run("rename", "--undo").err


def test_locked_chapters_keep_their_bytes_and_their_meaning(book, server):
    """Case 18."""
    read_faithfully(server)
    texts = [scene("Tom Hale died before dawn." if n == 1 else "They spoke of Tom Hale.", seed=n) for n in range(1, 13)]
    made_of(book, *texts, cast=["Tom Hale"], model=True).ok("lock", "1-10")

    assert book.json("rename", "Tom Hale", "Ben Ash", "--yes")["locked"] == list(range(1, 11))
    assert [book.chapter(n) for n in range(1, 13)] == [
        *texts[:10],
        *(t.replace("Tom Hale", "Ben Ash") for t in texts[10:]),
    ]
    assert [fact["entity_name"] for fact in book.json("canon", "facts") if fact["value"] == "dead"] == ["Ben Ash"]
    book.ok("rename", "--undo")
    assert book.facts() == ["Tom Hale is dead"]


def test_one_of_two_freds_is_renamed_and_the_unclear_are_listed(book):
    """Case 19."""
    text = "Fred Smith met Fred Jones.\n\nLater Fred laughed.\n\nThen Fred left, and Smith with him."
    made_of(book, text, cast=["Fred Smith", "Fred Jones"])
    assert "Fred Jones or Fred Smith" in book.run("rename", "Fred", "Alan").err

    preview = book.json("rename", "Fred Smith", "Alan Smith")
    unclear = [each["location"] for each in preview["unclear"]]
    assert (unclear, preview["applied"]) == ([f"chapter_1:scene_1:paragraph_{n}" for n in (2, 3)], False)
    assert book.chapter(1) == text

    book.ok("rename", "Fred Smith", "Alan Smith", "--include", unclear[1], "--yes")
    assert book.chapter(1) == "Alan Smith met Fred Jones.\n\nLater Fred laughed.\n\nThen Alan left, and Smith with him."


@pytest.mark.parametrize(
    ("cast", "names", "text", "renamed", "unclear"),
    [
        (
            ["Will Roe"],
            ("Will", "Sam"),
            "Will you? He will. Will nodded at Will.",
            "Will you? He will. Sam nodded at Sam.",
            1,
        ),
        (
            ["Tom Hale"],
            ("Tom Hale", "Tom Ash"),
            "He saw Hale, Mrs. Hale and the Hales.",
            "He saw Ash, Mrs. Hale and the Hales.",
            2,
        ),
        (["Mr. Hale", "Mrs. Hale"], ("Mr. Hale", "Mr. Ash"), "Mr. Hale's, Mrs. Hale's.", "Mr. Ash's, Mrs. Hale's.", 2),
        (["曹操"], ("曹操", "曹明"), "曹操看体操。操曰：好。", "曹明看体操。操曰：好。", 1),
        (["李小明"], ("李小明", "司徒海"), "李小明走了。小明的手很冷。", "司徒海走了。司徒海的手很冷。", 0),
        (["Ann Lee"], ("Ann", "Eve"), "Anna told Aunt Ann of Ann’s plan.", "Anna told Aunt Eve of Eve’s plan.", 0),
        (["Ann Lee"], ("Port Sel", "Vane"), "They left Port\nSel for a port.", "They left Vane for a port.", 0),
        (
            ["李小明", "王芳"],
            ("李小明", "张大海"),
            "李小明看着王芳。小明的手很冷。",
            "张大海看着王芳。大海的手很冷。",
            0,
        ),
    ],
)
def test_what_counts_as_the_name(book, cast, names, text, renamed, unclear):
    report = made_of(book, text, cast=cast).json("rename", *names, "--yes")
    assert (book.chapter(1), len(report["unclear"])) == (renamed, unclear)


def test_a_dismissed_finding_stays_dismissed(tale, server):
    proofread(server)
    edit(tale, 1, EYES, KILLS)
    tale.ok("dismiss", dismissed := tale.json("sync")["impact"][0]["id"])
    tale.ok("rename", "Ilse Brandt", "Vera Stone", "--yes")
    assert tale.json("check") == []

    tale.ok("review", "undo")
    renamed = [quote.replace("Ilse Brandt", "Vera Stone") for quote in (SPEAKS, KILLS)]
    assert [(found["id"], found["evidence"]) for found in tale.json("check")] == [(dismissed, renamed)]


def test_what_cannot_be_done_is_refused(tale):
    assert "another Mara Voss" in tale.run("rename", "Tom Hale", "Mara Voss").err
    assert "has no Zed" in tale.run("rename", "Zed", "Ben").err
    tale.ok("rename", "Tom", "Ben", "--yes")
    edit(tale, 2, "lit the lamp", "lit a lamp")
    assert "Rename back" in tale.run("rename", "--undo").err


@pytest.mark.parametrize("begun", ["chapters/chapter_001.md", "story/characters.yaml"])
def test_a_change_that_was_begun_by_hand_is_finished(book, begun):
    made_of(book, "Then Tom Hale walked to the quay.", '"Go," said Tom. Tom Hale left.', cast=["Tom Hale"])
    book.edit("chapters/chapter_002.md", "left.", "left. %%Call him Ben?%%")
    book.ok("sync", "--no-model")
    book.edit(begun, "Tom Hale", "Ben Hale")

    book.ok("rename", "Tom", "Ben", "--yes")

    assert "Tom" not in book.chapter(1) + book.chapter(2) + book.read("story/characters.yaml")
    assert [each["name"] for each in book.json("canon", "entities")] == ["Ben Hale"]


def test_someone_who_once_took_the_old_names_place_is_still_someone_else(book):
    made_of(book, "Then Tom Hale walked to the quay.", '"Go," said Ben Hale. Tom Hale left.', cast=["Tom Hale"])
    book.edit("chapters/chapter_001.md", "Tom Hale", "Ben Hale")

    assert "another Ben Hale" in book.run("rename", "Tom Hale", "Ben Hale", "--yes").err


def test_the_same_rename_finishes_what_was_unclear_or_came_back(book):
    made_of(book, "Tom Hale met Mrs. Hale.", "Then Tom Hale left.", cast=["Tom Hale"])
    rename = ("rename", "Tom Hale", "Ben Ash", "--yes")
    book.ok(*rename)

    assert len(book.json(*rename)["unclear"]) == 1
    assert book.json(*rename, "--include", "all")["other_names"] == []
    assert "who became Ben Ash" in book.ok("revert", 2, 1).err
    book.ok(*rename)

    assert [book.chapter(1), book.chapter(2)] == ["Ben Ash met Mrs. Ash.", "Then Ben Ash left."]
    assert "Tom Hale" not in [each["name"] for each in book.json("canon", "entities")]


def test_a_waiting_scene_plan_is_listed(tale):
    tale.run("write", "--pause-at", "plan")
    unclear = tale.json("rename", "Mara Voss", "Vera Stone")["unclear"]
    assert {each["location"] for each in unclear} == {"story/plan_chapter_5.yaml"}
    shown = tale.ok("rename", "Mara Voss", "Vera Stone").out
    assert ("by hand" in shown, "--include" in shown) == (True, False)
