"""Projects of Scrivener, novelWriter and Longform are imported in their own order, with their notes as lore."""

import unicodedata

import pytest

from core.errors import InputError
from core.formats.importing import read_manuscript
from core.formats.importing.limits import MAX_FILES, MAX_PARAGRAPHS
from tests.support.manuscripts import A, B, C, scenes, titles
from tests.support.projects import (
    Item,
    left_out,
    longform,
    novelwriter,
    outline,
    rtf,
    rtf_text,
    scrivener,
    write_files,
    zipped,
)

NAMES = "The names of scenes and documents"


def lore(book):
    return [(note.type, note.title, note.aliases, note.text) for note in book.lore]


@pytest.mark.parametrize(
    "give", [lambda path: path, lambda path: path / "The Ferry.scrivx", lambda p: p.parent, zipped]
)
def test_scrivener_gives_the_compiled_draft_and_reports_the_rest(tmp_path, give):
    draft = [
        Item("Dedication", "For Ann."),
        Item("Low Water", None, [Item("Zed", A), Item("Cut", "A bicycle.", included=False), Item("Alpha", B)]),
        Item("Unused", None, [Item("Worse", "A tram.", included=False)], included=False),
        Item("The Bridge", C),
        Item("Places", None, [Item("The Quay", "Wet.", included=False)]),
    ]
    others = [
        Item("Characters", None, [Item("Family", None, [Item("Odile", "Odile\nKeeps a shop.")])]),
        Item("Research", None, [Item("Tides", "Twice a day."), Item("Orte", None, [Item("Saltby", "A port.")])]),
        Item("Trash", None, [Item("Characters", None, [Item("Tom", "Gone.")])], kind="TrashFolder"),
        Item("Damaged", "", files={"content.rtf": rb"{\rtf1 Cut sh"}),
    ]
    book = read_manuscript(give(scrivener(tmp_path, draft, *others)))
    assert outline(book) == [("Low Water", A, B), ("The Bridge", C)]
    assert (book.title, book.front_matter) == ("The Ferry", "Dedication\n\nFor Ann.")
    assert lore(book) == [
        ("Character", "Odile", (), "Keeps a shop."),
        ("Location", "Saltby", (), "A port."),
        ("Location", "The Quay", (), "Wet."),
    ]
    assert {item.what: (item.reason, item.text) for item in book.left_out if item.text and item.what != NAMES} == {
        '"Tides"': ("it is outside the draft folder", "Twice a day."),
        '"Tom"': ("it is in the trash", "Gone."),
        '"Cut"': ("it is not included in compiling", "A bicycle."),
        '"Worse"': ("it is not included in compiling", "A tram."),
    }
    assert left_out(book)['"Damaged"'] == ""
    assert left_out(book)[NAMES] == "Zed\n\nAlpha"


@pytest.mark.parametrize(
    ("draft", "expected"),
    [
        (
            [Item("Summer", None, [Item("Dawn", None, [Item("a", A)]), Item("Dusk", B, [Item("b", C)])])],
            [("Summer — Dawn", A), ("Dusk", B, C)],
        ),
        ([Item("Part One", None, [Item("Dawn", A), Item("Dusk", B)])], [("Part One — Dawn", A), ("Dusk", B)]),
        ([Item("Chapter 1", None, [Item("x", None, [Item("a", A)]), Item("b", B)])], [("Chapter 1", A, B)]),
        (
            [Item("Chapter 1"), Item("a", A), Item("b", B), Item("Chapter 2"), Item("c", C)],
            [("Chapter 1", A, B), ("Chapter 2", C)],
        ),
        (
            [Item("Dawn", f"Chapter 1\n{A}"), Item("Dusk", f"Dusk\n{B}\n#\n{C}")],
            [("Chapter 1: Dawn", A), ("Dusk", B, C)],
        ),
        ([Item("All", f"Chapter 1\n{A}\nChapter 2\n{B}")], [("Chapter 1", A), ("Chapter 2", B)]),
        ([Item("Dawn", "Hidden.", [Item("a", A)], included=False), Item("", B)], [("Dawn", A), ("Chapter 2", B)]),
    ],
)
def test_a_binder_has_parts_chapters_and_scenes(tmp_path, draft, expected):
    assert outline(read_manuscript(scrivener(tmp_path, draft))) == expected


