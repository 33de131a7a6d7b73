"""RTF and ODT files give their story, and set aside or report all else that they hold."""

from zipfile import ZipFile

import pytest

from core.errors import InputError
from core.formats.importing import read_manuscript
from core.formats.importing.limits import MAX_PARAGRAPHS, MAX_RTF_CODES
from tests.support.manuscripts import A, B, C, scenes
from tests.support.projects import flat_odt, left_out, odt, outline, rtf, rtf_text


def read_rtf(folder, data, name="book.rtf", encoding=None):
    (folder / name).write_bytes(data)
    return read_manuscript(folder / name, encoding)


def paragraphs(*texts):
    return "".join(f"<text:p>{text}</text:p>" for text in texts)


def style(name, properties, family="text", more=""):
    return (
        f'<style:style style:name="{name}" style:family="{family}" {more}>'
        f"<style:text-properties {properties}/></style:style>"
    )


@pytest.mark.parametrize("name", ["a.rtf", "a.txt", "a.doc"])
@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf", b"\r\n"])
def test_rtf_is_known_by_its_first_bytes(tmp_path, start, name):
    assert scenes(read_rtf(tmp_path, start + rb"{\rtf1\ansi Mara walked.\par}", name)) == ["Mara walked."]


@pytest.mark.parametrize(
    ("body", "text"),
    [
        (r"She {\i did} go, \i and\i0  {\b so} did he.", "She *did* go, *and* **so** did he."),
        (r"She {\ul did} go.", "She *did* go."),
        (
            r"\ldblquote It\rquote s\~late\rdblquote \emdash caf\'e9 \{1\}\\ har\-bour.",
            "“It’s late”—café {1}\\ harbour.",
        ),
        (rtf_text("她没有上船😀。"), "她没有上船😀。"),
        (r"\uc2\u22905\'cb\'fd{\uc0\u26469 }\u20102\'c1\'cb.", "她来了."),
        ("One\\uc0\\u8232 two.", "One\ntwo."),
        (r"A {\upr{?}{\*\ud{\u1103?}}} b.", "A я b."),
        (r'See {\field{\*\fldinst{HYPERLINK "x"}}{\fldrslt{\ul the map}}}.', "See the map."),
        (r"Before {\pict\pngblip\bin3 }}} 89504e}{\*\unknown {x}}after.", "Before after."),
        (r"\intbl One\cell two.\cell\row", "One | two."),
        (
            r"Out{\shp{\*\shpinst{\sp{\sn a}{\sv 1}}{\shptxt In a box.}}{\shprslt In a box.}}side.",
            "Outside.\n\nIn a box.",
        ),
    ],
)
def test_rtf_text_comes_out_as_it_is_printed(tmp_path, body, text):
    assert scenes(read_rtf(tmp_path, rtf(body))) == [text]


@pytest.mark.parametrize(
    ("header", "switch", "codec", "text"),
    [
        (r"\ansicpg1251", "", "cp1251", "Паром ушёл."),
        (r"\mac", "", "mac_roman", "Le café était fermé."),
        (r"{\fonttbl\f0\fcharset0 A;\f1\fcharset238 B;}", r"\f1 ", "cp1250", "Łódź odpłynęła."),
        (r"{\fonttbl{\f0\fcharset161 A;}}", r"\plain ", "cp1253", "Το πλοίο έφυγε."),
        (r"{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset134 \'cb\'ce;}}", r"\loch\af0\dbch\af1 ", "gbk", "她没有上船。"),
        (r"\ansicpg932", "", "cp932", "ソファの表に本。"),
    ],
)
def test_rtf_bytes_are_read_in_the_code_page_of_their_font(tmp_path, header, switch, codec, text):
    body = "".join(rtf_text(chr(byte)) if byte < 128 else f"\\'{byte:02x}" for byte in text.encode(codec))
    assert scenes(read_rtf(tmp_path, rtf(switch + body, header))) == [text]


def test_rtf_in_another_code_page_than_it_declares_needs_its_encoding(tmp_path):
    data = rtf(r"\'81\'e0\'e2\'ee.")
    with pytest.raises(InputError, match="--encoding"):
        read_rtf(tmp_path, data)
    assert scenes(read_rtf(tmp_path, data, encoding="windows-1251")) == ["Ѓаво."]


