"""`saga export`: what it holds, where it may write, and what each format looks like."""

import shutil
import subprocess
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Inches, Pt
from lxml import etree
from markdown_it import MarkdownIt

from core.formats.importing import read_manuscript
from core.operations.export import export
from tests.support.editions import AWKWARD, CHINESE, ENGLISH, FORMS, png, shelve
from tests.support.shelf import accept_chapter


def chapters(path):
    return {chapter.title: list(chapter.scenes) for chapter in read_manuscript(path).chapters}


@pytest.mark.parametrize("written", [ENGLISH, CHINESE], ids=["English", "Chinese"])
@pytest.mark.slow
def test_import_gives_the_same_chapters(book, tmp_path, written):
    shelve(book, written)
    for form in FORMS:
        path = tmp_path / f"out.{form}"
        report = book.json("export", path, "--author", "A. Writer")
        assert (report["format"], report["chapters"], report["notices"]) == (form, [1, 2], [])
        assert chapters(path) == written
        assert (read_manuscript(path).title, read_manuscript(path).author) == ("Low Water", "A. Writer")


def test_accepted_versions_only_and_what_is_missing_is_said(book, tmp_path):
    book.start(chapters=4)
    assert "nothing to export" in book.run("export", tmp_path / "out.md").err
    with book.open() as project:
        accept_chapter(project, 1, ["The first try."], "")
        accept_chapter(project, 1, ["The second try."], "")
        accept_chapter(project, 2, ["The tide turned."], "")
        project.working_files.publish()
    (book.root / "story/back_matter.md").write_text("# Thanks\n\nTo all.")
    result = book.ok("export", tmp_path / "out.md")
    assert "Chapters 3 to 4 are not written" in result.err
    assert list(read_manuscript(tmp_path / "out.md").chapters[0].scenes) == ["The second try."]
    assert "To all." in (tmp_path / "out.md").read_text()
    report = book.json("export", tmp_path / "out.md", "--through", 1)
    assert (report["chapters"], report["unwritten"], report["matter"]) == ([1], [], [])
    assert "tide" not in (tmp_path / "out.md").read_text()


def test_no_file_of_the_authors_is_replaced(book, tmp_path):
    shelve(book, ENGLISH)
    mine, out, before = tmp_path / "mine.md", tmp_path / "new/out.md", book.chapter(1)
    mine.write_text("A year's work.")
    (tmp_path / "link.md").symlink_to(book.root / "chapters/chapter_001.md")
    (tmp_path / "folder.md").mkdir()
    for path in ("chapters/chapter_001.md", "story/new.md", ".saga/new.txt", "../link.md", "../folder.md"):
        assert book.run("export", book.root / path, "--force").code == 2
    assert "--force" in book.run("export", mine).err
    assert (mine.read_text(), book.chapter(1)) == ("A year's work.", before)
    book.ok("export", out)
    book.ok("export", out, "--through", 1)
    out.write_text(out.read_text() + "An edit.")
    assert "--force" in book.run("export", out).err
    book.ok("export", out, "--force")
    assert [path.name for path in out.parent.iterdir()] == ["out.md"]
    assert chapters(out) == ENGLISH


def test_bad_options_are_refused_and_write_nothing(book, tmp_path):
    shelve(book, ENGLISH)
    for name, data in {"good.png": png(), "short.png": png()[:30], "text.jpg": b"not a picture"}.items():
        (tmp_path / name).write_bytes(data)
    for name, options, message in [
        ("out.pdf", [], ".epub or .docx"),
        ("out.md", ["--through", 3], "no chapter 3"),
        ("out.md", ["--through", 0, "--bible"], "no chapter 0"),
        ("out.md", ["--author", "x" * 201], "limit of 200"),
        ("out.docx", ["--cover", tmp_path / "good.png"], "Only an EPUB"),
        ("out.epub", ["--cover", tmp_path / "short.png"], "cut short"),
        ("out.epub", ["--cover", tmp_path / "text.jpg"], "not a JPEG or PNG"),
        ("out.epub", ["--cover", tmp_path / "absent.jpg"], "Cannot read"),
    ]:
        result = book.run("export", tmp_path / name, *options)
        assert (result.code, message in result.err, (tmp_path / name).exists()) == (2, True, False), result.err


def test_matter_for_readers_is_kept_and_a_drafts_comments_are_not(book, tmp_path):
    source = tmp_path / "draft.md"
    source.write_text(
        "# Low Water\n\nby A. Writer\n\nFor Anna\n\n## Contents\n\nOld list\n\n## Preface\n\nIt began as a letter.\n\n"
        "## Chapter 1\n\nMara woke. <!-- my agent hates this -->\n\n## Chapter 2\n\nShe left.\n\n"
        "## Acknowledgements\n\nThanks to the pilots.\n"
    )
    book.ok("import", source, "--no-model")
    for form in FORMS:
        report = book.json("export", tmp_path / f"out.{form}")
        assert (report["author"], report["matter"]) == ("A. Writer", ["Dedication", "Preface", "Acknowledgements"])
        again = read_manuscript(tmp_path / f"out.{form}")
        assert [chapter.scenes for chapter in again.chapters] == [("Mara woke.",), ("She left.",)]
        assert again.front_matter.endswith("by A. Writer\n\nFor Anna\n\n# Preface\n\nIt began as a letter.")
        assert again.back_matter == "# Acknowledgements\n\nThanks to the pilots."


