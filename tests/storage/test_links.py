"""A stranger's book stays in its folder."""

import os
import shutil

import pytest

from core.errors import InputError
from core.operations.model_settings import Choice, choose_model
from tests.support.book import Book
from tests.support.comparing import files

DIARY = "# Diary\n\nMy private line.\n"


@pytest.fixture
def outside(tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/diary.md").write_text(DIARY)
    return tmp_path / "outside"


def link(book, name, target):
    place = book.root / name
    shutil.rmtree(place) if place.is_dir() else place.unlink(missing_ok=True)
    place.parent.mkdir(exist_ok=True)
    place.symlink_to(target)


@pytest.mark.parametrize(
    ("name", "target"),
    [
        ("chapters/chapter_009.md", "diary.md"),
        ("story/back_matter.md", "diary.md"),
        ("story", ""),
        ("chapters", ""),
        ("saga.toml", "diary.md"),
        (".saga", ""),
        (".saga/checksums.txt", "diary.md"),
        (".saga/book.db-wal", "new"),
        (".saga/edit.lock", "diary.md"),
        (".saga/content/draft/chapter_1_v9.txt", "new"),
        (".saga/damaged", ""),
    ],
)
def test_no_command_follows_a_link_out_of_the_book(tale, outside, tmp_path, name, target):
    link(tale, name, outside / target)
    before = files(outside)
    commands = [["sync"], ["write"], ["gc"], ["doctor"], ["verify", "--repair"], ["new", ".", "--premise", "A key."]]
    for command in [*commands, ["backup", tmp_path / "backup"], ["export", tmp_path / "out.md"]]:
        result = tale.run(*command)
        assert (result.code, f"{name}isalink" in "".join(result.err.split())) == (2, True), command
    with pytest.raises(InputError, match="is a link"):
        choose_model(tale.root, Choice("ollama:qwen3", None, None))
    assert files(outside) == before


@pytest.mark.parametrize(("name", "target"), [("chapters/chapter_009.md", "diary.md"), ("chapters", "")])
@pytest.mark.parametrize("source", ["", "chapters"])
def test_importing_a_book_follows_no_link(tale, book, outside, name, target, source):
    link(tale, name, outside / target)
    result = book.run("import", tale.root / source, "--no-model")
    assert "link" in result.out + result.err
    assert not any(b"My private line" in data for data in files(book.root).values())


def test_a_path_that_the_user_names_follows_no_link_in_the_book(tale, outside):
    link(tale, "out", outside)
    for command in (["export"], ["backup"], ["restore", "backup"], ["lore", "import"]):
        assert "is a link" in " ".join(tale.run(*command, tale.root / "out/new.md").err.split())
    assert list(files(outside).values()) == [DIARY.encode()]


def test_a_pipe_and_a_link_to_a_hidden_file_are_refused(tale):
    os.mkfifo(tale.root / "chapters/chapter_009.md")
    assert "not an ordinary file" in " ".join(tale.run("status").err.split())
    (tale.root / ".env").write_text("KEY=secret")
    link(tale, "chapters/chapter_009.md", "../.env")
    assert "hidden file" in " ".join(tale.run("status").err.split())


@pytest.mark.parametrize("form", ["", ".gz"])
def test_a_link_that_appears_in_the_store_of_an_open_book_is_not_followed(tale, outside, form):
    with tale.open() as project:
        ref = project.content.save_text(DIARY, "notes", "a", version=1)
        (tale.root / ref["path"]).unlink()
        link(tale, ref["path"] + form, outside / "diary.md")
        os.utime(outside / "diary.md", (0, 0))

        with pytest.raises(InputError, match="leads out"):
            project.content.load_text(ref)
        with pytest.raises(InputError, match="leads out"):
            project.content.save_text(DIARY, "notes", "a", version=1)
    assert (outside / "diary.md").stat().st_mtime == 0


def test_records_cannot_name_a_file_outside(tale, outside):
    tale.query("UPDATE working_files SET path = 'story/../../outside/diary.md' WHERE path = 'story/bible.yaml'")
    assert tale.run("sync", "--no-model").code == 2
    assert DIARY.encode() not in files(tale.root).values()


def test_harmless_links_work(tale, tmp_path):
    (tmp_path / "shortcut").symlink_to(tale.root)
    (tale.root / "chapters").rename(tale.root / "manuscript")
    link(tale, "chapters", "manuscript")
    link(tale, "chapters/.#chapter_001.md", "/me@laptop.123")
    book = Book(tmp_path / "shortcut")
    (book.root / "chapters/chapter_001.md").write_text(book.chapter(1) + "\nIt rained.\n")
    book.ok("sync", "--no-model")
    book.ok("export", book.root / "out.md")
    assert "It rained." in tale.read("out.md")