def test_rtf_headings_and_scene_breaks_are_found(tmp_path):
    header = r"{\stylesheet{Normal;}{\s1\b heading 1;}{\*\cs2 Emphasis;}}{\info{\title The Ferry}{\author Ann Lee}}"
    body = (
        rf"\pard\s1 Low Water\par\pard {A}\par\qc #\par\pard {B}\par\par {C}\par {A}\par"
        rf"\pard\outlinelevel0 The Bridge\par\pard {B}\par\pard\brdrb\par\pard {C}\par"
    )
    book = read_rtf(tmp_path, rtf(body, header))
    assert outline(book) == [("Low Water", A, B, f"{C}\n\n{A}"), ("The Bridge", B, C)]
    assert (book.title, book.author) == ("The Ferry", "Ann Lee")


def test_rtf_notes_comments_and_tracked_changes_stay_out_of_the_story(tmp_path):
    body = (
        r"{\header Lee / Ferry\par}She {\revised waited}{\deleted sle}{\deleted pt}{\chftn{\footnote\chftn At six.}}"
        r" all{\v {\*\atnid E}{\*\atnauthor Ed}\chatn{\*\annotation Too long?}}"
        r" day{\v secretly}.{\deleted\par Cut.\par}"
        r" Then she {\strike ran and }left.\par"
    )
    book = read_rtf(tmp_path, rtf(body))
    assert scenes(book) == ["She waited all day. Then she left."]
    assert book.back_matter == "Footnotes\n\nAt six."
    assert left_out(book) == {
        "Comments": "Too long?",
        "Page headers and footers": "Lee / Ferry",
        "Tracked deletions": "slept\n\nCut.",
        "Hidden text": "secretly",
        "Struck text": "ran and",
    }


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: rb"{\rtf1 Mara {\i walked", "cut short"),
        (lambda: b"Mara walked.", "is not RTF"),
        (lambda: b"", "no story text"),
        (lambda: rtf("{" * 300 + "a" + "}" * 300), "limit of 256 levels"),
        (lambda: rtf(r"{\pict" + "{" * 300 + "}" * 301), "limit of 256 levels"),
        (lambda: rtf(r"\par" * (MAX_PARAGRAPHS + 1)), "limit of .* paragraphs"),
        (lambda: rtf(r"\i" * MAX_RTF_CODES), "limit of .* codes"),
    ],
)
def test_bad_rtf_is_refused_with_its_cause(tmp_path, make, message):
    with pytest.raises(InputError, match=message):
        read_rtf(tmp_path, make())


def test_odt_headings_emphasis_and_breaks_come_through_styles(tmp_path):
    named = (
        style("Emphasis", 'fo:font-style="italic"')
        + style("Chapter_20_Title", "", "paragraph")
        + style("Line", 'fo:border-bottom="1pt solid"', "paragraph")
    )
    automatic = (
        style("T1", "", more='style:parent-style-name="Emphasis"')
        + style("T2", 'style:font-style-asian="italic"')
        + style("P1", "", "paragraph", 'style:parent-style-name="Chapter_20_Title"')
    )
    body = (
        '<text:h text:outline-level="1">Low Water</text:h><text:section>'
        + paragraphs('She<text:s text:c="99999999999"/><text:span text:style-name="T1">did</text:span><text:tab/>go.')
        + '</text:section><text:p text:style-name="Line"/><text:list><text:list-item>'
        + paragraphs('她<text:span text:style-name="T2">没有</text:span>上船。')
        + '</text:list-item></text:list><table:table><table:table-row><table:table-cell><text:p text:style-name="P1">'
        + "The Bridge</text:p></table:table-cell></table:table-row></table:table>"
        + paragraphs("One<text:line-break/>two", "* * *", A)
    )
    book = read_manuscript(odt(tmp_path / "a.odt", body, automatic, f"<office:styles>{named}</office:styles>"))
    assert outline(book) == [("Low Water", "She *did* go.", "她*没有*上船。"), ("The Bridge", "One\ntwo", A)]


