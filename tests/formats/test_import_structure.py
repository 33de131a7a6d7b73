"""Comments, outlines, inner stories, unusual headings and breaks, and what an import refuses."""

import pytest

from core.errors import InputError
from core.formats.importing import read_manuscript
from core.formats.importing.comment_places import chapter_file
from core.operations.import_manuscript import preview
from tests.support.manuscripts import A, B, C, read_checked, scenes, spaced, titles
from tests.support.marked_manuscripts import word_file, zip_file
from tests.support.projects import left_out, write_files


def read(folder, text, name="book.md"):
    return read_manuscript(write_files(folder, {name: text}) / name)


def files(book):
    return [chapter_file(each.title, each.scenes, each.comments, each.header) for each in book.chapters]


def test_comments_stay_where_they_stood(tmp_path):
    one = spaced(
        "# Chapter 1 %%rename?%%",
        'She ran. <!-- too fast? --> "Stop," he %%who?%% said.%%end%%',
        "%% above %%",
        "* * *",
        "<!--\n# Todo\nask my lawyer\n-->",
        f"%%lead%% {A}",
        "%%\n# Plan\n\nkill Tom\n%%",
    )
    two = spaced("# Chapter 2", f"{B}{{>>true?<<}}")
    book = read(tmp_path, f"{one}\n{two}")
    assert (files(book), titles(book), book.left_out) == ([one, two], ["Chapter 1", "Chapter 2"], ())
    assert scenes(book) == ['She ran. "Stop," he said.', A, B]


@pytest.mark.parametrize("name", ["1.md", "chapter_001.md"])
def test_a_chapter_files_front_matter_and_comments_stay_in_it(tmp_path, name):
    text = "---\ntags: [draft]\n---\n" + spaced("# Dawn", f"{A} <!-- slow -->", B)
    book = read_manuscript(write_files(tmp_path, {name: text}))
    assert (files(book), book.front_matter) == ([text], "")


@pytest.mark.parametrize(
    ("blocks", "story", "reading"),
    [
        ([A, "%%", B, "%%", C], [A, B, C], "scene breaks. If"),
        ([A, "%%", f"{B} %%so%%"], [A, B], "scene breaks. If"),
        ([A, "%%", "# Plan", "kill Tom", "%%"], [A], "a comment"),
        ([A, "***", B, "%%", "cut this", "%%", C], [A, f"{B}\n\n{C}"], "a comment"),
    ],
)
def test_per_cent_signs_on_a_line_of_their_own(tmp_path, blocks, story, reading):
    book = read(tmp_path, spaced("# Chapter 1", *blocks, "# Chapter 2", "She left."))
    assert (scenes(book), titles(book)) == ([*story, "She left."], ["Chapter 1", "Chapter 2"])
    assert reading in book.notices[0]


@pytest.mark.parametrize("name", ["book.md", "book.txt"])
@pytest.mark.parametrize(
    "form",
    ["```\n{}\n\n{}\n```\n", "````markdown\n{}\n\n{}\n````", "```md\n{}\n```\n\n```md\n{}\n```", "```md\n{}\n\n{}"],
)
def test_a_fence_around_everything_is_not_there(tmp_path, form, name):
    book = read(tmp_path, form.format(f"# Chapter 1\n\n{A}", f"# Chapter 2\n\n{B}"), name)
    assert (titles(book), scenes(book)) == (["Chapter 1", "Chapter 2"], [A, B])


@pytest.mark.parametrize(
    "outline",
    [
        ["# Outline", "## Chapter 1", "Lamps.", "## Chapter 2", "The wreck."],
        ["# Where this is going", "## Chapter 1", "Lamps.", "## Chapter 2", "The wreck.", "## Chapter 3", "The door."],
        ["# 大纲", "# 第一章", "灯。", "# 第二章", "船。"],
        ["# Plot outline", "- Lamps."],
        ["What happens", "Chapter 1", "She counts lamps.", "Chapter 2", "Nobody speaks."],
    ],
    ids=lambda outline: outline[0],
)
def test_an_outline_after_the_story_is_left_out(tmp_path, outline):
    mark = "# " * outline[0].startswith("#")
    book = read_checked(tmp_path, spaced(f"{mark}Chapter 1", A, f"{mark}Chapter 2", B, *outline), "book.md")
    assert (scenes(book), book.back_matter, len(book.left_out)) == ([A, B], "", 1)


@pytest.mark.parametrize("parts", [("# Part 1", "# Part 2"), ("# Land", "# Sea"), ("", "# Part 2"), ("", "")])
def test_numbering_that_starts_again_is_story(tmp_path, parts):
    second = ["## Chapter 1", C, "## Chapter 2", A, "## Chapter 3", B]
    book = read(tmp_path, spaced(parts[0], "## Chapter 1", A, "## Chapter 2", B, parts[1], *second))
    assert (scenes(book), book.left_out) == ([A, B, C, A, B], ())


@pytest.mark.parametrize(
    "inner",
    [
        ["She read:", "# The Goose"],
        ["She read.", "# Chapter One"],
        ["She read:", "# The Goose", "# Chapter 1", A, "# Chapter 2"],
        ["She read.", "# CHAPTER I", A, "# CHAPTER II", A, "# CHAPTER III"],
    ],
)
def test_a_story_within_a_chapter_starts_none(tmp_path, inner):
    texts = [spaced("# Chapter 1", A), spaced("# Chapter 2", B, *inner, C), spaced("# Chapter 3", A)]
    in_folder = read_manuscript(write_files(tmp_path / "in", {f"ch{n}.md": text for n, text in enumerate(texts, 1)}))
    for book in (read(tmp_path, "\n".join(texts)), in_folder):
        assert (titles(book), C in book.chapters[1].scenes[-1]) == (["Chapter 1", "Chapter 2", "Chapter 3"], True)


