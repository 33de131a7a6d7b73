"""Manuscripts as people really type them, and as their programs save them."""

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt

from core.formats.exporting.edition import Edition
from core.formats.exporting.markdown_and_text import as_markdown, as_text
from core.formats.exporting.novel import chapter_sections
from core.formats.importing import read_manuscript
from tests.support.manuscripts import ZH, A, B, C, read_checked, scenes, spaced, titles
from tests.support.projects import write_files

LONG = [A, B, C] * 6


def saved(document, folder):
    document.save(folder / "book.docx")
    return read_manuscript(folder / "book.docx")


def fill(document):
    for text in LONG:
        document.add_paragraph(text)


@pytest.mark.parametrize(
    "headings",
    [
        ["Chapter 1", "Chapter 2a", "Chapter 2b", "Chapters 3-4", "Chapter 5???", "Chapter TK", "Final Chapter"],
        ["Chapter 1", "Chaper 2", "Chapter 3", "Four", "5", "Chapter 6", "Chapter 6 (cont.)", "Extra: The Wedding"],
        ["Chapitre premier", "Chapitre II"],
        ["Day 1", "Day 4", "Day 19"],
        ["10", "9", "8"],
        ["1.1", "1.2", "2.1"],
        ["제1장 새벽", "제2장 바다"],
        ["正文 第一章 少年", "VIP章节 第二章 下山", "3.第3章 入城", "《青云》第四章 出城", "番外之少年时"],
        ["第一章重生了，然后呢", "第二章我，无敌！", "第三章 下山", "第四张 入城", "第五章 出城"],
        ["章一 少年", "章二 下山"],
    ],
    ids=lambda headings: headings[1],
)
def test_odd_headings(tmp_path, headings):
    body = [ZH] * 8 if any(ord(letter) > 0x4000 for letter in headings[0]) else LONG
    assert titles(read_checked(tmp_path, spaced(*(text for each in headings for text in [each, *body])))) == headings


@pytest.mark.parametrize("frame", ["— {} —", "❦ {} ❦", "☆、{}"])
def test_ornaments_around_a_heading(tmp_path, frame):
    text = spaced(frame.format("Chapter 1"), A, frame.format("Chapter 2"), B)
    assert titles(read_checked(tmp_path, text)) == ["Chapter 1", "Chapter 2"]


def test_titles_and_lines_that_are_no_odd_headings(tmp_path):
    text = spaced("Chapter 1", "The Final Act", A, "Charter 7", "Four", B, "Chapter 3", "The Last Chapter", C, A)
    assert titles(read_checked(tmp_path, text)) == ["Chapter 1: The Final Act", "Chapter 3: The Last Chapter"]
    spaced_scenes = "\n\n\n\n".join(spaced(opening, *LONG) for opening in ("She ran.", "It was over.", "He knew."))
    assert len(read_checked(tmp_path, spaced_scenes).chapters) == 1


def test_a_web_novels_closing_lines_are_set_aside(tmp_path):
    book = read_checked(tmp_path, spaced("第1章 少年", ZH, "(本章完)", "上架感言", "感谢大家。", "第2章 下山", ZH))
    assert (scenes(book), book.back_matter) == ([ZH, ZH], "(本章完)\n\n上架感言\n\n感谢大家。")


def test_the_first_page_of_a_submission(tmp_path):
    page = ["Ann Writer\tabout 80,000 words", "12 Quay Street", "ann@example.com", "Low Water", "by Ann Writer"]
    book = read_checked(tmp_path, spaced(*page, "Chapter 1", "Chapter 1: Dawn", A, "Chapter 2", B, "<<<<>>>>"))
    assert (book.title, book.author, book.notices) == ("Low Water", "Ann Writer", ())
    assert (titles(book), scenes(book)) == (["Chapter 1: Dawn", "Chapter 2"], [A, B])


def test_notes_and_pictures_in_markdown(tmp_path):
    marked = "She left.[^1]%%too soon%%{>>agreed<<}"
    ending = ["[^1]: By boat.", "[image1]: <data:image/png;base64,iVBORw0KGgo>"]
    (tmp_path / "book.md").write_text(spaced("# One", marked, "![][image1]", "# Two", A, *ending))
    book = read_manuscript(tmp_path / "book.md")
    assert scenes(book) == ["She left.", A]
    assert book.back_matter == "Footnotes\n\n[1] By boat."
    assert [comment.text for comment in book.chapters[0].comments] == ["%%too soon%%{>>agreed<<}"]


def test_comments_in_text_from_google_docs(tmp_path):
    (tmp_path / "book.txt").write_text("Chapter 1\nShe left.[a]\nChapter 2\nHe stayed [sic].[b]\n[a]Too soon?\n[b]Yes.")
    book = read_manuscript(tmp_path / "book.txt")
    assert (scenes(book), [item.text for item in book.left_out]) == (
        ["She left.", "He stayed [sic]."],
        ["[a]Too soon?\n[b]Yes."],
    )