def test_odt_headings_get_their_automatic_numbers(tmp_path):
    styles = (
        '<office:styles><text:outline-style><text:outline-level-style text:level="1" style:num-format="I" '
        'style:num-prefix="Chapter "/></text:outline-style></office:styles>'
    )
    body = "".join(f'<text:h text:outline-level="1"/>{paragraphs(text)}' for text in (A, B))
    assert outline(read_manuscript(odt(tmp_path / "a.odt", body, "", styles))) == [("Chapter I", A), ("Chapter II", B)]


def test_odt_notes_comments_and_tracked_changes_stay_out_of_the_story(tmp_path):
    body = (
        '<text:tracked-changes><text:changed-region text:id="c1"><text:deletion><office:change-info>'
        f"<dc:creator>Ed</dc:creator></office:change-info>{paragraphs('slept')}</text:deletion></text:changed-region>"
        "</text:tracked-changes>"
    ) + paragraphs(
        'She <text:change text:change-id="c1"/><text:change-start text:change-id="c2"/>waited'
        '<text:change-end text:change-id="c2"/><text:note><text:note-citation>1</text:note-citation><text:note-body>'
        f"{paragraphs('At six.')}</text:note-body></text:note> all<office:annotation><dc:creator>Ed</dc:creator>"
        f'{paragraphs("Too long?")}</office:annotation> day<text:span text:style-name="T1">secretly</text:span>.'
        '<text:span text:style-name="T2"> Or ran.</text:span>'
        f"<draw:frame><draw:desc>A map</draw:desc><draw:text-box>{paragraphs('In a box.')}</draw:text-box></draw:frame>"
    )
    styles = style("T1", 'text:display="none"') + style("T2", 'style:text-line-through-style="solid"')
    book = read_manuscript(odt(tmp_path / "a.odt", body, styles))
    assert scenes(book) == ["She waited all day.\n\nIn a box."]
    assert book.back_matter == "Footnotes\n\nAt six."
    assert left_out(book) == {
        "Comments": "Too long?",
        "Tracked deletions": "slept",
        "Hidden text": "secretly",
        "Struck text": "Or ran.",
        "Descriptions of pictures": "A map",
    }


def test_a_flat_odt_has_its_deletions_in_place(tmp_path):
    body = (
        '<text:tracked-changes><text:changed-region text:id="c1"><text:deletion/></text:changed-region>'
        "</text:tracked-changes>"
    ) + paragraphs(
        'She <text:change-start text:change-id="c1"/>slept.', 'He <text:change-end text:change-id="c1"/>left.'
    )
    (tmp_path / "a.fodt").write_text(flat_odt(body))
    book = read_manuscript(tmp_path / "a.fodt")
    assert (scenes(book), left_out(book)) == (["She left."], {"Tracked deletions": "slept.\n\nHe"})


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("<text:section>" * 300 + "</text:section>" * 300, "limit of 256 levels"),
        ("<text:p/>" * (MAX_PARAGRAPHS + 1), "limit of"),
        (
            '<text:section><text:section-source xlink:href="../one.odt"/><text:p/></text:section>',
            "links to other files",
        ),
    ],
    ids=["deep", "long", "linked"],
)
def test_bad_odt_is_refused_with_its_cause(tmp_path, body, message):
    with pytest.raises(InputError, match=message):
        read_manuscript(odt(tmp_path / "a.odt", body))


def test_a_locked_odt_and_a_spreadsheet_are_refused_by_name(tmp_path):
    with ZipFile(odt(tmp_path / "a.odt", ""), "a") as archive:
        archive.writestr("META-INF/manifest.xml", "<manifest><encryption-data/></manifest>")
    with ZipFile(tmp_path / "sheet.odt", "w") as archive:
        archive.writestr("content.xml", "<document><body><spreadsheet/></body></document>")
    with pytest.raises(InputError, match="password"):
        read_manuscript(tmp_path / "a.odt")
    with pytest.raises(InputError, match="OpenDocument"):
        read_manuscript(tmp_path / "sheet.odt")