def test_scrivener_markup_notes_and_comments_stay_out_of_the_story(tmp_path):
    body = (
        rtf_text("<$Scr_Ps::0>She ")
        + r"{\i "
        + rtf_text("<$Scr_Cs::1>did<!$Scr_Cs::1>")
        + "}"
        + rtf_text(" go{\\Scrv_annot \\color={\\R=1.0\\G=0.0\\B=0.0} \\text=Why?\nSay.\\end_Scrv_annot}")
        + rtf_text(" home.{\\Scrv_fn=At six.\\end_Scrv_fn}<!$Scr_Ps::0>")
    )
    comments = "".join(
        f"<Comment {kind}><![CDATA[{rtf(text).decode()}]]></Comment>"
        for kind, text in (("", "Too short."), ('Footnote="Yes"', "By tram."))
    )
    files = {
        "content.rtf": rtf(body),
        "synopsis.txt": "She is late.",
        "notes.rtf": rtf("Check the tide."),
        "content.comments": f"<Comments>{comments}</Comments>",
    }
    book = read_manuscript(scrivener(tmp_path, [Item("Dawn", "", files=files)]))
    assert scenes(book) == ["She *did* go home."]
    assert book.back_matter == "Footnotes\n\nAt six.\n\nBy tram."
    assert left_out(book) == {
        "Comments": "Dawn:\nToo short.\n\nDawn:\nWhy?\n\nSay.",
        "Synopses": "Dawn:\nShe is late.",
        "Document notes": "Dawn:\nCheck the tide.",
    }


def test_scrivener_templates_are_not_lore_and_version_2_is_read(tmp_path):
    sheet = "<MetaData><IconFileName>Character Sheet</IconFileName></MetaData>"
    index = (
        '<ScrivenerProject><Binder><BinderItem ID="0" Type="DraftFolder"><Children><BinderItem ID="3" Type="Text">'
        "<Title>Dawn</Title><MetaData><IncludeInCompile>Yes</IncludeInCompile></MetaData></BinderItem></Children>"
        f'</BinderItem><BinderItem ID="4" Type="Text"><Title>Odile</Title>{sheet}</BinderItem>'
        f'<BinderItem ID="5" Type="Folder"><Children><BinderItem ID="6" Type="Text"><Title>Sketch</Title>{sheet}'
        "</BinderItem></Children></BinderItem></Binder><TemplateFolderID>5</TemplateFolderID></ScrivenerProject>"
    )
    texts = {f"Files/Docs/{number}.rtf": rtf(text) for number, text in ((3, A), (4, "A grocer."), (6, "Role:"))}
    book = read_manuscript(write_files(tmp_path, {"n.scrivx": index, **texts}))
    assert (outline(book), left_out(book)) == ([("Dawn", A)], {'"Sketch"': "Role:"})
    assert lore(book) == [("Character", "Odile", (), "A grocer.")]


def test_a_scrivener_project_with_no_text_is_refused(tmp_path):
    (tmp_path / "n.scrivx").write_text('<?xml version="1.0"?>\n<ScrivenerProject><Binder/></ScrivenerProject>')
    with pytest.raises(InputError, match="Scrivener project with no text"):
        read_manuscript(tmp_path / "n.scrivx")


@pytest.mark.parametrize("toml", [False, True])
@pytest.mark.parametrize("give", [lambda path: path, lambda path: path / "nwProject.nwx", zipped])
def test_novelwriter_is_cut_at_its_headings(tmp_path, toml, give):
    novel = [
        Item("Title Page", "#! The Ferry\n\n>> By Ann Lee <<"),
        Item("One", f"# Summer\n\n## Low Water\n\n@pov: Odile\n% Synopsis: She is late.\n\n{A}"),
        Item("Cut", "## The Bicycle\n\nShe rode.", [Item("Lamps", f"### Lamps\n\n{B}\n\n##! Dusk")], included=False),
        Item("Idea", "A tram?", kind="NOTE"),
        Item("More", f"{C}\n\n## Acknowledgements\n\nThanks."),
    ]
    others = [
        Item("People", None, [Item("Two", "# Odile Roy\n@tag: Odile\nA grocer.\n# Tom\n@tag: Tom")], kind="CHARACTER"),
        Item("World", None, [Item("Saltby", "# Saltby\n@tag: port | The Port\n\nSmall.")], kind="WORLD"),
        Item("Trash", None, [Item("Old", "Gone.")], kind="TRASH"),
    ]
    book = read_manuscript(give(novelwriter(tmp_path, novel, *others, toml=toml)))
    assert outline(book) == [("Summer — Low Water", A, f"Lamps\n\n{B}"), ("Dusk", C)]
    assert (book.title, book.author, book.front_matter) == ("The Ferry", "Ann Lee", "The Ferry\n\nBy Ann Lee")
    assert book.back_matter == "Acknowledgements\n\nThanks."
    assert lore(book) == [
        ("Character", "Odile Roy", ("Odile",), "A grocer."),
        ("Character", "Tom", (), ""),
        ("Location", "Saltby", ("port", "The Port"), "Small."),
    ]
    left = left_out(book)
    assert (left['"Cut"'], left['"Idea"'], left['"Old"']) == ("## The Bicycle\n\nShe rode.", "A tram?", "Gone.")
    assert left["Comments and synopses"] == "One:\nSynopsis: She is late."


