"""Scenes, paragraphs and Markdown, and text files that cannot be read."""

import textwrap
from functools import partial
from itertools import product

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from core.errors import InputError
from core.formats.importing import read_manuscript
from tests.support.manuscripts import SPEECH, ZH, A, B, C, read_checked, scenes, spaced, titles


@pytest.fixture
def read(tmp_path):
    return partial(read_checked, tmp_path)


@pytest.mark.parametrize(
    "rule", ["* * *", "***", "   *    *    *    *", "---", "#", "# # #", "⁂", "~", "＊＊＊", "◇◇◇"]
)
def test_scene_breaks(read, rule):
    for gap, name in product(["\n", "\n\n"], ["book.txt", "book.md"]):
        assert scenes(read(gap.join(["Chapter 1", rule, A, rule, rule, B, rule]), name)) == [A, B]


def test_numbers_inside_chapters_start_scenes(read):
    book = read(spaced("I", "1", A, "2", B, "II", "1", C, "2", A))
    assert [chapter.scenes for chapter in book.chapters] == [(f"1\n\n{A}", f"2\n\n{B}"), (f"1\n\n{C}", f"2\n\n{A}")]


def test_unwrapping_keeps_verse_hyphens_and_italics(read):
    verse = "The lamp is lit,\n  The tide is low,\nAnd here we sit."
    cut = (
        "She had set the clock down with great care upon the mantel-\npiece, where _nobody at\nall_ would look for it."
    )
    book = read(spaced("Chapter 1", textwrap.fill(A, 62), verse, cut, textwrap.fill(B, 62)))
    assert book.chapters[0].scenes[0].split("\n\n") == [
        A,
        "The lamp is lit,\nThe tide is low,\nAnd here we sit.",
        "She had set the clock down with great care upon the mantel-piece, where *nobody at all* would look for it.",
        B,
    ]


def test_a_letter_at_its_own_margin_is_not_verse(read):
    letter = textwrap.indent(textwrap.fill(C.replace("key", "Key"), 42), " " * 5)
    book = read(spaced("Chapter 1", *(textwrap.fill(text, 72) for text in (A, B, A)), letter))
    assert scenes(book)[0].endswith(C.replace("key", "Key"))


def test_padding_and_no_break_spaces(read):
    assert scenes(read(spaced("Chapter\xa01", f"{A}\0\0", "Mr.\xa0Lee\xa0!"))) == [f"{A}\n\nMr. Lee\xa0!"]


def test_titled_chapters_with_sections_in_the_same_numerals(read):
    contents = "I. DAWN\nII. DUSK\nIII. NIGHT"
    book = read(spaced(contents, "I. DAWN", "I.", A, "II.", B, "III.", C, "II. DUSK", A, "III. NIGHT", B))
    assert titles(book) == ["I. DAWN", "II. DUSK", "III. NIGHT"]


def test_a_part_without_chapters_is_one(read):
    book = read(spaced("# Part One", "## Dawn", A, "## Dusk", B, "# Afterwards", *[A] * 12), "book.md")
    assert titles(book) == ["Part One — Dawn", "Dusk", "Afterwards"]


def test_double_spaced_lines(read):
    text = spaced("Chapter 1", *(textwrap.fill(text, 50) for text in (A, B, C))).replace("\n", "\n\n")
    assert scenes(read(text)) == [f"{A}\n\n{B}\n\n{C}"]


def test_underscores_that_are_not_italics(read):
    text = "In 17__ Mr. B____ saved my_old_file, _un_likely as it seems. 他_真的_来了。"
    assert scenes(read(text)) == ["In 17__ Mr. B____ saved my_old_file, *un*likely as it seems. 他*真的*来了。"]


@pytest.mark.parametrize(
    ("blocks", "expected"),
    [
        (("# The Lamp", "## Dawn", A, "## Dusk ##", B), ["Dawn", "Dusk"]),
        (("# The Lamp", "by Ann Lee", "# Dawn", A, "# Dusk", B, "# Acknowledgements", C), ["Dawn", "Dusk"]),
        (("The Lamp\n========", "Dawn\n----", A, "Dusk\n----", B), ["Dawn", "Dusk"]),
        (("---\ntitle: The Lamp\n---", "# *Dawn* {#one}", A, "# Dusk", B), ["Dawn", "Dusk"]),
        (("# The Lamp", "**Chapter 1**", A, "**Chapter 2**", B), ["Chapter 1", "Chapter 2"]),
        (("# The Lamp", "## Chapter 1", "### Dawn", A, "## Dusk", B), ["Chapter 1: Dawn", "Dusk"]),
        (
            ("# The Lamp", "## Sea", "### Dawn", A, "### Noon", B, "## Land", "### Dusk", C),
            ["Sea — Dawn", "Noon", "Land — Dusk"],
        ),
        (("# The Lamp", "## Contents", "- [Dawn](#a)\n- [Dusk](#b)", "## Dawn", A, "## Dusk", B), ["Dawn", "Dusk"]),
        (("# The Lamp", "## Dawn", A, "### Later", C, "## Dusk", "```\n# not a heading\n```", B), ["Dawn", "Dusk"]),
    ],
)
def test_markdown_headings(read, blocks, expected):
    text = spaced(*blocks)
    book = read(text + "<!-- -->" * ("{" in text), "book.md")
    assert (book.title, titles(book)) == ("The Lamp", expected)


