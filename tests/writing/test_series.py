"""`saga new --after`: a sequel starts from the earlier book, can quote it, and stands alone."""

import shutil
from pathlib import Path

import pytest

from tests.support.book import Book
from tests.support.harbour import BROTHER, ONLY_CHILD, found, imported
from tests.support.novelist import filler
from tests.support.proofreader import Proofreader, readings

IN_BOOK_1 = "book_1:chapter_1:scene_1:paragraph_2"


def sequel(earlier, root, *flags):
    root.mkdir()
    book = Book(root)
    return book, book.json("new", ".", "--after", earlier.root, "--chapters", 2, "--scenes", 1, *flags)["after"]


def write_chapter(book, *paragraphs):
    (book.root / "chapters").mkdir(exist_ok=True)
    (book.root / "chapters/chapter_001.md").write_text("\n\n".join(["# Return", *paragraphs]) + "\n", encoding="utf-8")
    book.ok("sync", "--no-model")


def stated(facts):
    return {each["text"] for each in facts if each["confirmed"] and each["relation_type"] != "APPEARS_IN"}


def files(root):
    return {file: file.read_bytes() for file in root.rglob("*") if file.is_file()}


@pytest.mark.slow
def test_a_sequel_has_the_final_canon_and_stands_alone(tale, tmp_path):
    tale.ok("canon", "add", "老何", "status", "dead")
    tale.ok("canon", "merge", "何叔", "老何")
    tale.ok("lore", "add", "Tide", "--content", "It turns at six.", "--from-chapter", 2)
    tale.ok("lore", "add", "Crown", "--content", "It is a fake.", "--from-chapter", 90)
    held = stated(tale.json("canon", "facts"))
    people, before = tale.json("canon", "entities"), files(tale.root)

    book, taken = sequel(tale, tmp_path / "two")

    assert files(tale.root) == before and taken["lore_disabled"] == ["Crown"]
    shutil.rmtree(tale.root)
    book.ok("gc")
    book.ok("backup", tmp_path / "backup")
    book = Book(Path(book.json("restore", tmp_path / "backup", tmp_path / "restored")["path"]))
    for database in book.root.glob(".saga/*.db*"):
        database.unlink()
    book.ok("verify")
    facts = book.json("canon", "facts")
    assert stated(facts) == held and book.json("canon", "entities") == people
    assert any(each.get("source", "").startswith("book_1:chapter_") and each["evidence_quote"] for each in facts)
    (death,) = (each for each in facts if each["text"] == "老何 is dead")
    book.ok("canon", "retract", death["id"])
    assert death not in book.json("canon", "facts")


@pytest.mark.slow
def test_planning_knows_the_ending_and_the_sequel_is_written(tale, server, tmp_path):
    last = sorted(tale.root.glob("chapters/*.md"))[-1]
    last.write_text(last.read_text(encoding="utf-8") + "\nThe lamp went out. <!-- private -->\n", encoding="utf-8")
    book, _ = sequel(tale, tmp_path / "two", "--words", 100)
    server.requests.clear()

    book.ok("write", "--yes")

    assert "The lamp went out." in server.requests[0].prompt
    assert not any("private" in each.prompt for each in server.requests)
    assert "## Book 1 of the series" in readings(server)[0].prompt
    book.ok("verify")


@pytest.mark.slow
@pytest.mark.parametrize("is_long", [False, True])
def test_a_third_book_is_read_against_the_first(server, tmp_path, is_long):
    second, _ = sequel(imported(tmp_path), tmp_path / "two")
    write_chapter(second, *(filler(60, seed) for seed in range(200 if is_long else 1)))
    book, taken = sequel(second, tmp_path / "three")
    shutil.rmtree(second.root)
    (book.root / "saga.toml").write_text("[context]\nreading_budget = 8000\n")
    write_chapter(book, "Spring came.", f"{BROTHER} She was no only child.")
    Proofreader(server, (BROTHER, ONLY_CHILD))

    (finding,) = found(book, "--deep")

    assert [each["location"] for each in taken["books"]] == ["book_1", "book_2"]
    assert (finding["against"], finding["evidence"]) == (IN_BOOK_1, [BROTHER, ONLY_CHILD])
    assert "book 1, chapter 1, scene 1, paragraph 2" in book.run("check").out
    server.on("Answer", lambda _: {"citations": [{"quote": ONLY_CHILD}], "basis": "stated", "answer": "No."})
    assert book.json("ask", "Was she an only child?")["citations"] == [{"location": IN_BOOK_1, "quote": ONLY_CHILD}]


@pytest.mark.slow
def test_an_edit_is_swept_against_the_earlier_book(server, tmp_path):
    book, _ = sequel(imported(tmp_path), tmp_path / "two")
    write_chapter(book, "Spring came.", "The boats went out.")
    Proofreader(server, (BROTHER, ONLY_CHILD))
    book.ok("check", "--deep")
    with (book.root / "chapters/chapter_001.md").open("a", encoding="utf-8") as file:
        file.write(f"\n{BROTHER}\n")

    book.run("sync", "--yes")

    assert [each["against"] for each in found(book)] == [IN_BOOK_1]


def test_a_chinese_sequel_has_the_voice_of_a_long_first_paragraph(server, tmp_path):
    opening = "风从江上来，灯在船头晃。"
    (source := tmp_path / "novel.md").write_text(f"# 第一章\n\n{opening * 40}\n\n苏棠走了。\n", encoding="utf-8")
    (first := Book(tmp_path / "one")).root.mkdir()
    first.ok("import", source)

    with sequel(first, tmp_path / "two")[0].open() as project:
        bible = project.story.load().bible
    assert bible.language.endswith("Chinese") and bible.voice_sample.startswith(opening * 2)
    assert bible.previously.endswith("苏棠走了。")


def test_a_folder_that_is_no_book_is_refused_and_nothing_is_made(book, tmp_path):
    result = book.run("new", "two", "--after", tmp_path / "none")

    assert result.code == 2 and "There is no book in" in result.err and not (book.root / "two").exists()