def test_markup_in_prose_stays_text(book, tmp_path):
    with shelve(book, AWKWARD).open() as project:
        page = etree.HTML(MarkdownIt().render(export(project, "md").decode()))
        (tmp_path / "out.epub").write_bytes(export(project, "epub"))
    with zipfile.ZipFile(tmp_path / "out.epub") as archive:
        first = etree.fromstring(archive.read("EPUB/bodymatter-1.xhtml"))
    expected = next(iter(AWKWARD.values()))[0].replace("\\<!--", "<!--").split("\n\n")
    assert [paragraph.text for paragraph in page.iter("p")][:3] == expected
    assert [paragraph.text for paragraph in first.iter("{*}p")] == [each.replace('"x"', "“x”") for each in expected]
    assert [heading.text for heading in page.iter("h2")] == ["<b>R&D</b> #", "Bell"]
    assert "f**k, s**t, 2 * 3, *a* and a_b_c" in "".join(page.itertext())


def test_epub_has_contents_and_a_cover(book, tmp_path):
    shelve(book, {"Prologue": ["Night."], "The *Gannet*": ["Day."], "Chapter 7": ["Dusk."], "Home": ["Dark."]})
    (tmp_path / "cover.jpg").write_bytes(png())
    book.ok("export", tmp_path / "out.epub", "--cover", tmp_path / "cover.jpg")
    with zipfile.ZipFile(tmp_path / "out.epub") as archive:
        assert (archive.infolist()[0].filename, archive.infolist()[0].compress_type) == ("mimetype", 0)
        picture = etree.fromstring(archive.read("EPUB/package.opf")).find(".//{*}item[@properties='cover-image']")
        assert (picture.get("media-type"), archive.read(f"EPUB/{picture.get('href')}")) == ("image/png", png())
        links = etree.fromstring(archive.read("EPUB/nav.xhtml")).find(".//{*}nav").iter("{*}a")
    assert [link.text for link in links] == ["Prologue", "Chapter 1: The Gannet", "Chapter 7", "Chapter 8: Home"]


def test_docx_is_a_standard_manuscript(book, tmp_path):
    shelve(book, ENGLISH).ok("export", tmp_path / "out.docx", "--author", "Ann Writer, Jr.")
    document = docx.Document(tmp_path / "out.docx")
    styles, pages, texts = document.styles, document.sections[0], {p.text: p for p in document.paragraphs}
    assert list(texts)[:4] == ["about 25 words", "Low Water", "by Ann Writer, Jr.", "Chapter 1\nThe Ledger"]
    assert (styles["Normal"].paragraph_format.line_spacing, styles["Normal"].font.size) == (2, Pt(12))
    assert texts["The tide turned."].style.paragraph_format.first_line_indent == Inches(0.5)
    assert texts["Chapter 2\nNotes"].style.paragraph_format.page_break_before
    assert texts["#"].style.name == "Scene Break"
    assert [run.text for run in texts["Mara read the Gannet’s log."].runs if run.italic] == ["Gannet’s"]
    assert [run.text for run in texts["It was not her hand."].runs if run.bold] == ["not"]
    assert (pages.left_margin, pages.different_first_page_header_footer) == (Inches(1), True)
    assert pages.header.paragraphs[0].text == "Writer / LOW WATER / "
    assert 'w:instr="PAGE"' in pages.header.paragraphs[0]._p.xml


def test_chinese_docx_has_its_font_indent_and_count(book, tmp_path):
    shelve(book, CHINESE).ok("export", tmp_path / "out.docx")
    document = docx.Document(tmp_path / "out.docx")
    assert document.styles.element.xpath("w:docDefaults//w:rFonts/@w:eastAsia") == ["SimSun"]
    assert document.styles["Body Text"].paragraph_format.first_line_indent == Pt(24)
    assert document.paragraphs[0].text == "约 22 字"
    assert [run.text for p in document.paragraphs for run in p.runs if run.italic] == ["“灯灭了。”"]


def test_a_docx_comes_back_from_an_editor(book, tmp_path):
    shelve(book, ENGLISH).ok("export", tmp_path / "out.docx")
    document = docx.Document(tmp_path / "out.docx")
    tide = next(paragraph for paragraph in document.paragraphs if paragraph.text == "The tide turned.")
    tide._p.append(parse_xml(f'<w:ins {nsdecls("w")}><w:r><w:t xml:space="preserve"> Slowly.</w:t></w:r></w:ins>'))
    tide.insert_paragraph_before("Ebb", "Heading 1")
    document.save(tmp_path / "edited.docx")
    edited = chapters(tmp_path / "edited.docx")
    assert (list(edited), edited["Ebb"]) == (["The Ledger", "Ebb", "Notes"], ["The tide turned. Slowly."])
    assert 'start no chapter: "Chapter 9"' in read_manuscript(tmp_path / "edited.docx").notices[-1]


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("epubcheck"), reason="epubcheck is not installed")
@pytest.mark.parametrize(
    ("written", "options"),
    [(ENGLISH, ["--cover", "cover.png"]), (CHINESE, []), (AWKWARD, []), (AWKWARD, ["--bible"])],
    ids=["English", "Chinese", "awkward", "bible"],
)
def test_epubcheck_passes(book, tmp_path, monkeypatch, written, options):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cover.png").write_bytes(png())
    (shelve(book, written).root / "story/front_matter.md").write_text("For Anna\n\n# A <Preface>\n\nThis &\x01 that.")
    book.ok("lore", "add", "<Salt> & \x02Co", "--content", "# <Rules>\n\n- one & \x03two\n- *three*")
    book.ok("export", "out.epub", "--author", 'O\'Neil & "<Sons>"\x07', *options)
    program = shutil.which("epubcheck")
    with open(program, "rb") as file:  # noqa: PTH123
        is_jar = file.read(2) == b"PK"  # Debian's is a jar, which only some kernels start by themselves.
    command = ["java", "-XX:TieredStopAtLevel=1", "-jar", program] if is_jar else [program]
    result = subprocess.run([*command, "--failonwarnings", "out.epub"], capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "0 errors" in result.stdout
