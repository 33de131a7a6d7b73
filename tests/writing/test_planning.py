"""Starting a book, planning it, and editing the plan."""

import os
import pty
import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from ruamel.yaml import YAML

from core.story.book_size import BookSize, blank_outline
from tests.support.book import PREMISE
from tests.support.novelist import answer

NOTES = """\
Title: The Pilot’s Ledger
POV: first person

It should feel cold and wet throughout.

## Characters
- **Mara Voss**: a harbour pilot, forty.
  Age: 40
- Tom Hale — her brother-in-law
- Old Bettany

## Outline

### Chapter 1: Low Water
Mara finds the ledger: her name is in it.

Chapter Three - Mara confronts Tom at the café.
"""


def load(book, part):
    return YAML(typ="safe").load(book.read(f"story/{part}.yaml"))


@pytest.mark.slow
def test_plan_stops_before_prose_and_edits_reach_the_chapter(book, server):
    book.start(chapters=5).ok("plan")
    chapters = load(book, "outline")["chapters"]
    assert all(chapter["synopsis"] and chapter["title"] for chapter in chapters)
    assert (book.states(), server.seen("draft")) == (["planned"] * 5, [])

    (book.root / "story/outline.yaml").write_text(
        "chapters:\n- synopsis: Mara steals a boat. # mine\n  scene_lengths: 60\n- title: Two\n"
    )
    book.edit("story/bible.yaml", "tense: past", "tense: present")
    book.ok("write")

    assert "Mara steals a boat." in server.seen("ChapterOutline")[0].prompt
    assert "Tense: present" in server.seen("draft")[0].prompt
    assert "synopsis: Mara steals a boat. # mine" in book.read("story/outline.yaml")
    assert [chapter["title"] for chapter in book.json("status")["chapters"]] == ["Chapter 1", "Two"]


def test_planning_fills_only_blanks_and_leaves_locked_fields_alone(book, server):
    book.start("--title", "1984")
    (book.root / "story/bible.yaml").write_text("# Mine\ntitle: 1984\npremise: No\nstyle: Terse.\nlocked: [genre]\n")
    book.ok("plan")

    assert list(server.seen("StoryBible")[0].schema["properties"]) == [
        "synopsis",
        "point_of_view",
        "tense",
        "world_rules",
    ]
    assert book.read("story/bible.yaml").startswith("# Mine\ntitle: 1984\npremise: No\nstyle: Terse.\n")
    assert "genre:" not in book.read("story/bible.yaml")
    assert "nothing was planned" in book.ok("plan").out


def test_an_edit_made_while_planning_stands(book, server):
    server.on("Acts", lambda _: book.edit("story/bible.yaml", "genre: ''", "genre: Sea story"))
    book.start().ok("plan")
    assert load(book, "bible")["genre"] == "Sea story"
    assert book.states() == ["planned"]


@pytest.mark.slow
def test_a_resumed_chapter_takes_up_an_edit_to_the_bible(book, server):
    server.on("draft", "I cannot assist with that.", at=(1, 1))
    book.start(scenes=2).run("write")
    book.edit("story/bible.yaml", "tense: past", "tense: present")

    assert "resuming" in book.ok("write").err
    assert "Tense: present" in server.seen("draft", at=(1, 2))[0].prompt
    assert len(server.seen("ChapterOutline")) == 1


@pytest.mark.slow
def test_every_one_of_five_hundred_chapters_is_covered_though_the_model_skips(book, server):
    def skipping(request):
        chapters = answer(request)["chapters"]
        return {"chapters": [{**chapter, "number": 40} for chapter in chapters[:9]] + [{"title": "No synopsis"}]}

    server.on("Chapters", skipping, always=True)
    book.start(chapters=500).ok("plan")
    chapters = book.json("status")["chapters"]
    assert [(chapter["number"], chapter["status"]) for chapter in chapters] == [(n, "planned") for n in range(1, 501)]


@given(st.integers(3_000, 900_000), st.sampled_from([None, 1, 4]))
def test_a_length_is_shared_out_exactly_among_varied_scenes(length, scenes):
    lengths = [
        size for chapter in blank_outline(BookSize(scenes=scenes, length=length)) for size in chapter.scene_lengths
    ]
    assert sum(lengths) == length
    assert len(set(lengths)) > 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.slow
def test_notes_are_taken_word_for_word(book, server, tmp_path, encoding):
    (tmp_path / "notes.md").write_bytes(NOTES.replace("\n", "\r\n").encode(encoding))
    book.ok("plan", "--from", tmp_path / "notes.md")

    bible, cast = load(book, "bible"), load(book, "characters")["characters"]
    first, second, third = load(book, "outline")["chapters"]
    assert (bible["title"], bible["point_of_view"]) == ("The Pilot’s Ledger", "first person")
    assert bible["locked"] == ["title", "point_of_view"]
    assert [person["name"] for person in cast] == ["Mara Voss", "Tom Hale", "Old Bettany"]
    assert cast[0]["description"] == "a harbour pilot, forty. Age: 40"
    assert (first["title"], first["synopsis"]) == ("Low Water", "Mara finds the ledger: her name is in it.")
    assert (bool(second["synopsis"]), third["synopsis"]) == (True, "Mara confronts Tom at the café.")
    assert "cold and wet" in server.seen("StoryBible")[0].prompt


