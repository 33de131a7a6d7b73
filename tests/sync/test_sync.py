"""The author edits the prose, and the book follows."""

import pytest

from core.errors import ConflictError, InputError
from core.operations.edit_files import read_file, save_file
from core.progress import Progress
from tests.support.novelist import filler
from tests.support.plot import BROWN_EYES, GHOST, KEEPS, KILLS, proofread, tasks
from tests.support.proofreader import readings
from tests.support.tale import DIES, EYES, GIVES, SPEAKS, UNLOCKS, claim, edit, path, proposal, where


@pytest.fixture(autouse=True)
def reader(server):
    return proofread(server)


def set_aside(book):
    (file,) = book.root.glob(".saga/content/set_aside/chapter_002_v1*.txt")
    return file.read_text()


def test_an_edit_survives_and_later_context_follows_it(tale, server, reader):
    """Case 16."""
    reader.needs.clear()
    assert "Tom Hale has brass key" in tale.json("context", "4:1")["layers"]["structured_layer"]["text"]
    edit(tale, 2, GIVES, KEEPS)
    edited = tale.chapter(2)
    assert "not synced" in tale.ok("status").out
    assert "Not synced" in tale.run("check").err

    report = tale.json("sync")

    assert (tale.chapter(2), tale.json("status")["edited"]) == (edited, [])
    assert [row["origin"] for row in tale.json("versions", 2)] == ["draft", "edit"]
    layers = tale.json("context", "4:1")["layers"]
    assert "Mara Voss has brass key" in layers["structured_layer"]["text"]
    assert "Tom Hale has" not in layers["structured_layer"]["text"]
    assert ("kept the brass key" in layers["longterm_layer"]["text"], "gave" in layers["longterm_layer"]["text"]) == (
        True,
        False,
    )
    assert [found["evidence"] for found in report["impact"]] == [[UNLOCKS, KEEPS]]
    assert KEEPS in tale.json("search", "kept")[0]["text"]
    assert tasks(server) == ["Conflicts", "Extraction", "StalePlans", "StoryChanges", "Summary", "Sweep"]
    assert readings(server) == []
    assert "Peter Quill" not in server.seen("Extraction")[0].prompt


def test_without_a_model_what_was_edited_leaves_the_canon_and_the_rest_waits(tale, server):
    edit(tale, 1, EYES, BROWN_EYES)

    assert tale.json("sync", "--no-model")["stale"] == [1]
    assert [fact for fact in tale.facts() if "eyes" in fact] == []
    assert "Mara Voss has brass key" in tale.facts("--at", 1)
    assert "grey eyes" not in tale.json("context", "2:1")["layers"]["longterm_layer"]["text"]
    assert ([c["stale"] for c in tale.json("status")["chapters"]], server.requests) == ([True] + [False] * 4, [])

    edit(tale, 1, "# ", "# Low Water: ")
    assert tale.json("sync")["read"] == [1]
    assert tasks(server) == ["Extraction", "StalePlans", "StoryChanges", "Summary", "Sweep"]
    assert [fact for fact in tale.facts() if "eyes" in fact] == ["Ilse Brandt has brown eyes"]
    assert "brown eyes" in tale.json("context", "2:1")["layers"]["longterm_layer"]["text"]
    assert "No file has changed" in tale.ok("sync").out


def test_write_syncs_first_and_keeps_what_is_edited_meanwhile(tale, server):
    def author_saves(_):
        edit(tale, 1, EYES, BROWN_EYES)

    edit(tale, 4, DIES, "Ilse Brandt died before dawn.")
    server.on("draft", author_saves, at=(5, 2))
    tale.ok("write")

    assert "Ilse Brandt is dead" in server.seen("draft", at=(5, 1))[0].prompt
    assert "Ilse Brandt has brown eyes" in tale.facts()
    assert tale.json("status")["edited"] == []


