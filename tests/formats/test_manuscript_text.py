"""Finding the chapters of plain text."""

import textwrap
from functools import partial

import pytest

from tests.support.manuscripts import SPEECH, ZH, A, B, C, read_checked, scenes, spaced, titles


@pytest.fixture
def read(tmp_path):
    return partial(read_checked, tmp_path)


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
