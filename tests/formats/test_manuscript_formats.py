"""DOCX, EPUB and folders of chapters."""

import zipfile

import docx
import pytest
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from core.errors import InputError
from core.formats.importing import ImportedChapter, read_manuscript
from core.story.chapter import render_chapter
from tests.support.projects import write_files

A = "Mara came down to the harbour before dawn, and counted the lamps along the wall."
B = "Nobody in the town would speak of the wreck."
C = "She found the door at the top already standing open."


def split(path):
    return [(chapter.title, *chapter.scenes) for chapter in read_manuscript(path).chapters]


def saved(document, folder):
    document.save(folder / "book.docx")
    return folder / "book.docx"


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return path


def test_word_styles_italics_and_breaks(tmp_path):
    document = docx.Document()
    document.add_heading("The Lamp", 0)
    document.add_paragraph("by Ann Lee")
    document.add_heading("Dawn", 1)
    paragraph = document.add_paragraph("It was")
    paragraph.add_run(" ve").italic = True
    paragraph.add_run("ry ").italic = True
    paragraph.add_run("late, ")
    paragraph.add_run("again", "Emphasis")
    paragraph.add_run(".")
    for text in ("#", A, "", B):
        document.add_paragraph(text)
    document.add_heading("Dusk", 1)
    document.add_paragraph("The lamp is lit,\nThe tide is low")
    document.add_paragraph(C)
    document.add_heading("About the Author", 1)
    document.add_paragraph("Ann lives by the sea.")
    path = saved(document, tmp_path)
    book = read_manuscript(path)
    assert (book.title, book.author) == ("The Lamp", "Ann Lee")
    assert book.back_matter == "About the Author\n\nAnn lives by the sea."
    assert split(path) == [
        ("Dawn", "It was *very* late, *again*.", A, B),
        ("Dusk", f"The lamp is lit,\nThe tide is low\n\n{C}"),
    ]


@pytest.mark.parametrize("way", ["bold", "centred", "page", "plain", "no headings"])
def test_word_headings_without_styles(tmp_path, way):
    document = docx.Document()
    names = ["Chapter 1", "Chapter 2"] if way in ("plain", "no headings") else ["Before dawn", "After dusk"]
    for name in names:
        if way != "no headings":
            paragraph = document.add_paragraph()
            paragraph.add_run(name).bold = way == "bold"
            paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER if way == "centred" else None
        document.add_paragraph(A)
        if way in ("page", "no headings"):
            document.add_page_break()
    assert split(saved(document, tmp_path)) == [(name, A) for name in names]


def test_word_tracked_changes_links_and_tables(tmp_path):
    document = docx.Document()
    document.add_heading("Chapter 1", 1)
    runs = (
        '<w:r><w:t xml:space="preserve">She </w:t></w:r><w:del><w:r><w:delText>walked</w:delText></w:r></w:del>'
        "<w:ins><w:r><w:t>ran</w:t></w:r></w:ins><w:hyperlink><w:r><w:tab/><w:t>home.</w:t></w:r></w:hyperlink>"
    )
    document.element.body.insert(1, parse_xml(f"<w:p {nsdecls('w')}>{runs}</w:p>"))
    cells = document.add_table(1, 2).rows[0].cells
    cells[0].text, cells[1].text = "Chapter 2", "High tide"
    path = saved(document, tmp_path)
    assert split(path) == [("Chapter 1", "She ran home.\n\nChapter 2 | High tide")]
    assert "Tracked changes" in read_manuscript(path).notices[0]


def test_word_automatic_numbers_and_footnotes(tmp_path):
    heading = '<w:p><w:pPr><w:numPr><w:numId w:val="7"/></w:numPr></w:pPr></w:p>'
    text = f"<w:p><w:r><w:t>{A}</w:t></w:r></w:p>"
    numbering = (
        '<w:abstractNum w:abstractNumId="3"><w:lvl w:ilvl="0"><w:numFmt w:val="upperRoman"/>'
        '<w:lvlText w:val="Chapter %1"/></w:lvl></w:abstractNum><w:num w:numId="7"><w:abstractNumId w:val="3"/></w:num>'
    )
    parts = {
        "document": f"<w:body>{(heading + text) * 2}</w:body>",
        "numbering": numbering,
        "footnotes": "<w:footnote><w:p><w:r><w:t>Twelve lamps.</w:t></w:r></w:p></w:footnote>",
    }
    members = {f"word/{name}.xml": f"<w:{name} {nsdecls('w')}>{xml}</w:{name}>" for name, xml in parts.items()}
    path = zipped(tmp_path / "book.docx", members)
    assert split(path) == [("Chapter I", A), ("Chapter II", A)]
    assert read_manuscript(path).back_matter == "Footnotes\n\nTwelve lamps."