def test_the_authors_file_stands_if_it_appears_while_that_chapter_is_drafted(tale, server):
    server.on("draft", lambda _: path(tale, 5).write_text("Mine.") and None, at=(5, 2))

    assert "your text stays" in tale.ok("write").err
    assert tale.chapter(5) == "Mine."
    assert [(row["origin"], row["current"]) for row in tale.json("versions", 5)] == [("draft", False), ("edit", True)]


def test_decisions_outlast_edits_around_their_facts(tale):
    tale.ok("review", "reject", proposal(tale, "Ilse Brandt has grey eyes")["id"])
    edit(tale, 1, EYES, f"It was late.\n\n* * *\n\n{EYES} She blinked.")
    tale.ok("sync")

    assert (found := proposal(tale, "Ilse Brandt has grey eyes"))["status"] == "rejected"
    assert (found["scene"], found["paragraph"]) == (3, 1)
    tale.ok("review", "undo")
    assert where(tale, "Ilse Brandt has grey eyes") == [(1, 3)]


def test_a_fact_goes_when_its_neighbour_takes_it_back(tale, server):
    rumour = claim(DIES, "Tom Hale is dead", "Tom Hale", "status", value="dead", told="claimed")
    server.heal()
    server.on("Extraction", {"names": [], "facts": [rumour], "withdrawn": []})
    proofread(server)
    assert "Tom Hale is dead" in tale.facts("--at", "4:1")

    edit(tale, 4, DIES, f"{DIES}\n\nOr so the rumour went.")
    tale.ok("sync")
    assert [f["told"] for f in tale.json("canon", "facts", "--at", "4:1") if f["value"] == "dead"] == ["claimed"]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-16"),
    ],
)
def test_other_line_ends_and_encodings_are_no_edit(tale, save):
    path(tale, 2).write_bytes(saved := save(tale.chapter(2)))
    assert tale.json("sync")["changes"] == []
    assert path(tale, 2).read_bytes() == saved


def test_an_edit_in_an_old_encoding_is_refused_and_left_in_place(tale):
    path(tale, 2).write_bytes(saved := "# Two\n\nMara left Łódź with Paweł.\n".encode("cp1250"))
    refused = tale.run("sync")
    assert (refused.code, "chapter_002.md is not text in UTF-8" in " ".join(refused.err.split())) == (2, True)
    tale.ok("verify", "--repair")
    assert path(tale, 2).read_bytes() == saved


def test_an_editors_own_layout_costs_no_call_and_no_fact(tale, server):
    facts = tale.facts()
    path(tale, 2).write_text(tale.chapter(2).replace("* * *", "---").replace("key to", "key\nto").rstrip())

    assert [change["version"] for change in tale.json("sync")["changes"]] == [2]
    assert (tale.facts(), server.requests) == (facts, [])
    assert proposal(tale, "Tom Hale has brass key")["evidence_quote"] in tale.chapter(2)


def test_typing_an_earlier_version_back_is_that_version(tale, server):
    first, facts = tale.chapter(2), tale.facts()
    edit(tale, 2, GIVES, KEEPS)
    tale.ok("sync", "--no-model")
    path(tale, 2).write_text(first)

    assert tale.json("sync")["changes"][0]["version"] == 1
    assert (tale.facts(), server.requests) == (facts, [])


@pytest.mark.parametrize("left", [None, "", "# A title and no more\n"])
def test_a_missing_or_emptied_chapter_is_restored(tale, left):
    text = tale.chapter(2)
    path(tale, 2).unlink() if left is None else path(tale, 2).write_text(left)

    assert "is restored" in tale.ok("sync").err
    assert (tale.chapter(2), len(tale.json("versions", 2))) == (text, 1)
    assert not left or set_aside(tale) == left


def test_a_file_that_cannot_be_read_changes_nothing(tale):
    journal = tale.read(".saga/journal.jsonl")
    edit(tale, 2, GIVES, KEEPS)
    tale.edit("story/characters.yaml", "name: Tom Hale", "name: [Tom")

    result = tale.run("sync")
    assert (result.code, "story/characters.yaml, line" in result.err) == (2, True)
    assert (tale.read(".saga/journal.jsonl"), KEEPS in tale.chapter(2)) == (journal, True)