@pytest.mark.parametrize("heading", ["Interlude", "The Keeper"])
def test_an_interlude_is_a_chapter(tmp_path, heading):
    book = read(tmp_path, spaced("# Chapter 1", A, f"# {heading}", B, "# Chapter 2", C))
    assert titles(book) == ["Chapter 1", heading, "Chapter 2"]


def paragraph(text, style=""):
    return f'<p><pPr><pStyle val="{style}"/></pPr><r><t>{text}</t></r></p>'


def row(*cells):
    return f"<tbl><tr>{''.join(f'<tc>{cell}</tc>' for cell in cells)}</tr></tbl>"


@pytest.mark.parametrize(
    ("heading", "wanted"),
    [
        (row(paragraph(""), paragraph("{title}", "Heading1")), ["At dawn", "The wreck"]),
        (row(paragraph("Chapter {n}"), paragraph("{title}")), ["Chapter 1: At dawn", "Chapter 2: The wreck"]),
        (paragraph("{title}", "Kopf") + paragraph("Winter {n}", "Datum"), ["At dawn", "The wreck"]),
    ],
    ids=["styled cell", "plain cells", "own style"],
)
def test_word_headings_in_tables_and_custom_styles(tmp_path, heading, wanted):
    body = "".join(heading.format(n=n, title=title) + paragraph(A) for n, title in ((1, "At dawn"), (2, "The wreck")))
    assert titles(read_manuscript(word_file(tmp_path / "a.docx", body))) == wanted


def test_word_alternatives_struck_text_and_inserted_files(tmp_path):
    box = f"<txbxContent>{paragraph(B)}</txbxContent>"
    body = (
        "<p><r><t>She was </t></r><r><rPr><strike/></rPr><t>furious </t></r><r><t>calm.</t>"
        "<AlternateContent><Choice><symEx/></Choice><Fallback><t>😀</t></Fallback></AlternateContent>"
        f"<AlternateContent><Choice>{box}</Choice><Fallback>{box}</Fallback></AlternateContent></r></p>"
        "<p><r><rPr><dstrike/></rPr><t>All cut.</t></r></p><altChunk id='aFChunk'/><altChunk id='package'/>"
    )
    book = read_manuscript(word_file(tmp_path / "a.docx", paragraph("Chapter 1") + body, aFChunk=f"<p>{C}", package=""))
    assert scenes(book) == [spaced("She was calm.😀", B, C).strip()]
    assert left_out(book) == {"Struck text": "furious\n\nAll cut.", "The inserted file package2.xml": ""}


@pytest.mark.parametrize(
    ("css", "middle", "count"),
    [
        (".x { margin-top: 2em }", '<p class="x">{}</p>', 2),
        ("p { margin: 1em 0 } div.c p.x { margin: 36pt 0 1em }", '<p class="x">{}</p>', 2),
        (r'p.x::before { content: "\2042"; display: block }', '<p class="x">{}</p>', 2),
        (".x { border-top: 1px solid }", '<div class="x"><p>{}</p></div>', 2),
        (".x { height: 2em }", '<div class="x"></div><p>{}</p>', 2),
        ("p { margin: 1em 0 } .x { margin-top: 1em }", '<p class="x">{}</p>', 1),
        (".x { margin: 2em 3em }", '<p class="x">{}</p>', 1),
        ('.x::before { content: "“" }', '<p class="x">{}</p>', 1),
    ],
)
def test_scene_breaks_that_a_style_sheet_makes(tmp_path, css, middle, count):
    members = {
        "META-INF/container.xml": '<container><rootfile full-path="a.opf"/></container>',
        "a.opf": '<package><item id="c" href="a.css" media-type="text/css"/><item id="a" href="a.xhtml"/>'
        '<itemref idref="a"/></package>',
        "a.css": css,
        "a.xhtml": f"<html><body><h1>Chapter 1</h1><p>{A}</p>{middle.format(B)}<p>{C}</p></body></html>",
    }
    found = scenes(read_manuscript(zip_file(tmp_path / "a.epub", members)))
    assert (len(found), found[-1].endswith(f"{B}\n\n{C}")) == (count, True)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pages", "x", "iWork"),
        ("a.doc", "x", "old Word"),
        ("a.txt", "\n%PDF-1.7", "a PDF"),
        ("a.tex", A, r"\.tex"),
        ("a.story", '<?xml version="1.0"?><Storyist><a/></Storyist>', "XML .*Storyist"),
        ("a.md", "# One\n\nShe ran.\n\n" * 50_002, "50,000 headings"),
        ("a.md", "# One\n\n" + f"{A}\n\n" * 51_000, "8 MB"),
    ],
    ids=lambda value: value[:12],
)
def test_files_that_are_refused_by_name(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        preview(write_files(tmp_path, {name: content}) / name)


def test_too_many_paragraphs_are_refused(tmp_path):
    with pytest.raises(InputError, match="200,000 paragraphs"):
        read_manuscript(word_file(tmp_path / "a.docx", "<p/>" * 200_001))