@pytest.mark.parametrize(("name", "write"), [("book.md", as_markdown), ("book.txt", as_text)])
def test_an_export_that_an_editor_saved_again(tmp_path, name, write):
    chapters = chapter_sections([(1, "Notes", [A]), (2, "Contents", [B])], "English")
    text = write(Edition("Low Water", "", "English", chapters)).decode().replace("\n", " \r\n")
    (tmp_path / name).write_bytes(text.encode("utf-16"))
    book = read_manuscript(tmp_path / name)
    assert (titles(book), scenes(book)) == (["Notes", "Contents"], [A, B])


def test_word_titles_that_are_only_large(tmp_path):
    document, names = docx.Document(), ["The ledger", "Why not?", "What the sea gave back"]
    for name in names:
        document.add_paragraph().add_run(name).font.size = Pt(20)
        fill(document)
    assert titles(saved(document, tmp_path)) == names


def test_word_heading_made_by_hand_among_styled_ones(tmp_path):
    document = docx.Document()
    document.add_heading("The Ledger")
    fill(document)
    document.add_page_break()
    document.add_paragraph().add_run("Gull Rock").bold = True
    fill(document)
    document.add_paragraph().add_run("No Entry").bold = True
    fill(document)
    document.add_heading("Home")
    fill(document)
    assert titles(saved(document, tmp_path)) == ["The Ledger", "Gull Rock", "Home"]


def test_word_sentence_in_a_headings_style(tmp_path):
    document = docx.Document()
    for heading in ("Chapter 1", "She ran, and did not stop until morning.", "Chapter 2"):
        document.add_heading(heading)
        document.add_paragraph(A)
    assert titles(saved(document, tmp_path)) == ["Chapter 1", "Chapter 2"]


@pytest.mark.parametrize("look", ["italic", "underline"])
def test_word_emphasis_drop_caps_and_hidden_text(tmp_path, look):
    document = docx.Document()
    document.add_heading("Chapter 1")
    frame = parse_xml(f'<w:framePr {nsdecls("w")} w:dropCap="drop"/>')
    document.add_paragraph("O")._p.get_or_add_pPr().append(frame)
    paragraph = document.add_paragraph("ur ship")
    setattr(paragraph.add_run(", the Gannet, "), look, True)
    paragraph.add_run("never").bold = True
    paragraph.add_run(" (check this)").font.hidden = True
    paragraph.add_run(" sank.")
    book = saved(document, tmp_path)
    assert (scenes(book), book.left_out[0].text) == (["Our ship, *the Gannet,* **never** sank."], "(check this)")


def written(folder, files):
    return read_manuscript(write_files(folder, files))


def test_a_folder_for_each_chapter_holds_its_scenes(tmp_path):
    files = {"1 Chapter One/1 Arrival.txt": A, "1 Chapter One/2 Inn.md": f"# At Sea\n\n{B}", "2 Chapter Two/a.txt": C}
    book = written(tmp_path / "Draft", files)
    assert (titles(book), scenes(book)) == (["Chapter One", "Chapter Two"], [A, f"At Sea\n\n{B}", C])


def test_notes_and_second_drafts_in_a_folder(tmp_path):
    book = written(tmp_path / "Draft", {"Chapter 1.txt": A, "Chapter 1 old.txt": B, "Outline.md": f"Chapter 1\n\n{C}"})
    assert (scenes(book), book.back_matter) == ([A], "")
    assert {item.what: item.text for item in book.left_out} == {
        "Chapter 1 old.txt": B,
        "Outline.md": f"Chapter 1\n\n{C}",
    }


def test_a_title_after_the_last_numbered_chapter_starts_one_more(tmp_path):
    text = spaced("Chapter 1", *LONG, "Chapter 2", *LONG, "One Year Later", *LONG)
    book = read_checked(tmp_path, text)

    assert titles(book) == ["Chapter 1", "Chapter 2", "One Year Later"]
    assert book.notices == ('These have no number, and were taken as chapters: "One Year Later".',)
    with_subheadings = text.replace("Chapter 2", spaced("That Evening", A, "Chapter 2"))
    assert titles(read_checked(tmp_path, with_subheadings)) == ["Chapter 1", "Chapter 2"]