def test_novelwriter_codes_become_emphasis_or_go(tmp_path):
    text = (
        "## Dawn\n\n_She_ **did** [i]go[/i] to <town>, ~~not ~ here~~==gladly==.[footnote:f1]\n"
        "%Footnote.f1: At six.\n\n[vspace:2]\n\n> One[br]\ntwo <\n\n* * *\n\n[new page]\n\n"
        "@home she wrote \\[i] and [sic]."
    )
    book = read_manuscript(novelwriter(tmp_path, [Item("Dawn", text)]))
    assert scenes(book) == ["*She* **did** *go* to Saltby, gladly.\n\nOne\ntwo", "@home she wrote [i] and [sic]."]
    assert (book.back_matter, left_out(book)) == ("Footnotes\n\nAt six.", {"Struck text": "Dawn:\nnot ~ here"})


def test_novelwriter_story_under_a_last_part_is_a_chapter(tmp_path):
    book = read_manuscript(novelwriter(tmp_path, [Item("Prologue", A), Item("All", f"## Dawn\n{B}\n# After\n{C}")]))
    assert outline(book) == [("Prologue", A), ("Dawn", B), ("After", C)]


def test_the_first_layout_of_novelwriter_is_read_and_a_loop_ends(tmp_path):
    def item(handle, parent, kind, exported="True"):
        return (
            f'<item handle="{handle}" order="0" parent="{parent}"><name>{handle}</name><type>{kind}</type>'
            f"<class>NOVEL</class><layout>CHAPTER</layout><exported>{exported}</exported></item>"
        )

    items = (
        item("r", "None", "ROOT") + item("a", "r", "FILE") + item("b", "r", "FILE", "False") + item("c", "c", "FILE")
    )
    files = {"content/a.nwd": f"%%~ a:r:NOVEL:CHAPTER:a\n## Dawn\n{A}", "content/b.nwd": B, "content/c.nwd": C}
    write_files(tmp_path, {"nwProject.nwx": f"<novelWriterXML><content>{items}</content></novelWriterXML>", **files})
    book = read_manuscript(tmp_path)
    assert (outline(book), left_out(book)) == ([("Dawn", A)], {NAMES: "a", '"b"': B, '"c"': C})


def test_a_longform_scenes_tags_are_not_prose(tmp_path):
    book = read_manuscript(longform(tmp_path, ["No"], {"No.md": "#todo/ask #v2\n\n#1 fan, {==she==} said #so."}))
    assert (outline(book), left_out(book)["Tags"]) == ([("No", "#1 fan, she said #so.")], "No:\n#todo/ask #v2")


@pytest.mark.parametrize("given", ["", "Ferry", "Ferry/Index.md"])
def test_longform_follows_its_index(tmp_path, given):
    notes = {
        "Ferry/scenes/No.md": "---\nstatus: draft\n---\n[[Odile Roy|She]] saw ==[[Saltby]]==."
        "%%Why?\n\nSay.%%<!-- Cut? --> ^a1\n![[map.png]]",
        f"Ferry/scenes/{unicodedata.normalize('NFD', 'Café')}.md": B,
        "Ferry/scenes/1984.md": C,
        "Ferry/scenes/Scraps.md": "A bicycle.",
        "Ferry/Characters/Odile Roy.md": "---\naliases:\n  - Odile\n---\n# Odile Roy\nA grocer.",
        "Ferry/Saltby.md": "---\ntags: [world/location]\n---\nA port.",
        "Diary/Monday.md": "Private.",
    }
    book = read_manuscript(longform(tmp_path, ["No", ["Café"], "Lost", 1984], notes, "Ferry/", "scenes") / given)
    assert (book.title, outline(book)) == ("The Ferry", [("No", "She saw Saltby.", B), ("1984", C)])
    assert sorted(lore(book)) == [
        ("Character", "Odile Roy", ("Odile",), "A grocer."),
        ("Location", "Saltby", (), "A port."),
    ]
    left = left_out(book)
    assert left["Comments"] == "No:\n%%Why?\n\nSay.%%<!-- Cut? -->"
    assert left["scenes/Scraps.md" if given else "Ferry/scenes/Scraps.md"] == "A bicycle."
    assert '"Lost"' in left
    assert left.get("Diary") == (None if given else "")


