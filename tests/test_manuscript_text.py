"""Plain text and Markdown, from a file to chapters and scenes."""

import textwrap
from collections import Counter
from itertools import product

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from core.errors import InputError
from core.manuscript.importing import read_manuscript
from core.story.chapter import render_chapter, split_chapter
from core.text.words import WORD

A = (
    "Mara came down to the harbour before dawn, while the boats still knocked together in the dark, and counted "
    "the lamps along the wall as her father had taught her to do."
)
B = (
    "Nobody in the town would speak of the wreck, although the sea had been returning it to them plank by plank "
    "ever since the first of the autumn gales."
)
C = (
    "She climbed the stair of the lighthouse with the key in her fist, and found the door at the top already "
    "standing open to the weather."
)
ZH = (
    "林远天不亮就下到码头，船还在黑暗里互相碰撞，他照父亲教的办法数着堤上的灯，一盏也没有少。"
    "镇上没有人肯提那条沉船，海水却一块一块地把它送了回来。"
)
SPEECH = '"Who is there?" she said.'


@pytest.fixture
def read(tmp_path):
    """Reads a text, and checks what every import promises."""

    def read(text, name="book.txt", encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(text.encode(encoding))
        book = read_manuscript(path)
        kept = [book.front_matter, book.back_matter]
        for chapter in book.chapters:
            assert chapter.title
            assert chapter.scenes
            assert split_chapter(render_chapter(chapter.title, chapter.scenes)) == (chapter.title, list(chapter.scenes))
            kept += [chapter.title, *chapter.scenes]
        if "<" not in text:
            assert not Counter(WORD.findall(text)) - Counter(WORD.findall(" ".join(kept)))
        return book

    return read


def spaced(*blocks):
    return "\n\n".join(blocks) + "\n"


def titles(book):
    return [chapter.title for chapter in book.chapters]


def scenes(book):
    return [scene for chapter in book.chapters for scene in chapter.scenes]


HEADINGS = [
    ("Chapter 1", "Chapter 2", "Chapter 3"),
    ("CHAPTER ONE", "CHAPTER TWO", "CHAPTER THREE"),
    ("chapter one", "chapter two", "chapter three"),
    ("Chapter Ninety-Nine", "Chapter One Hundred", "Chapter One Hundred and One"),
    ("Chapter the First", "Chapter the Second", "Chapter the Last"),
    ("FIRST CHAPTER", "SECOND CHAPTER", "THIRD CHAPTER"),
    ("Chapter 1: Dawn", "Chapter 2 - Who Goes There?", "Chapter 3. In which nothing is found."),
    ("Chapter 1 Dawn", "Chapter 2 The wreck", "Ch. 3—Open Door"),
    ("Chapter 1, Dawn", "Chapter 2--the Great Wreck", "Chapter 3, The Door"),
    ("STAVE I", "STAVE II", "STAVE III"),
    ("Chapitre 1", "Chapitre 2", "Chapitre 3"),
    ("I", "II", "III"),
    ("I.", "II.", "III."),
    ("1", "2", "3"),
    ("(1)", "(2)", "(3)"),
    ("One", "Two", "Three"),
    ("1. Dawn", "2. The Wreck", "3. Who Goes There?"),
    ("I. DAWN", "II. THE WRECK", "III. THE DOOR"),
    ("Prologue", "Chapter 1", "Epilogue: Ten Years On"),
    ("Letter 1", "Chapter 1", "Chapter 2"),
    ("PART ONE", "PART TWO", "PART THREE"),
    ("DAWN", "THE WRECK", "THE OPEN DOOR"),
    ("Dawn", "The Wreck", "The Open Door"),
]


@pytest.mark.parametrize("headings", HEADINGS, ids=lambda headings: headings[1])
def test_headings_in_every_layout(read, headings):
    for layout in ("spaced", "wrapped", "by line", "indented"):
        book = read(laid_out(headings, layout))
        assert (titles(book), scenes(book)) == (list(headings), [f"{A}\n\n{SPEECH}\n\n{B}"] * 3), layout


def laid_out(headings, layout):
    lines = []
    for heading in headings:
        body = [A, SPEECH, B]
        if layout in ("wrapped", "indented"):
            body = [textwrap.fill(text, 60, initial_indent="    " * (layout == "indented")) for text in body]
        lines += [" " * 20 * (layout == "wrapped") + heading, *body]
    return spaced(*lines) if layout in ("spaced", "wrapped") else "\n".join(lines)


@pytest.mark.parametrize(
    "headings",
    [
        ("第一回 风起", "第二回 沉船", "第三回 灯塔"),
        ("第1章 风起", "第2章：沉船", "第３章 谁在那里？"),
        ("第九十九章风起", "第一百章沉船", "第一百零一章灯塔"),
        ("楔子", "第一章", "尾声"),
        ("一", "二", "三"),
        ("一、风起", "二、沉船", "三、灯塔"),
    ],
    ids=lambda headings: headings[1],
)
@pytest.mark.parametrize("width", [0, 24])
def test_chinese(read, headings, width):
    body = [f"　　{ZH}", "　　第三回合，他输了。", f"　　{ZH}"]
    if width:
        body = [text[at : at + width] for text in body for at in range(0, len(text), width)]
    book = read(
        "\n".join(["《灯塔》林远", *(line for heading in headings for line in [heading, *body])]), encoding="gb18030"
    )
    assert (book.title, book.author, titles(book)) == ("灯塔", "林远", list(headings))
    assert scenes(book) == [f"{ZH}\n\n第三回合，他输了。\n\n{ZH}"] * 3


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings_and_line_ends(read, encoding):
    text = spaced("Chapter 1", "“Café,” said Zoë.", "Chapter 2", B).replace("\n", "\r\n")
    assert scenes(read(text, encoding=encoding)) == ["“Café,” said Zoë.", B]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_title_on_the_next_line(read, gap):
    book = read(spaced(f"Chapter I{gap}Dawn", A, f"CHAPTER II.{gap}The Wreck", B, f"Chapter III{gap}Who Is There?", C))
    assert titles(book) == ["Chapter I: Dawn", "CHAPTER II. The Wreck", "Chapter III: Who Is There?"]


def test_framed_and_doubled_headings(read):
    book = read(spaced("--- Chapter 1 ---", A, "[Chapter 2]", B, "【第三章】灯塔", "【第三章】灯塔", ZH))
    assert (titles(book), book.notices) == (["Chapter 1", "Chapter 2", "第三章 灯塔"], ())


def test_a_dateline_or_a_short_first_line_is_not_a_title(read):
    book = read(spaced("Chapter 1", "London, 1888", A, "Chapter 2", '"Tom!"', B, "Chapter 3\nIt rained.", C))
    assert titles(book) == ["Chapter 1", "Chapter 2", "Chapter 3"]


@pytest.mark.parametrize(
    "decoy",
    [
        "Chapter 2 was the hardest to write.",
        "Chapter Two, she thought, could wait.",
        "Chapter 11. That was what the lawyers called it.",
        "Part of her wanted to run.",
        "Book two tickets for Friday.",
        "Prologue to a quarrel, he thought.",
        "The end.",
        "1. Rope\n\n2. Oil\n\n3. Matches",
        "- Chapter 2\n\n- Epilogue",
        "I",
        "1914",
    ],
)
@pytest.mark.parametrize("form", ["Chapter {}", "{}"])
def test_lines_that_only_look_like_headings(read, decoy, form):
    book = read(spaced(form.format(1), A, decoy, B, form.format(2), C, form.format(3), A))
    assert scenes(book) == [f"{A}\n\n{decoy}\n\n{B}", C, A]


@pytest.mark.parametrize("items", ["1. Rope\n2. Oil\n3. Matches", "1. Never run.\n\n2. Never look down.\n\n3. Count."])
def test_no_headings_is_one_chapter_with_a_notice(read, items):
    book = read(spaced("The Lamp", "by Ann Lee", A, items, B))
    assert (book.title, book.author, titles(book)) == ("The Lamp", "Ann Lee", ["The Lamp"])
    assert "one chapter" in book.notices[0]


@pytest.mark.parametrize(
    "contents",
    [
        "Prologue\nChapter 1: Dawn\nChapter 2: Dusk\nEpilogue",
        "Contents\n\nPrologue\n\nChapter 1: Dawn\n\nChapter 2: Dusk\n\nEpilogue",
        "CONTENTS\n\nChapter 1 Dawn ........ 3\nChapter 2 Dusk ........ 19",
        "Contents\n\nChapter 1\nDawn\n\nChapter 2\nDusk",
        "Contents\n\n  I. Dawn\n II. Dusk",
        "Contents\n\nChapter 1\n\nMara counts the lamps.\n\nChapter 2\n\nShe finds a door.",
    ],
)
@pytest.mark.parametrize("preface", [(), ("Preface", B)])
def test_a_table_of_contents_is_front_matter(read, contents, preface):
    story = ("Prologue", C, "Chapter 1: Dawn", A, "Chapter 2: Dusk", B, "Epilogue", C)
    book = read(spaced("The Lamp", contents, *preface, *story))
    assert titles(book) == list(story[::2])
    assert scenes(book) == list(story[1::2])


@pytest.mark.parametrize("form", ["Chapter {}", "{}"])
def test_parts_stay_in_the_title_of_their_first_chapter(read, form):
    one, two = form.format(1), form.format(2)
    book = read(
        spaced("BOOK ONE", "The Sea", one, A, two, B, "BOOK TWO: The Land", "Ten years passed.", one, C, two, A)
    )
    assert titles(book) == [f"BOOK ONE: The Sea — {one}", two, f"BOOK TWO: The Land — {one}", two]
    assert book.chapters[2].scenes == ("Ten years passed.", C)
    assert not book.notices


def test_matter_is_set_aside(read):
    front = ("Title: The Lamp\nAuthor: Ann Lee", "*** START OF THE PROJECT GUTENBERG EBOOK ***", "For my mother.")
    back = ("THE END", "About the Author", C, "*** END OF THE PROJECT GUTENBERG EBOOK ***", "Section 1. Terms", B)
    book = read(spaced(*front, "I", A, "END OF VOL. I.", "London: Printed for T. Lee.", "II", B, *back))
    assert (book.title, book.author, scenes(book)) == ("The Lamp", "Ann Lee", [A, B])
    assert "For my mother." in book.front_matter
    assert book.back_matter.startswith("END OF VOL. I.")


def test_story_before_the_first_heading_is_a_chapter(read):
    book = read(spaced("The Lamp", A, "Chapter 2", B, "Chapter 3", C))
    assert (titles(book), scenes(book)) == (["Opening", "Chapter 2", "Chapter 3"], [A, B, C])


def test_gaps_and_empty_chapters_are_reported(read):
    book = read(spaced("Chapter 1", A, "Chapter 3", B, "Chapter 4", "Chapter 5", C))
    assert titles(book) == ["Chapter 1", "Chapter 3", "Chapter 5"]
    assert ['"Chapter 4"' in book.notices[0], '"Chapter 3"' in book.notices[1]] == [True, True]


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
    assert book.back_matter == "Comments\n\nmend this"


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
        ("a.txt", b"{\\rtf1 Hello}", "RTF"),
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
