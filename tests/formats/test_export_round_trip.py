"""Whatever a chapter says, importing its export gives it back."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.formats.exporting.docx import as_docx
from core.formats.exporting.edition import Edition, ParagraphKind
from core.formats.exporting.epub import as_epub
from core.formats.exporting.markdown_and_text import as_markdown, as_text
from core.formats.exporting.novel import chapter_sections
from core.formats.importing import read_manuscript
from core.formats.markup import Run, read_runs, write_runs

WORDS = [
    *["Mara", "tide", "Chapter 2", "THE END", "Contents", "Notes", "Prologue", "第三章", "灯塔。", "“Go,”", "1.", "IV"],
    *["*low*", "*“Go,” she said*", "**not**", "***both***", "_ship_", "*un*likely", "他*“走”*了", "*a **b** c*"],
    *["<b>", "&amp;", "&", "<!--", "-->", "[a](b)", "`", "\\", "\\*", "a_b", "f**k", "#1", "## a", "- a", "> a", "* a"],
    *["===a", "é", "a\xa0b", "🌊", "a  b", "a\x07", "{#id}", "<!-- SAGA: back matter -->"],
]
lines = st.lists(st.sampled_from(WORDS), min_size=1, max_size=5).map(" ".join)
paragraphs = st.lists(lines, min_size=1, max_size=2).map("\n".join)
scenes = st.lists(paragraphs, min_size=1, max_size=3).map("\n\n".join)
books = st.lists(st.tuples(lines, st.lists(scenes, min_size=1, max_size=3)), min_size=1, max_size=4)
WRITERS = {"md": as_markdown, "txt": as_text, "epub": as_epub, "docx": as_docx}


def as_read(title, scenes):
    """`_ship_` and `*ship*` are the same to a reader."""
    texts = [[read_runs(text) for text in scene.replace("\x07", "").split("\n\n")] for scene in scenes]
    return read_runs(" ".join(title.replace("\x07", "").split(" ")).replace("\xa0", " ").replace("  ", " ")), texts


@pytest.mark.parametrize("form", ["md", "txt", "epub", pytest.param("docx", marks=pytest.mark.slow)])
@settings(max_examples=12)
@given(chapters=books, language=st.sampled_from(["English", "Chinese", "Welsh"]))
@pytest.mark.slow
def test_any_book_comes_back(tmp_path, form, chapters, language):
    sections = chapter_sections([(number, *chapter) for number, chapter in enumerate(chapters, 1)], language)
    path = tmp_path / f"book.{form}"
    path.write_bytes(WRITERS[form](Edition("Low Water", "A. Writer", language, sections)))
    back = read_manuscript(path).chapters
    assert [as_read(chapter.title, chapter.scenes) for chapter in back] == [as_read(*each) for each in chapters]


@given(paragraphs)
def test_runs_can_be_written_and_read_again(text):
    assert read_runs(write_runs(read_runs(text))) == read_runs(text)


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        ("a *b* __c__", [Run("a "), Run("b", italic=True), Run(" "), Run("c", bold=True)]),
        ("他*“走。”*了", [Run("他"), Run("“走。”", italic=True), Run("了")]),
        ("f**k this s**t, 2 * 3, a_b_c", [Run("f**k this s**t, 2 * 3, a_b_c")]),
        ("\\*a\\* C:\\new <i>&amp;", [Run("*a* C:\\new <i>&amp;")]),
    ],
)
def test_only_emphasis_is_markup(text, runs):
    assert read_runs(text) == runs


def test_a_typed_ornament_is_a_scene_break():
    (chapter,) = chapter_sections([(1, "Dawn", ["One.\n\n---\n\nTwo.\n\n#"])], "English")
    assert [paragraph.kind for paragraph in chapter.paragraphs] == [
        ParagraphKind.TEXT,
        ParagraphKind.BREAK,
        ParagraphKind.TEXT,
    ]