@pytest.mark.parametrize("mark", ["xxx", ". . .", "……", "[scene break]", "🌸🌸🌸", "//"])
def test_a_wordless_line_is_a_break_only_where_it_recurs(tmp_path, mark):
    file = tmp_path / "book.txt"
    file.write_text(spaced("Chapter 1", *LONG, mark, *LONG, mark, A, "Chapter 2", *LONG, mark, B))
    assert [len(chapter.scenes) for chapter in read_manuscript(file).chapters] == [3, 2]

    file.write_text(spaced("Chapter 1", *LONG, mark, *LONG, "Chapter 2", *LONG))
    assert f"\n{mark}\n" in scenes(read_manuscript(file))[0]


@pytest.mark.parametrize(
    "names",
    [
        ["Salt Road - Prologue", "Salt Road - Chapter One", "Salt Road - Chapter Four", "Salt Road - Epilogue"],
        ["Salt 1 - Chapter 9", "Salt 2 - Chapter 1", "Salt 2 - Chapter 2", "Salt 2 - Chapter 10"],
        ["ChapterOne", "ChapterTwo", "ChapterFour"],
        ["IV - Wind", "V - Rain", "IX - Snow"],
        ["1 Dawn", "2 The End"],
    ],
)
def test_files_are_put_in_order_whatever_surrounds_their_numbers(tmp_path, names):
    for place, name in enumerate(names):
        (tmp_path / f"{name}.txt").write_text(spaced(f"It was day {place}.", *LONG))

    assert [scene[11] for scene in scenes(read_manuscript(tmp_path))] == [str(place) for place in range(len(names))]


def test_headings_order_the_files_that_have_no_numbers_and_old_drafts_are_left_out(tmp_path):
    (tmp_path / "Old").mkdir()
    for name, heading in {"sea": "Chapter 1", "night": "Chapter 2", "Old/sea": "Chapter 1"}.items():
        (tmp_path / f"{name}.txt").write_text(spaced(heading, A))
    book = read_manuscript(tmp_path)
    assert (titles(book), [item.what for item in book.left_out]) == (
        ["Chapter 1", "Chapter 2"],
        ["Old/sea.txt"],
    )

    (tmp_path / "wind.txt").write_text(A)
    assert "alphabetical order" in read_manuscript(tmp_path).notices[-1]


def test_the_end_may_be_a_title_and_a_sample_of_the_next_book_is_no_chapter(tmp_path):
    text = spaced("# Dawn", *LONG, "# Noon", *LONG, "# The End", *LONG)
    assert titles(read_checked(tmp_path, text, "book.md")) == ["Dawn", "Noon", "The End"]

    own = [f"Chapter {number}" for number in (1, 2, 3, 4)]
    book = read_checked(tmp_path, spaced(*(spaced(title, A, B) for title in own), "Sneak Peek", "Chapter 1", C))
    assert (titles(book), book.back_matter) == (own, spaced("Sneak Peek", "Chapter 1", C).strip())


def test_pictures_that_stand_for_text(tmp_path):
    initial, ornament = f'<p><img alt="{A[0]}"/>{A[1:]}</p>', '<p><img src="scene-break.png"/></p>'
    page = (
        f'<h1><img alt="Chapter 1"/></h1>{initial}{ornament}<p>{B}</p><p><img alt="A gull"/></p><p>{C}</p>'
        f'<h1>Chapter 2<span style="display: block">Night</span></h1><p>{C}</p>'
    )
    book = read_checked(tmp_path, page, "book.html")

    assert (titles(book), scenes(book)) == (["Chapter 1", "Chapter 2: Night"], [A, f"{B}\n\n{C}", C])


@pytest.mark.parametrize("names", [["Chapter 1", "Chapter 2"], ["Dawn", "Dusk"]])
def test_after_the_end_only_what_belongs_to_a_book_is_taken(tmp_path, names):
    story = [f"## {names[0]}", A, f"## {names[1]}", B, "THE END"]
    rest = ["## Notes to self", "Kill Tom.", "## Epilogue", C, "## Acknowledgements", "To Ann.", "## TODO", "Ask."]
    (tmp_path / "book.md").write_text(spaced(*story, *rest, "## Cut scenes", "### Prologue", "They kissed."))
    book = read_manuscript(tmp_path / "book.md")
    assert (titles(book), scenes(book)) == ([*names, "Epilogue"], [A, B, C])
    assert book.back_matter == "THE END\n\nAcknowledgements\n\nTo Ann."
    assert [each.what for each in book.left_out] == ['"Notes to self"', '"TODO"', '"Cut scenes"']


@pytest.mark.parametrize("name", ["Chapter 2a", "Chapter 2.5 interlude"])
def test_a_chapter_between_two_numbers_is_no_draft(tmp_path, name):
    for stem, text in (("Chapter 2", A), (name, B), ("Chapter 3", C)):
        (tmp_path / f"{stem}.md").write_text(text)
    book = read_manuscript(tmp_path)
    assert (scenes(book), book.notices) == ([A, B, C], ())