def page(body, doctype=""):
    spaces = 'xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops"'
    return f'<?xml version="1.0"?>{doctype}<html {spaces}><head><title/></head><body>{body}</body></html>'


def epub(folder, bodies, *, nav=(), ncx=(), doctype="", extra=None):
    """File names run against the spine's order, so that a reader which sorts them fails."""
    names = [f"p {9 - place}.xhtml" for place in range(len(bodies))]
    members = {f"OPS/{name}": page(body, doctype) for name, body in zip(names, bodies, strict=True)}
    items = [f'<item id="{name}" href="{name.replace(" ", "%20")}"/>' for name in sorted(names)]
    items.append('<item id="css" href="a.css" media-type="text/css"/>')
    members["OPS/a.css"] = "/* by a converter */ span.c1, .c2 { font-style: italic }"
    if nav:
        links = "".join(f'<li><a href="{names[at]}{anchor}">{title}</a></li>' for title, at, anchor in nav)
        members["OPS/nav.xhtml"] = page(f'<nav epub:type="toc"><ol>{links}</ol></nav>')
        items.append('<item id="nav" href="nav.xhtml" properties="nav"/>')
    if ncx:
        point = '<navPoint><navLabel><text>{}</text></navLabel><content src="{}{}"/></navPoint>'
        members["OPS/toc.ncx"] = (
            f"<ncx>{''.join(point.format(title, names[at], anchor) for title, at, anchor in ncx)}</ncx>"
        )
        items.append('<item id="ncx" href="toc.ncx" media-type="application/x-dtbncx+xml"/>')
    spine = "".join(f'<itemref idref="{name}"/>' for name in names)
    members["OPS/book.opf"] = (
        '<package xmlns:dc="http://purl.org/dc/elements/1.1/"><metadata><dc:title>The Lamp</dc:title>'
        "<dc:creator>Ann Lee</dc:creator></metadata>"
        f"<manifest>{''.join(items)}</manifest><spine>{spine}</spine></package>"
    )
    members["META-INF/container.xml"] = '<container><rootfile full-path="OPS/book.opf"/></container>'
    return zipped(folder / "book.epub", members | (extra or {}))


def test_epub_chapters_need_not_match_its_files(tmp_path):
    bodies = [
        '<section epub:type="dedication"><p>For my mother.</p></section>',
        f"<h2>Chapter 1<br/>Dawn</h2><p>{A}</p><hr/><p>{B}</p><h2>Chapter 2</h2><p>It was <em>very\n </em>late.</p>",
        '<p>A <span class="c1">cold</span> wind&mdash;and <i>rain</i>.<p>Ill-formed<br>lines',
    ]
    path = epub(tmp_path, bodies)
    book = read_manuscript(path)
    assert (book.title, book.author, book.front_matter) == ("The Lamp", "Ann Lee", "For my mother.")
    assert split(path) == [
        ("Chapter 1: Dawn", A, B),
        ("Chapter 2", "It was *very* late.\n\nA *cold* wind—and *rain*.\n\nIll-formed\nlines"),
    ]


@pytest.mark.parametrize("kind", ["nav", "ncx"])
def test_epub_contents_name_the_chapters(tmp_path, kind):
    bodies = [
        "<p>All rights reserved.</p>",
        f'<p class="head">Before dawn</p><p>{A}</p><h4 id="b">Noon</h4><p>{B}</p>',
        f'<p><img src="dusk.png"/></p><p>{C}</p>',
        f"<p>{A}</p>",
    ]
    entries = [("Copyright", 0, ""), ("Before dawn", 1, ""), ("Noon", 1, "#b"), ("Dusk", 2, ""), ("Section 4", 3, "")]
    assert split(epub(tmp_path, bodies, **{kind: entries})) == [
        ("Before dawn", A),
        ("Noon", B),
        ("Dusk", f"{C}\n\n{A}"),
    ]


def test_epub_entities_are_never_expanded(tmp_path):
    (tmp_path / "secret").write_text("hidden")
    doctype = f'<!DOCTYPE html [<!ENTITY a "many"><!ENTITY b SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    assert split(epub(tmp_path, ["<p>Say &a; and &b; now.</p>"], doctype=doctype)) == [
        ("The Lamp", "Say &a; and &b; now.")
    ]