def test_an_editors_copies_are_left_alone(tale):
    for name in ("chapter_002 (conflicted copy).md", "chapter_002.md~", ".chapter_002.md.swp"):
        (tale.root / "chapters" / name).write_text(tale.chapter(2))

    result = tale.ok("sync")
    assert (result.err.count("no part of the book"), "No file has changed" in result.out) == (1, True)


@pytest.mark.parametrize("read_by_model", [False, True])
@pytest.mark.slow
def test_one_paragraph_of_a_long_chapter_is_read_in_at_most_three_calls(
    book, server, tmp_path, monkeypatch, read_by_model
):
    monkeypatch.setenv("SAGA_CONTEXT_WINDOW", "4096")
    chapters = (f"Chapter {n}\n\n{filler(1600, n)}\n\nThe end of part {n}.\n\n{filler(1600, -n)}" for n in (1, 2, 3))
    (tmp_path / "novel.txt").write_text("\n\n".join(chapters))
    book.ok("import", tmp_path / "novel.txt", *([] if read_by_model else ["--no-model"]))
    server.requests.clear()

    edit(book, 2, "The end of part 2.", "The ship sank.")
    assert book.json("sync")["read"] == [2]
    reading = [task for task in tasks(server) if task not in ("Sweep", "StalePlans")]
    assert reading == ["Extraction", "StoryChanges", "Summary"][: 2 + read_by_model]
    assert all("The ship sank." in request.prompt for request in server.requests)


class TestImpact:
    def test_a_death_lists_later_speech_and_no_mention_until_it_is_reverted(self, tale, server):
        later = tale.chapter(3)
        edit(tale, 1, EYES, KILLS)

        assert SPEAKS in tale.ok("sync").out
        (found,) = tale.json("impact", 1)
        assert (found["location"], found["severity"]) == ("chapter_3:scene_2:paragraph_4", "error")
        assert (KILLS in found["evidence"], tale.chapter(3)) == (True, later)
        assert tale.json("impact", 2) == []

        server.requests.clear()
        assert tale.json("revert", 1, 1)["impact"] == tale.json("impact", 1) == []
        assert ("Ilse Brandt has grey eyes" in tale.facts(), server.requests) == (True, [])

    def test_revise_offers_the_fix(self, tale):
        edit(tale, 1, EYES, KILLS)
        tale.ok("revise", 3)
        assert (SPEAKS in tale.chapter(3), UNLOCKS in tale.chapter(3), tale.json("impact", 1)) == (False, True, [])

    def test_a_conflict_that_was_there_before_is_not_listed(self, tale, reader):
        reader.conflicts.append((SPEAKS, at_noon := "Ilse Brandt died at noon."))
        edit(tale, 1, EYES, KILLS)
        (found,) = tale.json("sync")["impact"]
        edit(tale, 1, KILLS, at_noon)
        assert tale.json("sync")["impact"] == []
        assert [(each["id"], each["evidence"]) for each in tale.json("check")] == [(found["id"], [SPEAKS, at_noon])]

    def test_mourning_outlives_a_death_that_is_taken_out(self, tale, reader):
        edit(tale, 2, "Peter Quill lit the lamp.", death := "Peter Quill died that night.")
        edit(tale, 3, UNLOCKS, mourning := "Rain fell on Peter Quill's grave.")
        reader.needs[mourning] = death
        tale.ok("sync")
        tale.ok("revert", 2, 1)

        (found,) = tale.json("impact", 2, "--deep")
        assert found["evidence"] == [mourning, death]
        tale.ok("dismiss", found["id"])
        assert tale.json("impact", 2) == []

    @pytest.mark.slow
    def test_a_warning_is_mended_when_it_is_named(self, tale, reader):
        reader.confidence, reader.needs = "unsure", {}
        edit(tale, 2, GIVES, KEEPS)
        (found,) = tale.json("sync")["impact"]
        assert (found["severity"], "no errors" in tale.ok("revise", 3).out) == ("warning", True)
        assert tale.run("revise", 4, "--finding", found["id"]).code == 2

        assert tale.json("revise", 3, "--finding", found["id"])["revision"]["errors"] == 0
        assert (UNLOCKS in tale.chapter(3), tale.json("impact", 2)) == (False, [])

    def test_a_conflict_in_the_new_text_is_told_apart(self, tale):
        edit(tale, 4, "Mara Voss stood beside Tom Hale's grave.", GHOST)
        report = tale.json("sync")
        assert (report["impact"], [found["severity"] for found in report["findings"]]) == ([], ["error"])


