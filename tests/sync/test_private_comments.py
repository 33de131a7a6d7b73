"""An author's comments stay in their files, through every change, and reach nothing else."""

import pytest

from core.story.chapter import split_chapter
from tests.support.harbour import BROTHER, ONLY_CHILD, found, imported, with_slips
from tests.support.proofreader import Proofreader
from tests.support.tale import UNLOCKS, edit, path

pytestmark = pytest.mark.slow

HEAD = "---\ntags: [zebra]\n---\n"
NOTES = [
    "<!-- zebra title -->",
    "%%zebra: Tom Hale died here%%",
    "<!--\n# Zebra\n\n* * *\n\nTom Hale had zebra eyes.\n-->",
]


def annotate(book, number=3):
    title, _, body = book.chapter(number).partition("\n")
    body = body.replace("Hale unlocked", f"Hale {NOTES[1]} unlocked").replace("* * *", f"{NOTES[2]}\n\n* * *")
    path(book, number).write_text(f"{HEAD}{title} {NOTES[0]}\n{body}")


def has_notes(book):
    return book.chapter(3).startswith(HEAD) and all(book.chapter(3).count(note) == 1 for note in NOTES)


def prompts(server):
    return " ".join(str(request.body) for request in server.requests).lower()


def test_comments_cost_no_call_and_change_nothing_that_is_shown(tale, server):
    def shown():
        tale.ok("export", tale.root / "out.md")
        lengths = [(each["title"], each["length"]) for each in tale.json("status")["chapters"]]
        return tale.read("out.md"), lengths, tale.facts(), tale.json("check"), tale.json("context", "5:1")["layers"]

    before = shown()
    annotate(tale)
    (tale.root / "story/back_matter.md").write_text("%%\n# Zebra\n\nask first\n%%\n")
    text = tale.chapter(3)
    server.requests.clear()

    assert tale.json("sync")["stale"] == []
    assert (server.requests, shown(), tale.chapter(3)) == ([], before, text)


def test_comments_survive_every_rewriting(tale, server):
    annotate(tale)
    server.on("rewrite", "Tom Hale forced the door.")
    place = split_chapter(tale.chapter(3))[1][0].split("\n\n").index(UNLOCKS) + 1

    tale.ok("rewrite", "3:1", "--paragraphs", place)
    assert f"Tom Hale forced the door. {NOTES[1]}" in tale.chapter(3)
    for command in (["rename", "Tom", "Ben", "--yes"], ["rewrite", "3:2"], ["rewrite", 3], ["revert", 3, 1]):
        before = tale.chapter(3)
        tale.ok(*command)
        assert has_notes(tale) and tale.chapter(3) != before, command

    assert UNLOCKS in split_chapter(tale.chapter(3))[1][0]
    assert "zebra" not in prompts(server) and tale.run("verify").code == 0


@pytest.mark.parametrize("commands", [[[3]], [["--all"], ["--all", "--apply"]]])
def test_a_revision_changes_only_the_slip(server, tmp_path, commands):
    book = imported(tmp_path, with_slips(BROTHER))
    edit(book, 3, BROTHER, f"{NOTES[2]}\n\n{BROTHER.replace(' ', f' {NOTES[1]} ', 1)}")
    Proofreader(server, (BROTHER, ONLY_CHILD)).mends = {"brother": "neighbour"}
    before = book.chapter(3)
    assert len(found(book, "--deep")) == 1

    for arguments in commands:
        book.ok("revise", *arguments)

    assert book.chapter(3) == before.replace("brother", "neighbour") and "zebra" not in prompts(server)


def test_notes_for_an_unwritten_chapter_are_kept_when_it_is_written(tale, server):
    path(tale, 5).write_text(f"{HEAD}{NOTES[2]}\n")

    tale.ok("write")
    tale.ok("sync")

    assert tale.chapter(5).startswith(HEAD + NOTES[2]) and len(split_chapter(tale.chapter(5))[1]) == 2
    assert "zebra" not in prompts(server)


def test_doubtful_marks_are_never_passed_over(tale):
    edit(tale, 3, UNLOCKS, f"{UNLOCKS} <!-- zebra")
    line = tale.chapter(3).partition("<!--")[0].count("\n") + 1
    for command in (["sync"], ["export", tale.root / "out.md"]):
        refused = tale.run(*command)
        assert refused.code == 2 and f"chapter_003.md, line {line}" in refused.err

    edit(tale, 3, " <!-- zebra", "\n\n%%\n\nShe slept.\n\n%%")
    assert "is read as a comment" in tale.ok("sync", "--no-model").err

    path(tale, 3).write_text("<!-- All of it is cut. -->\n")
    assert "has only comments" in tale.run("sync").err and "cut" in tale.chapter(3)