def test_markdown_inside_a_chapter(read):
    blocks = (
        "It was late.\nShe was <em>cold</em> &amp; tired\\!",
        "> Come home,  \n> my dear",
        "<!-- mend this -->",
        "<hr>",
        A,
    )
    book = read(spaced("# Dawn", B, *blocks, C), "book.md")
    assert scenes(book) == [f"{B}\n\nIt was late. She was *cold* & tired!\n\nCome home,\nmy dear", f"{A}\n\n{C}"]
    assert "mend this" in book.chapters[0].comments[0].text


@pytest.mark.parametrize(
    "line",
    [
        ":::the tide is turning:::",
        "::: tide",
        "She saw <a ship on the horizon> and ran. The blow landed {-10 HP} and she fell {#blessed}.",
        "[System]: Warning",
        "See [the map](map.png), look![sic](twice) and <the note>[^7].",
        "Hello~~ and goodbye~~ 好啊~~走吧~~ {--} {=====} {++++} {-- open, x ==y== z.",
        "[System]: # (of lives) left",
        "```",
        ">" * 30 + " deep",
    ],
)
def test_what_only_looks_like_markup_stays_as_typed(read, line):
    book = read(spaced("# Dawn", A, line, B, "# Dusk", C), "book.md")
    assert scenes(book) == [f"{A}\n\n{line}\n\n{B}", C]


def test_markup_from_pandoc_and_tildes_between_scenes(tmp_path):
    marked = '[]{#start}<span class="x">She</span> ran.<br>\nHe hid.'
    blocks = ("# Dawn {#one .unnumbered}", "::: {.letter}", marked, ":::", "~~~", "\\# 1 was \\<em>.", "~~~", "# Dusk")
    (tmp_path / "book.md").write_text(spaced(*blocks, C))
    book = read_manuscript(tmp_path / "book.md")
    assert (titles(book), scenes(book)) == (["Dawn", "Dusk"], ["She ran.\nHe hid.", "# 1 was <em>.", C])


def test_a_comment_may_hold_headings_and_blank_lines(read):
    book = read(spaced("# Dawn", f"{A} <!-- to do", "# Plan", "ask Ann -->", "# Dusk", B), "book.md")
    assert (titles(book), scenes(book), book.back_matter) == (["Dawn", "Dusk"], [A, B], "")
    assert "ask Ann" in book.chapters[0].comments[0].text


LINES = [
    A,
    ZH,
    SPEECH,
    "",
    "",
    "",
    "* * *",
    "---",
    "===",
    "Dawn",
    "THE END",
    "Contents",
    "Preface",
    "Prologue",
    "Epilogue",
]
LINES += [
    "Chapter 1",
    "Chapter 2",
    "1",
    "2",
    "3. Oil",
    "Part One",
    "# Sea",
    "## Land",
    "# Notes",
    "第一章",
    "> x",
    "\\",
    "    so",
]


@settings(max_examples=50, deadline=None, database=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(
    st.lists(st.sampled_from(LINES), max_size=25), st.sampled_from(["\n", "\n\n"]), st.sampled_from(["a.txt", "a.md"])
)
def test_any_mix_of_lines_keeps_every_word(read, lines, gap, name):
    try:
        read(gap.join(lines), name)
    except InputError as error:
        assert "no story" in str(error)


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.txt", b" \n\n", "no story"),
        ("a.pdf", b"%PDF-1.7\n", "is a PDF"),
        ("a.doc", b"\xd0\xcf\x11\xe0\xa1\xb1", "old Word file"),
        ("a.txt", bytes(range(256)) * 9, "not text"),
        ("a.docx", b"Hello", "damaged"),
        ("a.epub", b"PK\x03\x04cut short", "damaged"),
        ("a.txt", b"a\n" * 1_000_001, "limit of 1,000,000 lines"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_files_that_cannot_be_read(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=message):
        read_manuscript(tmp_path / name)


def test_missing_and_oversized_files(tmp_path):
    with pytest.raises(InputError, match="Cannot read"):
        read_manuscript(tmp_path / "a.txt")
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(51 * 1024 * 1024)
    with pytest.raises(InputError, match="larger than the limit"):
        read_manuscript(tmp_path / "a.txt")
