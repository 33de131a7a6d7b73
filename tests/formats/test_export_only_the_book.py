"""An export has every word of the book, and nothing else."""

import random
import re

import pytest

from core.story.chapter import split_chapter
from core.text.comments import unescape_comment_marks
from tests.support.book import Book
from tests.support.tale import edit, path

pytestmark = pytest.mark.slow

WORDS = [
    *[
        "Mara",
        "tide",
        "café",
        "don't",
        "'em",
        '"Go,"',
        "“so”",
        "well--no",
        "wait...",
        "*low*",
        "**not**",
        "灯塔。",
        "1.",
    ],
    *[
        "<a ship>",
        "{-10 HP}",
        ":::turn:::",
        "[a](b)",
        "&amp;",
        "#1",
        "Chapter 2",
        "Notes",
        "\\<!-- shown -->",
        "\\%%seen\\%%",
    ],
]
COMMENTS = ["<!-- zebra -->", "%%zebra%%", "<!--\n# Zebra\n\n* * *\n\nzebra\n-->"]


@pytest.fixture
def small(book, tmp_path):
    (tmp_path / "base.md").write_text("# Chapter 1\n\nMara walked.\n\n# Chapter 2\n\nTom mended the nets.\n")
    book.ok("import", tmp_path / "base.md", "--no-model")
    return book


def words(book):
    chapters = (split_chapter(file.read_text()) for file in sorted((book.root / "chapters").iterdir()))
    return [
        [re.findall(r"[^\W_]+", unescape_comment_marks(text)) for text in (title, *scenes)]
        for title, scenes in chapters
    ]


@pytest.mark.parametrize("seed", range(2))
def test_export_and_import_again_keep_every_word_and_no_comment(small, tmp_path, seed):
    chance = random.Random(seed)

    def paragraph():
        return " ".join(["She", *chance.sample(WORDS + COMMENTS, chance.randint(1, 12))])

    for number in (1, 2):
        scenes = ("\n\n".join(paragraph() for _ in range(4)) for _ in range(chance.randint(1, 3)))
        path(small, number).write_text(
            f"---\na: zebra\n---\n# Tom's {number} %%zebra%%\n\n" + "\n\n* * *\n\n".join(scenes)
        )

    for form in ("md", "txt", "epub", "docx"):
        small.ok("export", tmp_path / f"out.{form}")
        (tmp_path / form).mkdir()
        again = Book(tmp_path / form)
        again.ok("import", tmp_path / f"out.{form}", "--no-model")
        assert words(again) == words(small), form
        assert "zebra" not in (again.chapter(1) + again.chapter(2)).lower()
        again.ok("export", tmp_path / f"again.{form}")


def test_word_is_typeset_and_the_author_is_remembered(small, tmp_path):
    from docx import Document

    edit(small, 1, "Mara walked.", '"Wait--" she said.')
    small.ok("export", tmp_path / "a.md", "--author", "Ann O'Neill")

    small.ok("export", tmp_path / "a.docx")

    assert {"“Wait—” she said.", "by Ann O’Neill"} <= {each.text for each in Document(tmp_path / "a.docx").paragraphs}
    assert '"Wait--"' in (tmp_path / "a.md").read_text() and "author: Ann O'Neill" in small.read("story/bible.yaml")
    small.ok("export", tmp_path / "a.md", "--author", "")
    assert small.json("export", tmp_path / "a.md")["author"] == ""


@pytest.mark.parametrize("file", ["chapters/chapter_002.md", "story/back_matter.md"])
def test_conflict_markers_stop_it(small, tmp_path, file):
    (small.root / file).write_text("# Two\n\n<<<<<<< HEAD\nTom walked.\n=======\nTom ran.\n>>>>>>> laptop\n")

    refused = small.run("export", tmp_path / "o.txt")

    assert refused.code == 2 and file in refused.err and "line 3" in refused.err and not (tmp_path / "o.txt").exists()


def test_lost_text_stops_it(small, tmp_path):
    for file in [path(small, 2), *small.root.glob(".saga/content/[ds][rc]*/chapter_2_v1.*")]:
        file.unlink()
    small.run("verify", "--repair", "--accept-losses")

    refused = small.run("export", tmp_path / "o.txt")

    assert refused.code == 2 and "chapter_002.md, line 3: this chapter's text was lost" in refused.err
    assert small.json("export", tmp_path / "o.txt", "--through", 1)["chapters"] == [1]


def test_the_bible_has_what_the_author_added_and_says_what_it_lacks(tale):
    tale.ok("canon", "add", "Tom Hale", "OWES_TO", "Mara Voss")
    tale.ok("lore", "add", "Tom Hale", "--content", "He limps.")
    tale.ok("lore", "add", "Later", "--content", "Not yet.", "--from-chapter", 5)
    edit(tale, 1, "grey eyes", "green eyes")

    notices = " ".join(tale.json("export", tale.root / "b.md", "--bible")["notices"])

    entries = {each.partition("\n")[0]: each for each in tale.read("b.md").split("### ")}
    assert tale.read("b.md").count("### Tom Hale") == 1 and "He limps." in entries["Tom Hale"]
    assert "owes to" in entries["Tom Hale"] and "owes to" in entries["Mara Voss"]
    assert "grey" not in entries["Ilse Brandt"]
    assert "Chapter 1: no model has read your edits" in notices and "begin after chapter 4, are left out (1)" in notices


MARKED = "She ~~hated~~ loved {++the ++}{~~grey~>pale~~} {==sea==}{-- zebra--}.\n\n![A map](map.png)"
NOTES = "[//]: # (zebra)\n\nTom sat. <!— zebra —>\n[comment]: <> (zebra)\nHe rose.\n\n> [!todo] zebra\n> zebra"


def test_markdowns_notes_changes_and_pictures_reach_no_export(book, tmp_path):
    literal = r"He typed \~~no\~~ and \{--so--}." + "\n\n" + r"\[//]: # (shown)"
    (tmp_path / "in.md").write_text(f"# One\n\n{MARKED}\n\n{NOTES}\n\n# Two\n\n{literal}\n")
    left = {each["what"] for each in book.json("import", tmp_path / "in.md", "--no-model")["left_out"]}
    assert left == {"Tracked deletions", "Struck text", "Descriptions of pictures"}
    assert (book.chapter(1).count("zebra"), "hated" in book.read("story/left_out.md")) == (5, True)
    path(book, 2).write_text(f"{book.chapter(2)}\n{MARKED}\n")

    (notice,) = book.json("export", tmp_path / "o.txt")["notices"]

    assert notice == "Left out of chapters/chapter_002.md: marked deletions (2), struck text (1), pictures (1)."
    assert " ".join((tmp_path / "o.txt").read_text().replace("=", "").split()[1:]) == (
        "One She loved the pale sea. Tom sat. He rose. "
        "Two He typed ~~no~~ and {--so--}. [//]: # (shown) She loved the pale sea."
    )


def test_two_notes_that_are_not_closed_stop_it(small, tmp_path):
    edit(small, 1, "Mara walked.", "He sat. %% forgot\n\nRain fell.\n\nShe ran. %% also forgot")

    refused = small.run("export", tmp_path / "o.txt")

    said = " ".join(refused.err.split())
    assert (refused.code, "line 3" in said, "(5 words)" in said, (tmp_path / "o.txt").exists()) == (
        2,
        True,
        True,
        False,
    )