def test_a_save_over_a_newer_text_is_a_conflict_and_loses_neither(tale):
    with tale.open() as project:
        opened = read_file(project, "chapters/chapter_002.md")
        edit(tale, 2, GIVES, theirs := "From another editor.")
        with pytest.raises(ConflictError):
            save_file(project, Progress(), opened.path, opened.text.replace(GIVES, KEEPS), opened.checksum)
        assert theirs in tale.chapter(2)

        synced = save_file(
            project, Progress(), opened.path, "# Two\n\nShort.", read_file(project, opened.path).checksum
        )
        assert (synced.stale, tale.chapter(2)) == ([2], "# Two\n\nShort.")
        assert theirs in set_aside(tale)
        for bad in ("../saga.toml", "saga.toml", "story/../.saga/book.db"):
            with pytest.raises(InputError):
                read_file(project, bad)
        bible = read_file(project, "story/bible.yaml")
        with pytest.raises(InputError, match="line 1"):
            save_file(project, Progress(), bible.path, "title: [", bible.checksum)
        assert tale.read(bible.path) == bible.text


def test_export_has_the_latest_edits(tale, tmp_path):
    edit(tale, 2, GIVES, KEEPS)
    tale.ok("export", tmp_path / "book.md")
    assert KEEPS in (tmp_path / "book.md").read_text()


@pytest.mark.parametrize(("text", "advice"), [("", "is empty"), ("characters:\n\t- name: Zed\n", "not tabs")])
def test_a_spoilt_cast_file_is_refused_with_advice_that_fits(tale, text, advice):
    cast = tale.read("story/characters.yaml")
    (file := tale.root / "story/characters.yaml").write_text(text)
    assert advice in tale.run("sync", "--no-model").err
    file.unlink()
    tale.ok("sync", "--no-model")
    assert file.read_text() == cast


def test_paragraphs_with_no_blank_line_between_them_are_pointed_out(tale):
    path(tale, 1).write_text("It rained all\nday long and\nall night.\n")
    path(tale, 2).write_text("下雨了。\n她坐下。\n“你好。”\n")
    notices = [line for line in tale.ok("sync", "--no-model").err.splitlines() if "no blank line" in line]
    assert ["chapter_002.md" in line for line in notices] == [True]


def test_an_edit_to_the_cast_reports_what_it_put_in_conflict_once(tale, reader):
    reader.conflicts.append((EYES, "woman with green eyes"))
    sheet = "- name: Ilse Brandt\n    description: A woman with green eyes.\n"
    (tale.root / "story/characters.yaml").write_text(f"characters:\n  {sheet}")
    assert [found["evidence"][0] for found in tale.json("sync")["impact"]] == [EYES]

    tale.edit("story/characters.yaml", "A woman", "A tall woman")
    assert tale.json("sync")["impact"] == []


def test_a_second_file_for_a_chapter_is_refused_and_a_stray_document_is_named(tale, tmp_path):
    (twin := tale.root / "chapters/chapter_2.md").write_text(tale.chapter(2).replace(GIVES, KEEPS))
    result = tale.run("sync")
    assert (result.code, "chapter_002a.md" in result.err, twin.exists(), len(tale.states())) == (2, True, True, 5)

    twin.rename(twin.with_name("Chapter Five.docx"))
    assert "Chapter Five.docx" in tale.json("export", tmp_path / "book.md")["notices"][0]
