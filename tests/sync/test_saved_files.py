"""Files as editors really save them: in old encodings, under stale names, and with YAML's traps."""

import shutil

import pytest

from core.book.yaml_text import read_yaml
from core.errors import InputError
from tests.support.book import Book
from tests.support.comparing import files

TEXTS = [
    "Mara walked down to the quay and counted the boats.",
    "Tom mended the nets until the light failed.",
    "Ilse rang the bell at midnight for the drowned.",
]
STORM = "# The Storm\n\nA gale took the roof off the chapel.\n"


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    (folder / "base.md").write_text("".join(f"# Chapter {n}\n\n{text}\n\n" for n, text in enumerate(TEXTS, 1)))
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setenv("XDG_CONFIG_HOME", str(folder))
        Book(folder / "book").ok("import", folder / "base.md", "--no-model")
    return folder / "book"


@pytest.fixture
def book(imported, tmp_path):
    return Book(shutil.copytree(imported, tmp_path / "book"))


def path(book, name):
    return book.root / f"chapters/chapter_{name:03}.md" if isinstance(name, int) else book.root / "chapters" / name


def sync(book, *options):
    return book.ok("sync", "--no-model", *options)


def refusal(book, *command):
    before = files(book.root / "chapters")
    result = book.run(*command or ("sync", "--no-model"))
    assert (result.code, files(book.root / "chapters")) == (2, before)
    return " ".join(result.err.split())


def insert(book):
    path(book, "chapter_001a.md").write_text(STORM)
    sync(book)


def swap(book):
    second, third = book.chapter(2), book.chapter(3)
    path(book, 2).write_text(third)
    path(book, 3).write_text(second)
    sync(book)


def remove(book):
    head, first, _, third = book.read("story/outline.yaml").split("  - id:")
    (book.root / "story/outline.yaml").write_text("  - id:".join([head, first, third]))
    sync(book)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [("macintosh", "“Café,” said Zoë."), ("cp1250", "Mara left Łódź."), ("utf-16-le", "Zoë left.")],
)
def test_an_encoding_is_named_and_never_guessed(book, encoding, text):
    path(book, 1).write_bytes(saved := f"# Chapter 1\r\n\r\n{text}\r\n".encode(encoding))
    path(book, 2).write_text("# Chapter 2\n\nZoë mended the nets until the light failed.\n")
    for command in (("sync", "--no-model"), ("export", book.root / "out.md"), ("lock", 1), ("revert", 1, 1)):
        assert all(part in refusal(book, *command) for part in ("chapter_001.md", "sync --encoding NAME"))
    assert "not an encoding" in refusal(book, "sync", "--no-model", "--encoding", "rot13")
    assert "not text in ascii" in refusal(book, "sync", "--no-model", "--encoding", "ascii")
    sync(book, "--encoding", encoding)

    assert (book.chapter(1), "Zoë mended" in book.chapter(2)) == (f"# Chapter 1\n\n{text}\n", True)
    assert saved in files(book.root / ".saga/content/set_aside").values()
    assert book.json("verify")["edited"] == []


def test_a_story_file_is_converted_too(book):
    bible = book.root / "story/bible.yaml"
    bible.write_bytes("title: Łódź\n".encode("cp1250"))
    assert "sync --encoding NAME" in refusal(book)
    sync(book, "--encoding", "cp1250")
    assert book.json("status")["title"] == "Łódź"


@pytest.mark.parametrize(
    ("change", "number", "advice"),
    [
        (insert, 2, "now chapters/chapter_003.md"),
        (swap, 2, "now chapters/chapter_003.md"),
        (remove, 2, "`id: 2`"),
        (remove, 3, "now chapters/chapter_002.md"),
    ],
)
def test_a_stale_buffer_displaces_no_chapter(book, change, number, advice):
    buffer = book.chapter(number)
    change(book)
    right = files(book.root / "chapters")
    path(book, number).write_text(f"{buffer}\nHe slept badly.\n")
    assert advice in refusal(book)
    path(book, number).unlink()
    sync(book)
    assert files(book.root / "chapters") == right


def test_every_stale_buffer_is_named_and_so_is_that_of_a_new_chapter(book):
    buffers = {2: book.chapter(2), 3: book.chapter(3), "chapter_001a.md": STORM}
    insert(book)
    for name, text in buffers.items():
        path(book, name).write_text(f"{text}\nIt rained.\n")
    assert all(f"{path(book, name).name} holds" in refusal(book) for name in (2, 3))
    path(book, 2).write_text(STORM)
    path(book, 3).write_text(buffers[2])
    assert "chapter_001a.md holds the text of the chapter that is now chapters/chapter_002.md" in refusal(book)


@pytest.mark.parametrize(
    "text", ["# Chapter 2\n\nTom sold his boat and left for the city.\n", f"{STORM}\n{TEXTS[1]}\n"]
)
def test_a_chapter_that_is_written_anew_or_merged_is_taken(book, text):
    insert(book)
    path(book, 2).write_text(text)
    sync(book)
    assert (book.chapter(2), book.json("verify")["edited"]) == (text, [])


def test_a_file_keeps_its_mode_when_it_is_rewritten_or_renumbered(book):
    for private in (path(book, 2), path(book, 3), book.root / "story/outline.yaml"):
        private.chmod(0o600)
    path(book, 1).chmod(0o664)
    book.ok("rename", "Tom", "Ben", "--yes")
    insert(book)
    rewritten = (path(book, 1), path(book, 3), path(book, 4), book.root / "story/outline.yaml")
    assert ("Ben" in book.chapter(3), [each.stat().st_mode & 0o777 for each in rewritten]) == (
        True,
        [0o664, 0o600, 0o600, 0o600],
    )


def test_a_title_with_a_hash_is_kept_or_refused(book):
    (book.root / "story/bible.yaml").write_text("# Mine.\ntitle: Room #9\n")
    assert all(part in refusal(book) for part in ("bible.yaml, line 2", "quotes"))
    book.edit("story/bible.yaml", "Room #9", '"Room #9" #final')
    sync(book)
    assert book.json("status")["title"] == "Room #9"


@pytest.mark.parametrize(
    "text",
    [
        "a: #1 Fan\nb: c",
        "a:\n  - b: the #metoo years",
        "a:\n  - #1 rule",
        "a: She took room\n  #9 upstairs",
        "a: [b, c #2\n  ]",
        "a: !Kung Diary",
        "a: &c. and so on",
    ],
)
def test_words_that_yaml_would_drop_are_refused_only_in_an_edit(text):
    with pytest.raises(InputError, match=r"would drop .* quotes"):
        read_yaml("f", text, just_edited=True)
    assert read_yaml("f", text).lines["a",] == 1


def test_real_comments_and_anchors_still_work():
    text = (
        "#top\na: C# b  # why\n#b: c\nd: #list\n  - &x e ## so\n  #- f\n  - *x\ng: 2 #two\nh: >-\n  i #9\nj:\n  #- k\n"
    )
    assert read_yaml("f", text, just_edited=True).data == {"a": "C# b", "d": ["e", "e"], "g": "2", "h": "i #9"}


@pytest.mark.parametrize(
    ("start", "repeated", "times", "end"),
    [("a: [", "a, ", 1_900_000, "]"), ("a: ", "[", 100_000, ""), (f"a: &a {'b' * 40_000}\nb: [", "*a, ", 300, "]")],
    ids=["values", "depth", "aliases"],
)
def test_a_huge_file_is_refused_with_its_limit(start, repeated, times, end):
    with pytest.raises(InputError, match="limit"):
        read_yaml("f", start + repeated * times + end)