def test_chinese_notes(book, tmp_path):
    (tmp_path / "notes.txt").write_bytes(
        "人物：\n李明：船夫\n\n第一章 渡口\n李明捡到账本。\n第二章：他去找王五。".encode("gb18030")
    )
    book.ok("new", ".", "--from", tmp_path / "notes.txt")

    assert load(book, "bible")["language"] == "Chinese"
    assert load(book, "characters")["characters"][0]["description"] == "船夫"
    assert [(c["title"], c["synopsis"]) for c in load(book, "outline")["chapters"]] == [
        ("渡口", "李明捡到账本。"),
        ("", "他去找王五。"),
    ]


@pytest.mark.parametrize(
    ("part", "text", "complaint"),
    [
        ("bible", "title: A\npremise: b: c\n", "line 2: this is not valid YAML"),
        ("bible", "title: A\ngenra: B\n", "line 2: genra: there is no such field"),
        ("bible", "title: A\ntitle: B\n", "line 2: title is given twice"),
        ("bible", "title: A\nlocked: [everything]\n", "line 2: locked"),
        ("bible", "", "line 1"),
        ("bible", "a: " + "[" * 5_000, "nested more than"),
        ("bible", "title: &a [*a]\n", "nested more than"),
        ("characters", "characters:\n- name: Ann\n- name: ann\n", "line 3: an earlier entry"),
        ("outline", "chapters:\n- id: 1\n  scene_lengths: [many]\n", "line 3: scene_lengths"),
        ("outline", "chapters:\n- id: 1\n- id: 1\n", "line 3: an earlier entry"),
        ("outline", "chapters: []\n", "from 1 to 5,000 chapters"),
    ],
)
@pytest.mark.slow
def test_a_broken_story_file_is_named_with_its_line_and_changes_nothing(book, server, part, text, complaint):
    journal = book.start().read(".saga/journal.jsonl")
    (book.root / f"story/{part}.yaml").write_text(text)
    result = book.run("write")

    assert (result.code, f"story/{part}.yaml" in result.err, complaint in result.err) == (2, True, True)
    assert (book.read(".saga/journal.jsonl"), book.read(f"story/{part}.yaml"), server.requests) == (journal, text, [])


@pytest.mark.slow
def test_chapters_can_be_moved_and_added_in_the_outline(book, server):
    book.start(chapters=3).ok("write", "--count", 1)
    outline = book.root / "story/outline.yaml"
    outline.write_text("chapters:\n- {id: 1, scene_lengths: 60}\n- title: New\n- {id: 3, title: Third}\n- id: 2\n")
    book.ok("write")
    assert (book.chapter(2)[:6], book.chapter(3)[:8]) == ("# New\n", "# Third\n")
    assert book.chapter(2) == book.read(".saga/content/draft/chapter_4_v1.txt")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["new", "."], "--premise"),
        (["new", ".", "--premise", " "], "--premise"),
        (["new", ".", "--premise", PREMISE, "--chapters", 0], "--chapters must be"),
        (["new", ".", "--premise", PREMISE, "--length", 100, "--chapters", 50], "Change --length"),
        (["new", ".", "--from", "missing.md"], "Cannot read missing.md"),
        (["write", "--chapters", 3], "--premise"),
        (["write"], "no book"),
        (["status"], "no book"),
    ],
)
def test_bad_input_leaves_nothing_behind(book, arguments, complaint):
    result = book.run(*arguments)
    assert (result.code, complaint in result.err, list(book.root.iterdir())) == (2, True, [])


def test_a_title_that_looks_like_a_bad_date_is_only_a_title(book, server):
    book.start().edit("story/bible.yaml", "title: ''", "title: 2024-02-30")
    book.ok("plan")
    assert "title: 2024-02-30\n" in book.read("story/bible.yaml")


@pytest.mark.slow
def test_a_new_chapter_does_not_inherit_from_a_removed_one(book, server):
    book.start(chapters=2).ok("canon", "add", "Zed", "status", "dead", "--at", 2)
    for outline in ("chapters:\n- id: 1\n", "chapters:\n- id: 1\n- title: Another\n"):
        (book.root / "story/outline.yaml").write_text(outline)
        book.ok("plan")
        assert book.facts() == []


@pytest.mark.slow
def test_a_long_books_status_fits_the_terminal_and_loses_no_word(book, tmp_path, monkeypatch):
    title = "In Which the Tide Turns and Nobody Is Told of It Until Much Too Late"
    (source := tmp_path / "long.md").write_text("".join(f"# {title} {n}\n\nRain fell.\n\n" for n in range(1, 121)))
    book.ok("import", source, "--no-model")
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setenv("NO_COLOR", "1")
    author, terminal = pty.openpty()
    with book.spawn("status", stdout=terminal):
        os.close(terminal)
        drawn = b""
        with suppress(OSError):  # How Linux ends a terminal.
            while piece := os.read(author, 65_536):
                drawn += piece
    os.close(author)
    shown = re.sub(r"\x1b\[[\d;]*m", "", drawn.decode())

    assert max(map(len, shown.splitlines())) <= 100
    assert min(shown.split().count(word) for word in title.split()) == 120