def test_scenes_that_were_stored_with_comments_lose_them(tale, server):
    with tale.open() as project:
        version = project.chapters.version(project.chapters.by_number(3))
        annotate(tale)
        text = tale.chapter(3)
        scenes = [f"{each}\n\n{NOTES[1]}" for each in split_chapter(text)[1]]
        draft = project.content.save_text(text, "draft", "chapter_3")
        refs = {
            "draft_ref": draft,
            "scene_drafts_ref": project.content.save_list_of_texts(scenes, "scenes", "chapter_3"),
        }
        stored = version.model_copy(
            update={"version": draft["version"], "title": NOTES[0], "refs": version.refs | refs}
        )
        project.chapters.record(stored)
        project.chapters.accept(stored)
        project.working_files.publish()
    tale.query("DELETE FROM meta WHERE key = 'comments_hidden'")

    tale.ok("canon", "facts")
    with tale.open() as project:
        assert "zebra" not in project.chapters.version(project.chapters.by_number(3)).title
    assert tale.json("search", "zebra") == []
    tale.ok("export", tale.root / "out.md")
    assert "zebra" not in str([tale.json("context", "4:1"), tale.json("status"), tale.read("out.md")]).lower()
    tale.ok("write")

    assert "zebra" not in prompts(server) and tale.chapter(3) == text
    assert len(tale.json("versions", 3)) == 2 and tale.run("verify").code == 0


def test_comments_in_story_files_and_lore_reach_no_prompt_and_no_bible(tale, server):
    sheet = "\n  - name: Ann Reed\n    description: Tom's aunt <!-- zebra --> by marriage. %%zebra\n"
    (tale.root / "story/characters.yaml").write_text(tale.read("story/characters.yaml").rstrip() + sheet)
    tale.ok("lore", "add", "Ashport", "--content", "A port. <!-- zebra -->", "--locked")
    tale.ok("note", "Bring in Ann Reed. %%zebra%%")
    tale.ok("sync")
    tale.edit("story/characters.yaml", "<!-- zebra -->", "<!-- zebra, twice -->")
    assert "zebra" not in prompts(server)
    server.requests.clear()
    assert "never closed" in tale.ok("sync").err and not server.requests

    tale.ok("rename", "Tom", "Ben", "--yes")
    tale.ok("write")
    tale.ok("export", tale.root / "bible.md", "--bible")

    assert "a port." in prompts(server) and "Ben's aunt by marriage." in tale.read("bible.md")
    assert "zebra" not in prompts(server) + tale.read("bible.md")
    assert "Ben's aunt <!-- zebra, twice --> by marriage. %%zebra" in " ".join(
        tale.read("story/characters.yaml").split()
    )


def test_a_lore_entrys_comments_reach_neither_sillytavern_nor_the_bible(tale):
    assert "never closed" in tale.run("lore", "add", "Ashport", "--content", "A port. <!-- zebra It has a pier.").err
    tale.ok("lore", "add", "Ashport", "--content", "A port. <!-- zebra -->")
    tale.ok("lore", "export", tale.root / "info.json", "--format", "sillytavern")
    tale.ok("lore", "import", tale.root / "info.json")
    assert "zebra" in tale.json("lore", "list", "Ashport")[0]["content_md"]

    tale.ok("lore", "add", "Saltmarsh %%zebra%%", "--content", "A marsh.", "--locked")
    tale.ok("export", tale.root / "bible.md", "--bible")
    shown = tale.read("bible.md") + str(tale.json("context", "4:1"))
    assert shown.count("Saltmarsh") > 1 and "zebra" not in shown + tale.read("info.json")


def test_an_unclosed_mark_in_what_an_import_left_out_stops_nothing(book, tmp_path):
    (tmp_path / "m.html").write_text("<h1>Chapter 1</h1><p>Tom ran.</p><p hidden>A zebra &lt;!-- and an okapi</p>")
    book.ok("import", tmp_path / "m.html", "--no-model")
    book.edit("story/left_out.md", "okapi", "eland")

    assert "never closed" not in book.ok("sync", "--no-model").err