def encrypted(member):
    return {"META-INF/encryption.xml": f'<encryption><CipherReference URI="{member}"/></encryption>'}


def test_epub_with_obfuscated_fonts_is_read(tmp_path):
    assert split(epub(tmp_path, [f"<p>{A}</p>"], extra=encrypted("OPS/font.otf"))) == [("The Lamp", A)]


@pytest.mark.parametrize(
    ("body", "extra", "message"),
    [
        ("<p>x</p>", encrypted("OPS/p%209.xhtml"), "DRM"),
        ("<p>x</p>", {"OPS/book.opf": "<package><manifest>"}, "damaged"),
        ("<p>x</p>", {"OPS/book.opf": '<package><item id="a" href="a"/><itemref idref="a"/></package>'}, "is missing"),
        ("<div>" * 300 + "x" + "</div>" * 300, None, "nested deeper"),
        ("<p><br></p>" + "<div>" * 300 + "x", None, "nested deeper"),
    ],
    ids=["locked", "cut short", "page missing", "deep", "deep and ill-formed"],
)
def test_epubs_that_are_refused(tmp_path, body, extra, message):
    with pytest.raises(InputError, match=message):
        read_manuscript(epub(tmp_path, [body], extra=extra))


def test_unpacked_size_is_refused_before_unpacking(tmp_path):
    with zipfile.ZipFile(tmp_path / "book.docx", "w") as archive:
        archive.writestr("word/document.xml", "<document/>")
        archive.infolist()[0].file_size = 101 * 1024 * 1024
    with pytest.raises(InputError, match="limit of 100 MB"):
        read_manuscript(tmp_path / "book.docx")


@pytest.mark.parametrize(
    "names",
    [
        ("Chapter 1", "Chapter 2", "Chapter 10"),
        ("Prologue", "Chapter Two", "Chapter Ten", "Epilogue"),
        ("Chapter V", "Chapter IX", "Chapter X"),
        ("第一章", "第二章", "第十章"),
    ],
)
def test_folder_order(tmp_path, names):
    assert split(write_files(tmp_path, {f"{name}.txt": A for name in names})) == [(name, A) for name in names]


def test_folder_titles_matter_and_skipped_files(tmp_path):
    files = {
        "00-dedication.txt": "For my mother.",
        "1.md": f"# Dawn\n\n{A}\n\n## Later\n\n{B}",
        "2_the_wreck.txt": f"{B}\n\n***\n\n{C}",
        "10.txt": f"Chapter 3\n\n{A}\n\nChapter 4\n\n{C}",
        ".hidden.txt": A,
        "cover.jpg": "picture",
    }
    book = read_manuscript(write_files(tmp_path, files))
    assert split(tmp_path) == [("Dawn", A, f"Later\n\n{B}"), ("The wreck", B, C), ("Chapter 3", A), ("Chapter 4", C)]
    assert book.front_matter == "For my mother."
    assert {item.what: item.text for item in book.left_out} == {".hidden.txt": "", "cover.jpg": ""}


def test_inner_folders_are_parts(tmp_path):
    write_files(tmp_path, {"Part 1/1.txt": A, "Part 1/2.txt": B, "Part 2/1.txt": C})
    assert split(tmp_path) == [("Part 1 — Chapter 1", A), ("Chapter 2", B), ("Part 2 — Chapter 1", C)]


def test_own_chapter_files_round_trip(tmp_path):
    chapters = (
        ImportedChapter("Notes", (f"{A}\n\nChapter 2\n\n{B}", "The lamp is _lit_,\n  the tide is low")),
        ImportedChapter("Part 2 — #2", (f"{C}\n\nTHE END",)),
    )
    files = {f"chapters/chapter_{n:03}.md": render_chapter(c.title, c.scenes) for n, c in enumerate(chapters, 1)}
    write_files(tmp_path, files | {"saga.toml": "", "ideas.txt": A})
    assert read_manuscript(tmp_path / "chapters").chapters == read_manuscript(tmp_path).chapters == chapters


@pytest.mark.parametrize(("name", "message"), [("a.png", "no story"), ("a/" * 9 + "1.txt", "nested deeper")])
def test_folders_that_are_refused(tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        read_manuscript(write_files(tmp_path, {name: A}))