@pytest.mark.parametrize(("line_end", "encoding"), [("\n", "utf-8"), ("\r", "utf-8-sig"), ("\r\n", "utf-16")])
def test_a_longform_project_in_one_note_is_split_at_its_headings(tmp_path, line_end, encoding):
    note = f"---\nlongform:\n  format: single\n  title: The Ferry\n---\n# Dawn\n\n{A}\n\n# Dusk\n\n{B}"
    book = read_manuscript(write_files(tmp_path, {"a.md": note.replace("\n", line_end).encode(encoding)}) / "a.md")
    assert (book.title, outline(book)) == ("The Ferry", [("Dawn", A), ("Dusk", B)])


def test_several_projects_need_a_choice_and_an_old_one_among_chapters_is_left(tmp_path):
    scrivener(tmp_path, [Item("Old", A)], name="First")
    scrivener(tmp_path, [Item("Older", A)], name="Second")
    with pytest.raises(InputError, match=r"several projects.*First\.scrivx.*Second\.scrivx"):
        read_manuscript(tmp_path)
    book = read_manuscript(write_files(tmp_path, {"Chapter 1.md": B, "Chapter 2.md": C}))
    assert (titles(book), set(left_out(book))) == (["Chapter 1", "Chapter 2"], {"First.scriv", "Second.scriv"})


def test_no_name_or_link_leads_outside_a_project(tmp_path):
    outside = write_files(tmp_path / "outside", {"x.md": "Secret.", "x.nwd": "Secret.", "content.rtf": rtf("Secret.")})
    vault = longform(tmp_path, ["a", "../outside/x", str(outside / "x"), "link", "Characters/x"], {"a.md": A})
    (vault / "link.md").symlink_to(outside / "x.md")
    (vault / "Characters").symlink_to(outside)

    scriv = scrivener(tmp_path, [Item("a", A), Item("Named", ""), Item("Linked", "")])
    index = scriv / "The Ferry.scrivx"
    index.write_text(index.read_text().replace("0000000A-0000-4000-8000-000000000003", "../../../outside"))
    (scriv / "Files/Data/0000000A-0000-4000-8000-000000000004").symlink_to(outside)

    project = novelwriter(tmp_path, [Item("a", f"## a\n{A}"), Item("Named", ""), Item("Linked", "")])
    index = project / "nwProject.nwx"
    index.write_text(index.read_text().replace("0000000000003", "../../outside/x"))
    (project / "content/0000000000004.nwd").unlink()
    (project / "content/0000000000004.nwd").symlink_to(outside / "x.nwd")

    for source in (vault, scriv, project):
        book = read_manuscript(source)
        assert scenes(book) == [A]
        assert "Secret" not in repr(book)
        assert any("link" in item.reason for item in book.left_out)
    with pytest.raises(InputError, match="outside"):
        read_manuscript(longform(tmp_path, ["x"], {}, scene_folder="../outside"))


def test_notes_become_lore_with_the_import_and_a_dry_run_only_shows_them(book, tmp_path):
    people = Item("Characters", None, [Item("Odile", "Keeps a shop."), Item("Odile", "Her aunt.")])
    source = scrivener(tmp_path, [Item("Dawn", A), Item("Cut", "A bicycle.", included=False)], people)
    preview = book.json("import", source, "--dry-run")
    assert [(note["title"], note["type"]) for note in preview["lore"]] == [("Odile", "Character")] * 2
    assert [item["what"] for item in preview["left_out"]] == ['"Cut"']
    assert list(book.root.iterdir()) == []

    for _ in range(2):
        book.ok("import", source, "--no-model")
    assert [entry["content_md"] for entry in book.json("lore", "list")] == ["Keeps a shop.", "Her aunt."]
    assert "A bicycle." in (book.root / "story/left_out.md").read_text()
    book.ok("verify")


def nested(depth):
    return Item("Deep", "Text.", [nested(depth - 1)] if depth else [])


@pytest.mark.parametrize(
    "make",
    [
        lambda path: scrivener(path, [nested(130)]),
        lambda path: novelwriter(path, [nested(130)]),
        lambda path: longform(path, [[[[[[[[[[[[[[[[[[[[["a"]]]]]]]]]]]]]]]]]]]]], {"a.md": A}),
        lambda path: scrivener(path, [Item("Empty")] * MAX_FILES),
        lambda path: scrivener(
            path, [Item("Long", "", files={"content.rtf": rtf(r"\par" * (MAX_PARAGRAPHS // 2 + 1))})] * 2
        ),
        lambda path: novelwriter(path, [Item("Long", "\n" * 600_000)] * 2),
    ],
)
def test_a_project_past_a_limit_is_refused(tmp_path, make):
    with pytest.raises(InputError, match="limit of"):
        read_manuscript(make(tmp_path))
