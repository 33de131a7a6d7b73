"""What the engine tells an editor about a text: its layout, a paste, and matches to replace."""

import random

import pytest

from core.formats.chapter_layout import ChapterLayout
from core.formats.importing.paste import read_paste
from core.formats.markup import unmarked
from core.formats.text_search import TextQuery, find_matches, replace_matches
from core.story.chapter import split_chapter
from core.text.comments import without_comments
from core.text.paragraphs import paragraphs

PIECES = ["Word.", "*slant* on", "**very** _so_", r"a \* b", "# Head", "---", "* * *", "_ _ _", "%%note%%", "码头"]
GAPS = [" ", "\n", "\n\n", "\n\n", "\n \n\n", "\n<!--\n\n***\n\n-->\n"]

WORD = """<html xmlns:o="urn:schemas-microsoft-com:office:office"><head><style><!--
p.MsoQuote {font-style:italic;}
--></style></head><body><!--StartFragment--><p class=MsoNormal>It was <i style='mso-bidi-font-style:normal'>very
late</i> and <b style='mso-bidi-font-weight:normal'>dark</b>.<span style='mso-special-character:comment'>[A1]</span></p>
<p class=MsoNormal><o:p>&nbsp;</o:p></p><p class=MsoQuote>Go home.<o:p></o:p></p>
<div style='mso-element:comment-list'><p>Too slow?</p></div><!--EndFragment--></body></html>"""
LIBREOFFICE = """<!DOCTYPE html><html><head><title></title><style>p { margin-bottom: 0.1in }</style></head>
<body><p lang="en">One <i>two <b>three</b></i></p><p align="center">#</p><p><b>Four</b></p></body></html>"""


def test_a_layout_has_the_paragraphs_and_emphasis_that_the_book_is_read_with():
    chance = random.Random(1)
    for _ in range(400):
        text = chance.choice(["", "---\na: b\n---\n"])
        text += "".join(chance.choice(PIECES) + chance.choice(GAPS) for _ in range(chance.randint(0, 9)))
        layout = ChapterLayout(text)

        shown = [[without_comments(text[a:b]) for a, b in scene.paragraphs] for scene in layout.scenes]
        assert shown == [paragraphs(scene) for scene in split_chapter(text)[1]], text
        marks = {place for each in layout.emphasis() for mark in each.marks for place in mark}
        for start, end in (span for scene in layout.scenes for span in scene.paragraphs):
            bare = "".join(text[place] for place in range(start, end) if place not in marks)
            assert without_comments(bare).replace("\\", "") == unmarked(without_comments(text[start:end])), text


@pytest.mark.parametrize(
    ("html", "plain", "prose"),
    [
        (WORD, "It was…", "It was *very late* and **dark**.\n\n*Go home.*"),
        (LIBREOFFICE, "One…", "One *two **three***\n\n* * *\n\n**Four**"),
        ('<span style="font-style: normal">a </span><em>word</em>', " a word ", " a *word* "),
        ("<h1>Top</h1><script>x()</script><ul><li>One</li><li>Two &lt;b&gt;</li></ul>", "", "Top\n\nOne\n\nTwo <b>"),
        ('<div style="white-space: pre-wrap">One.\n\nTwo.</div>', "One.\n\nTwo.", "One.\n\nTwo."),
        ("<p>他说<i>不行</i>。</p><p>走了。</p>", "", "他说*不行*。\n\n走了。"),
        ('<img src="x.png">', "Only this.", "Only this."),
        ("", "She came.\r\n\t“Go.”\r\n\r\nHe went.", "She came.\n\n“Go.”\n\nHe went."),
        ("", "> [!todo] Mind\n> this.\n\nProse.", "> [!todo] Mind\n> this.\n\nProse."),
    ],
)
def test_a_paste_becomes_prose(html, plain, prose):
    assert read_paste(html, plain).text == prose


def test_a_paste_says_what_it_left_out():
    assert read_paste("<p>Kept <s>not</s></p>", "Kept not") == (
        "Kept",
        ["Not pasted: struck text, since it is crossed out."],
    )


@pytest.mark.parametrize(
    ("text", "query", "replaced"),
    [
        ("Grey, grey, GREY, greyhound.", TextQuery("grey", "gray", whole_word=True), "Gray, gray, GRAY, greyhound."),
        ("Tom, tom.", TextQuery("tom", "x", match_case=True), "Tom, x."),
        ("a.c abc (a+)", TextQuery("a.c", r"\1$&"), r"\1$& abc (a+)"),
        ("“Don’t,” I\nsaid.", TextQuery("Don't,\" I said", "No.”"), "“No.”."),
        ("苏棠说苏棠。", TextQuery("苏棠", "林", whole_word=True), "林说林。"),
        ("So the *old man* ran. _Yes_", TextQuery("the old", "a"), "So a *man* ran. _Yes_"),
        ("A *very far* way, *very* _old_.", TextQuery("very"), "A  *far* way,  _old_."),
        ("The _old_ boat, *un*likely.", TextQuery("old", "new"), "The _new_ boat, *un*likely."),
        ("*un*likely likely", TextQuery("likely", "so", whole_word=True), "*un*likely so"),
        ("The *Gull* and Gull.", TextQuery("*Gull*", "Tern"), "The Tern and Gull."),
        ("# One\n\nNo. #1", TextQuery("#", "№"), "# One\n\nNo. №1"),
    ],
)
def test_matches_are_literal_and_leave_emphasis_whole(text, query, replaced):
    assert replace_matches(text, list(find_matches(text, query))) == replaced
